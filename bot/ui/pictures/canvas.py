"""The style that every picture shares: pale pieces and brass on a dark table.

A phone shows these at less than half size, so nothing is lettered under 26 pixels.
"""

import io
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

WIDTH = 720
WOOD = "#33231a"
SHADOW = "#1d130d"
BRASS = "#d9ab4e"
CREAM = "#f6ecd6"
FADED = "#b39f84"
INK = "#241a14"
RED = "#c8372d"
GREEN = "#2f7d5b"

_FONT = Path(__file__).with_name("font") / "Caladea-Bold.ttf"
_LAST_LETTER_IN_FONT = "\u017e"
_NOT_IN_FONT = str.maketrans("‘’“”–—Ţţ", "''\"\"--Tt")
_PLANK_HEIGHT = 80
_SMOOTHING = 4

Point = tuple[float, float]
Box = tuple[float, float, float, float]


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


def _drawable(mark: str) -> str:
    """Where the font lacks it, a letter loses its accents and anything else is left out."""
    if mark <= _LAST_LETTER_IN_FONT:
        return mark
    return unicodedata.normalize("NFD", mark)[0] if mark.isalpha() else ""


def lettered(name: str) -> str:
    """As much of a name as the font has, or nothing when it lacks the name's script."""
    name = unicodedata.normalize("NFKC", name).translate(_NOT_IN_FONT)
    name = " ".join("".join(map(_drawable, name)).split())
    return name if name and max(name) <= _LAST_LETTER_IN_FONT else ""


@lru_cache(maxsize=512)
def label(name: str, stand_in: str, size: int, room: float) -> str:
    """A name cut to fit, or else `stand_in`, which the board's text must put beside the name."""
    name = lettered(name) or stand_in
    if font(size).getlength(name) <= room:
        return name
    kept = min(len(name), int(room / size * 3))
    while kept > 1 and font(size).getlength(name[:kept] + "…") > room:
        kept -= 1
    return name[:kept].rstrip() + "…"


class Pen:
    """Draws a piece in its own units, enlarged, so that its edges shrink smooth."""

    def __init__(self, width: float, height: float, scale: float) -> None:
        self._scale = scale * _SMOOTHING
        size = (round(width * scale) * _SMOOTHING, round(height * scale) * _SMOOTHING)
        self._image = Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._image)

    def _scaled(self, *numbers: float) -> list[float]:
        return [number * self._scale for number in numbers]

    def box(
        self, box: Box, radius: float, fill: str | None, edge: str | None = None, width: float = 3
    ) -> None:
        corner, line = self._scaled(radius, width)
        self._draw.rounded_rectangle(self._scaled(*box), corner, fill, edge, round(line))

    def disc(
        self,
        centre: Point,
        radius: float,
        fill: str | None,
        edge: str | None = None,
        width: float = 3,
    ) -> None:
        x, y = centre
        box = self._scaled(x - radius, y - radius, x + radius, y + radius)
        self._draw.ellipse(box, fill, edge, round(width * self._scale))

    def shape(self, points: list[Point], fill: str, edge: str | None = None) -> None:
        self._draw.polygon(self._scaled(*(number for point in points for number in point)), fill)
        if edge:
            self.line([*points, *points[:2]], edge, 3)

    def line(self, points: list[Point], fill: str, width: float) -> None:
        flat = self._scaled(*(number for point in points for number in point))
        self._draw.line(flat, fill, round(width * self._scale), joint="curve")

    def text(self, centre: Point, text: str, size: float, fill: str) -> None:
        x, y = self._scaled(*centre)
        self._draw.text((x, y), text, fill, font(round(size * self._scale)), "mm")

    def finish(self) -> Image.Image:
        return self._image.reduce(_SMOOTHING)


@cache
def _table(height: int) -> Image.Image:
    table = Image.new("RGB", (WIDTH, height), WOOD)
    draw = ImageDraw.Draw(table)
    for top in range(0, height, _PLANK_HEIGHT):
        draw.line((0, top, WIDTH, top), "#2b1d15", 2)
    draw.rectangle((7, 7, WIDTH - 8, height - 8), None, "#8a6a30", 2)
    stud = Pen(10, 10, 1)
    stud.disc((5, 5), 4, BRASS)
    for x in (15, WIDTH - 25):
        for y in (15, height - 25):
            table.paste(stud.finish(), (x, y), stud.finish())
    return table


@lru_cache(maxsize=512)
def _lettering(text: str, size: int, anchor: str) -> tuple[Image.Image, int, int]:
    """A mask, and where its corner lies from the anchor."""
    left, top, right, bottom = map(int, font(size).getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font(size), anchor)
    return mask, left, top


class Canvas:
    def __init__(self, height: int) -> None:
        self.image = _table(height).copy()
        self.draw = ImageDraw.Draw(self.image)

    def place(self, piece: Image.Image, centre: Point) -> None:
        corner = (round(centre[0] - piece.width / 2), round(centre[1] - piece.height / 2))
        self.image.paste(piece, corner, piece)

    def text(self, at: Point, text: str, size: int, fill: str = CREAM, anchor: str = "mm") -> None:
        mask, left, top = _lettering(text, size, anchor)
        self.image.paste(fill, (round(at[0]) + left, round(at[1]) + top), mask)

    def png(self) -> bytes:
        data = io.BytesIO()
        # Flat colours look the same in a palette, which encodes in half the time and bytes.
        self.image.quantize(method=Image.Quantize.FASTOCTREE).save(data, "PNG", compress_level=1)
        return data.getvalue()


def spread(count: int, centre: float, step: float) -> list[float]:
    """Evenly spaced positions around a centre."""
    return [centre + (index - (count - 1) / 2) * step for index in range(count)]
