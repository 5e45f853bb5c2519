"""The short cuts that make drawing quick must not show."""

import io
import random
import zlib

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from bot.games import BUILT_IN
from bot.ui.boards.games import game_board
from bot.ui.pictures import palettes, png
from bot.ui.pictures.canvas import Canvas, Pen, font
from bot.ui.pictures.marks import WIDTH
from bot.ui.pictures.palettes import CREAM, RED
from tests.benchmarks.pictures import PICTURED, views_of


@pytest.mark.parametrize("anchor", ["lm", "mm", "rm"])
@pytest.mark.parametrize("text", ["AVATAR To. Wy", "Þjóðólfr (Ágy)…", "ffi fj 21+", "5", ""])
def test_lettering_is_as_the_font_would_set_the_whole_text(text, anchor):
    for size in (26, 30, 42):
        canvas, expected = Canvas(100), Canvas(100).image()
        canvas.text((360, 50), text, size, CREAM, anchor)
        ImageDraw.Draw(expected).text((360, 50), text, CREAM, font(size), anchor)
        assert ImageChops.difference(canvas.image(), expected).getbbox() is None


@pytest.mark.parametrize("game", PICTURED)
async def test_a_shared_palette_keeps_every_picture_true(inn, monkeypatch, game):
    drawn, encode = [], Canvas.png
    monkeypatch.setattr(Canvas, "png", lambda self: drawn.append(self.image()) or encode(self))
    await inn.set(dealer_pace_seconds=2)
    for match in await views_of(inn, BUILT_IN[game]):
        sent = Image.open(io.BytesIO(game_board(match.game).describe(match).picture())).convert(
            "RGB"
        )
        error = ImageChops.difference(sent, drawn[-1])
        assert max(ImageStat.Stat(error).rms) < 1.5
        assert sum(error.convert("L").histogram()[24:]) < 20  # pixels that an eye could tell


@pytest.mark.parametrize("seed", range(5))
def test_a_picture_made_of_kept_bands_is_the_one_that_would_be_painted_whole(seed):
    chance = random.Random(seed)
    height = chance.randint(90, 200)
    canvas, pen = Canvas(height), Pen(60, 90, 1)
    pen.disc((30, 40), 20, RED)
    piece = pen.finish()

    def somewhere():
        return chance.uniform(-30, 750), chance.uniform(-60, height + 60)

    for _ in range(10):
        canvas.place(piece, somewhere())
        canvas.text(somewhere(), "Ágy", 30, chance.choice([CREAM, RED]))
        canvas.line([somewhere() for _ in range(3)], CREAM, chance.choice([2, 4, 8]))
        picture = canvas.png()
        Image.open(io.BytesIO(picture)).verify()
        zlib.decompress(picture.partition(b"IDAT")[2])  # Pillow does not look at its checksum
        sent = Image.open(io.BytesIO(picture))
        assert sent.size == png.size_of(picture) == (WIDTH, height)
        assert sent.tobytes() == palettes.apply(bytes(sent.getpalette()), canvas.image()).tobytes()
