import io
import struct
import zlib

import pytest
from PIL import Image

from bot.concurrency import capped_process
from bot.facts import Fact
from bot.ui.pictures.portraits import shrink
from tests.support.hostile_pictures import black_png, chunk, notes, plain
from tests.support.refusals import refused

SIDE = 32
GREY, RED, CLEAR = (64, 64, 64, 255), (200, 30, 30, 255), None


def deep_png(colour_type, left, right, transparent=()):
    """Two halves, in 16 bits a channel, of which Pillow can write only plain grey."""

    def samples(values):
        return struct.pack(f">{len(values)}H", *values)

    row = b"\0" + samples(left * (SIDE // 2) + right * (SIDE // 2))
    chunks = [chunk(b"IHDR", struct.pack(">IIBBBBB", SIDE, SIDE, 16, colour_type, 0, 0, 0))]
    if transparent:
        chunks.append(chunk(b"tRNS", samples(transparent)))
    chunks += [chunk(b"IDAT", zlib.compress(row * SIDE)), chunk(b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def saved(mode, left, right, file_format, **options):
    image = Image.new(mode, (SIDE, SIDE), left)
    image.paste(right, (SIDE // 2, 0, SIDE, SIDE))
    if mode == "P":
        image.putpalette([*RED[:3], *GREY[:3]])
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


PICTURES = {
    "16-bit grey": (deep_png(0, [0x4040], [0xC0C0]), GREY, (192, 192, 192, 255)),
    "16-bit grey, one level clear": (deep_png(0, [0x4040], [0x4041], [0x4041]), GREY, CLEAR),
    "16-bit grey and alpha": (deep_png(4, [0x4040, 0xFFFF], [0, 0]), GREY, CLEAR),
    "16-bit colour": (deep_png(2, [0xC8C8, 0x1E1E, 0x1E1E], [0x4040] * 3), RED, GREY),
    "16-bit and alpha": (deep_png(6, [0xC8C8, 0x1E1E, 0x1E1E, 0xFFFF], [0] * 4), RED, CLEAR),
    "palette PNG": (saved("P", 0, 1, "PNG", transparency=1), RED, CLEAR),
    "palette GIF": (saved("P", 0, 1, "GIF", transparency=1), RED, CLEAR),
    "CMYK JPEG": (saved("CMYK", (55, 225, 225, 0), (0, 0, 0, 191), "JPEG"), RED, GREY),
    "AVIF": (saved("RGB", RED[:3], GREY[:3], "AVIF"), RED, GREY),
    "AVIF and alpha": (saved("RGBA", RED, (0, 0, 0, 0), "AVIF"), RED, CLEAR),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_portrait_shows_the_picture(name):
    data, left, right = PICTURES[name]
    portrait = Image.open(io.BytesIO(shrink(data))).convert("RGBA")
    assert portrait.getpixel((20, 80)) == pytest.approx(left, abs=8)
    if right is CLEAR:
        assert portrait.getpixel((140, 80))[3] == 0
    else:
        assert portrait.getpixel((140, 80)) == pytest.approx(right, abs=8)


@pytest.mark.parametrize("ending", [b"", b"\xff" * 40])
def test_a_damaged_avif_is_refused(ending):
    data = PICTURES["AVIF"][0]
    with refused("portrait_unreadable"):
        shrink(data[:-40] + ending)


def test_a_photo_is_made_small_and_upright_and_loses_what_it_says_of_itself():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A camera"})
    photo = io.BytesIO()
    halves = Image.open(io.BytesIO(saved("RGB", RED[:3], GREY[:3], "PNG")))
    halves.resize((600, 400)).save(photo, "JPEG", exif=exif)
    portrait = Image.open(io.BytesIO(data := shrink(photo.getvalue())))
    assert portrait.size == (160, 160) and b"A camera" not in data
    assert portrait.getpixel((80, 20)) == pytest.approx(RED[:3], abs=8)
    assert portrait.getpixel((80, 140)) == pytest.approx(GREY[:3], abs=8)
    assert not portrait.getexif()


@pytest.mark.slow
async def test_the_largest_picture_fits_under_the_cap():
    portrait = await capped_process.call(Fact("too_much"), shrink, black_png(7071, 7071))
    assert Image.open(io.BytesIO(portrait)).size == (160, 160)


@pytest.mark.parametrize(
    "picture",
    [
        lambda: black_png(1, 20_001),
        lambda: plain("1", (7072, 7072), "PNG"),
        lambda: plain("L", (3540, 3540), "WEBP", lossless=True, method=0),
    ],
)
def test_one_past_a_limit_is_refused(picture):
    with refused("portrait_too_large"):
        shrink(picture())


async def test_a_tiny_picture_cannot_fill_the_memory_with_its_notes(tavern):
    picture = "notes.png", black_png(1, 1, *notes(63))
    assert (await tavern.tom.slash("character portrait", portrait=picture)).refuses(
        "portrait_too_large"
    )
