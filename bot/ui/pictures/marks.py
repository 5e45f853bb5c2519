"""What a picture is made of. Equal marks paint alike, so what was made of them can be kept."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.ui.pictures.palettes import WOOD

WIDTH = 720
_PLANK_HEIGHT = 80


@dataclass(frozen=True, eq=False)
class Piece:
    """Something drawn once and placed often. It is equal only to itself."""

    image: Image.Image
    colours: frozenset[str | None] = frozenset()

    @cached_property
    def rows(self) -> range:
        """Those that are not wholly clear."""
        _, top, _, bottom = self.image.getbbox() or (0, 0, 0, 0)
        return range(top, bottom)


class Stamp(NamedTuple):
    piece: Piece
    left: int
    top: int
    fill: str | None = None  # of a piece that is only a mask

    @property
    def rows(self) -> range:
        return range(self.top + self.piece.rows.start, self.top + self.piece.rows.stop)

    def paint(self, onto: Image.Image, first_row: int) -> None:
        image = self.piece.image
        onto.paste(self.fill or image, (self.left, self.top - first_row), image)


class Line(NamedTuple):
    points: tuple[tuple[int, int], ...]
    fill: str
    width: int

    @property
    def rows(self) -> range:
        heights = [y for _, y in self.points]
        return range(min(heights) - self.width, max(heights) + self.width)

    def paint(self, onto: Image.Image, first_row: int) -> None:
        points = [(x, y - first_row) for x, y in self.points]
        ImageDraw.Draw(onto).line(points, self.fill, self.width)


Mark = Stamp | Line


def painted(marks: Iterable[Mark], height: int, rows: range) -> Image.Image:
    """Those rows of the picture that these marks make, in order, on a table of that height."""
    image = _table(height).crop((0, rows.start, WIDTH, rows.stop))
    for mark in marks:
        mark.paint(image, rows.start)
    return image


@lru_cache(maxsize=8)  # each takes a megabyte or more
def _table(height: int) -> Image.Image:
    table = Image.new("RGB", (WIDTH, height), WOOD)
    draw = ImageDraw.Draw(table)
    for top in range(0, height, _PLANK_HEIGHT):
        draw.line((0, top, WIDTH, top), "#2b1d15", 2)
    draw.rectangle((7, 7, WIDTH - 8, height - 8), None, "#8a6a30", 2)
    return table
