"""The style that every picture shares: pale pieces and brass on a dark table.

A phone shows these at less than half size, so nothing is lettered under 26 pixels.
"""

import math
import unicodedata
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.ui.pictures import png
from bot.ui.pictures.marks import WIDTH, Line, Mark, Piece, Stamp, painted
from bot.ui.pictures.palettes import BRASS, CREAM, palette_for

_FONT = Path(__file__).with_name("font") / "Caladea-Bold.ttf"
_LAST_LETTER_IN_FONT = "\u017e"
_NOT_IN_FONT = str.maketrans("‘’“”–—Ţţ", "''\"\"--Tt")
_SMOOTHING = 4
_ANCHORS = {"lm": 0, "mm": 0.5, "rm": 1}  # how much of a text lies to the left of its place

Point = tuple[float, float]
Box = tuple[float, float, float, float]


class _Letter(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    advance: int


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


def _drawable(mark: str) -> str:
    """Fit a mark to the font: a letter that it lacks loses its accents, and anything else goes."""
    if mark <= _LAST_LETTER_IN_FONT:
        return mark
    return unicodedata.normalize("NFD", mark)[0] if mark.isalpha() else ""


def lettered(name: str) -> str:
    """As much of a name as the font has, or nothing when it lacks the name's script."""
    name = unicodedata.normalize("NFKC", name).translate(_NOT_IN_FONT)
    name = " ".join("".join(map(_drawable, name)).split())
    return name if name and max(name) <= _LAST_LETTER_IN_FONT else ""


@lru_cache(maxsize=4096)
def _letter(mark: str, size: int) -> _Letter:
    """Draw a letter once for every text, which is sound because the font has no kerning."""
    left, top, right, bottom = map(int, font(size).getbbox(mark, anchor="lm"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), mark, 255, font(size), "lm")
    return _Letter(mask, left, top, int(font(size).getlength(mark)))


def width_of(text: str, size: int) -> int:
    return sum(_letter(mark, size).advance for mark in text)


@lru_cache(maxsize=512)
def label(name: str, stand_in: str, size: int, room: float) -> str:
    """A name cut to fit, or else `stand_in`, which the board's text must put beside the name."""
    name = lettered(name) or stand_in
    if width_of(name, size) <= room:
        return name
    kept = min(len(name), int(room / size * 3))
    end = f"…{name[-1]}" if name[-2:-1] == " " else "…"  # a last letter tells namesakes apart
    while kept > 1 and width_of(name[:kept] + end, size) > room:
        kept -= 1
    return name[:kept].rstrip() + end


class Pen:
    """Draws a piece in its own units, enlarged, so that its edges shrink smooth."""

    def __init__(self, width: float, height: float, scale: float) -> None:
        self._scale = scale * _SMOOTHING
        size = (round(width * scale) * _SMOOTHING, round(height * scale) * _SMOOTHING)
        self._image = Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._image)
        self._colours: set[str | None] = set()

    def _scaled(self, *numbers: float) -> list[float]:
        return [number * self._scale for number in numbers]

    def box(
        self, box: Box, radius: float, fill: str | None, edge: str | None = None, width: float = 3
    ) -> None:
        self._colours |= {fill, edge}
        corner, line = self._scaled(radius, width)
        self._draw.rounded_rectangle(self._scaled(*box), corner, fill, edge, round(line))

    def disc(
        self, at: Point, radius: float, fill: str | None, edge: str | None = None, width: float = 3
    ) -> None:
        self._colours |= {fill, edge}
        x, y = at
        box = self._scaled(x - radius, y - radius, x + radius, y + radius)
        self._draw.ellipse(box, fill, edge, round(width * self._scale))

    def shape(self, points: list[Point], fill: str, edge: str | None = None) -> None:
        self._colours.add(fill)
        self._draw.polygon(self._scaled(*(number for point in points for number in point)), fill)
        if edge:
            self.line([*points, *points[:2]], edge, 3)

    def line(self, points: list[Point], fill: str, width: float) -> None:
        self._colours.add(fill)
        flat = self._scaled(*(number for point in points for number in point))
        self._draw.line(flat, fill, round(width * self._scale), joint="curve")

    def text(self, centre: Point, text: str, size: float, fill: str) -> None:
        self._colours.add(fill)
        x, y = self._scaled(*centre)
        self._draw.text((x, y), text, fill, font(round(size * self._scale)), "mm")

    def finish(self, tilt: int = 0) -> Piece:
        image = self._image.reduce(_SMOOTHING).rotate(tilt, Image.Resampling.BICUBIC, expand=True)
        return Piece(image, frozenset(self._colours))


@cache
def _stud() -> Piece:
    pen = Pen(10, 10, 1)
    pen.disc((5, 5), 4, BRASS)
    return pen.finish()


@lru_cache(maxsize=512)
def _lettering(text: str, size: int, anchor: str) -> tuple[Piece, int, int]:
    """Make a mask of a text, and say where its corner lies from the anchor."""
    letters, x = [], -math.floor(width_of(text, size) * _ANCHORS[anchor] + 0.5)
    for mark in text:
        letter = _letter(mark, size)
        letters.append(letter._replace(left=x + letter.left))
        x += letter.advance
    left = min((each.left for each in letters), default=0)
    top = min((each.top for each in letters), default=0)
    right = max((each.left + each.mask.width for each in letters), default=0)
    bottom = max((each.top + each.mask.height for each in letters), default=0)
    mask = Image.new("L", (right - left, bottom - top))
    for each in letters:
        mask.paste(255, (each.left - left, each.top - top), each.mask)
    return Piece(mask), left, top


class Canvas:
    """Notes what goes where. Nothing is painted until it is asked for."""

    def __init__(self, height: int) -> None:
        self.height = height
        self.marks: list[Mark] = [
            Stamp(_stud(), x, y) for x in (15, WIDTH - 25) for y in (15, height - 25)
        ]
        self._materials: set[Hashable] = {height}

    def place(self, piece: Piece, centre: Point) -> None:
        width, height = size = piece.image.size
        self.marks.append(Stamp(piece, round(centre[0] - width / 2), round(centre[1] - height / 2)))
        self._materials.add((size, piece.colours))

    def line(self, points: Sequence[Point], fill: str, width: int) -> None:
        self.marks.append(Line(tuple((int(x), int(y)) for x, y in points), fill, width))
        self._materials.add((width, fill))

    def text(self, at: Point, text: str, size: int, fill: str = CREAM, anchor: str = "mm") -> None:
        mask, left, top = _lettering(text, size, anchor)
        self.marks.append(Stamp(mask, round(at[0]) + left, round(at[1]) + top, fill))
        self._materials.add(fill)

    def image(self) -> Image.Image:
        return painted(self.marks, self.height, range(self.height))

    def png(self) -> bytes:
        palette = palette_for(frozenset(self._materials), self.image)
        return png.encode(self.marks, self.height, palette)


def spread(count: int, centre: float, step: float) -> list[float]:
    """Evenly spaced positions around a centre."""
    return [centre + (index - (count - 1) / 2) * step for index in range(count)]
