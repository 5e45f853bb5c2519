"""Any die, with any face: its shape, and how large a handful can be laid in a given space."""

import math
from functools import lru_cache
from typing import NamedTuple

from bot.games.own.dice import Dice, Throw
from bot.ui.pictures.canvas import Box, Canvas, Pen, Point, label, lettered, spread, width_of
from bot.ui.pictures.craps import PIPS
from bot.ui.pictures.marks import Piece
from bot.ui.pictures.palettes import BRASS, CREAM, FADED, INK, SHADOW

_SMALLEST_LETTERS, _SMALLEST_PIPPED = 26, 40
_LARGEST = 148
_GAP = 6
_MOST_LAID = 30
# On a piece 100 high. Smaller letters could not be read on a whole throw, so they get a tile.
_LEAST_ON_A_SHAPE, _LEAST_ON_FEW_COINS = 35, 25
_WIDEST_ON_A_TILE = 460  # of a word lettered 100 high
_TILE = 0


class Tint(NamedTuple):
    face: str
    side: str
    edge: str


FRESH = Tint(CREAM, "#dccba6", "#b5a27c")
STALE = Tint(FADED, "#9c896e", "#7d6b53")
_BLANK = Tint("#4a3527", "#402d21", SHADOW)
_COIN = Tint("#ecc873", BRASS, "#8a6a30")


class _Shape(NamedTuple):
    """On a piece 100 wide and high."""

    outline: list[Point]
    face: list[Point]
    room: int  # for its lettering
    tallest: int = 54
    middle: int = 49


def _regular(corners: int, radius: float) -> list[Point]:
    angles = (math.tau * corner / corners for corner in range(corners))
    return [(50 + radius * math.sin(angle), 49 - radius * math.cos(angle)) for angle in angles]


_SHAPES = {
    2: _Shape([], [], 76),
    4: _Shape([(50, 2), (99, 94), (1, 94)], [(50, 16), (88, 87), (12, 87)], 48, 50, 65),
    6: _Shape([], [], 80, 62),
    8: _Shape(_regular(4, 49), [(50, 0), (85, 63), (15, 63)], 60, 50, 47),
    10: _Shape(
        [(50, 1), (98, 44), (98, 60), (50, 97), (2, 60), (2, 44)],
        [(50, 1), (82, 60), (50, 80), (18, 60)],
        62,
        50,
        51,
    ),
    12: _Shape(_regular(10, 49), _regular(5, 38), 64, 50),
    20: _Shape(_regular(6, 50), [(50, 12), (86, 73), (14, 73)], 64, 48, 52),
}
_OTHER_SHAPE = _Shape(_regular(8, 50), _regular(8, 42), 76)


class _Cut(NamedTuple):
    """How all the dice of a kind are drawn. Lengths are for a piece 100 high."""

    sides: int  # which picks the shape
    width: int
    letters: float  # their size, or 0 for pips


def stand_ins(dice: Dice) -> dict[int, str]:
    """A number for each word that the font cannot letter, or cannot tell from another."""
    drawn = [lettered(word) for word in dice.words]
    return {
        face: f"#{face}" for face, word in enumerate(drawn, 1) if not word or drawn.count(word) > 1
    }


@lru_cache(maxsize=64)
def _words(dice: Dice) -> dict[int, str]:
    words = enumerate(dice.words, 1)
    return {face: label(word, "", 100, _WIDEST_ON_A_TILE) for face, word in words} | stand_ins(dice)


def _written(dice: Dice, face: int) -> str:
    if dice.words:
        return _words(dice)[face]
    return f"{face:,}" if abs(face) > 9999 else str(face)


@lru_cache(maxsize=64)
def _cut(dice: Dice) -> _Cut:
    if dice.sides == 6 and not dice.words and set(dice.every_face) <= {1, 2, 3, 4, 5, 6}:
        return _Cut(6, 100, 0)
    faces = dice.every_face if dice.words else (min(dice.every_face), max(dice.every_face))
    widest = max(width_of(_written(dice, face), 100) for face in set(faces))
    shape = _SHAPES.get(dice.sides, _OTHER_SHAPE)
    letters = min(shape.tallest, shape.room * 100 / widest)
    if letters < (
        _LEAST_ON_FEW_COINS if dice.sides == 2 and dice.count <= 3 else _LEAST_ON_A_SHAPE
    ):
        return _Cut(_TILE, max(widest * 58 // 100 + 26, 100), 58)
    return _Cut(dice.sides, 100, letters)


@lru_cache(maxsize=256)
def _piece(sides: int, width: int, size: int, tint: Tint, pips: int) -> Piece:
    pen, shape = Pen(width, 104, size / 100), _SHAPES.get(sides, _OTHER_SHAPE)
    if sides in (6, _TILE):
        pen.box((2, 6, width - 2, 102), 18, tint.edge)
        pen.box((2, 2, width - 2, 96), 18, tint.face)
    elif sides == 2:
        metal = _COIN if tint == FRESH else tint
        pen.disc((50, 54), 48, metal.edge)
        pen.disc((50, 49), 48, metal.side)
        pen.disc((50, 49), 42, metal.face, metal.edge, 1.5)
    else:
        pen.shape([(x, y + 5) for x, y in shape.outline], tint.edge)
        pen.shape(shape.outline, tint.side)
        for corner in shape.face:
            nearest = min(math.dist(corner, each) for each in shape.outline)
            reach = nearest * (4 if sides == 20 else 1.05)
            for each in shape.outline:
                if math.dist(corner, each) <= reach:
                    pen.line([corner, each], tint.edge, 1.2)
        pen.shape(shape.face, tint.face)
    for pip in PIPS[pips]:
        pen.disc(pip, 8.5, INK)
    return pen.finish()


def size_for(dice: Dice, count: int, box: Box) -> int:
    """The height of these dice, in as few rows as leave them readable. 0 if none would."""
    (left, top, right, bottom), cut = box, _cut(dice)
    smallest = _SMALLEST_LETTERS * 100 / cut.letters if cut.letters else _SMALLEST_PIPPED
    for rows in (1, 2, 3):
        tall = (bottom - top + _GAP) / rows - _GAP
        wide = ((right - left + _GAP) / math.ceil(count / rows) - _GAP) * 100 / cut.width
        if (size := int(min(tall, wide, _LARGEST)) // 2 * 2) >= smallest:
            return size
    return 0


def most_laid(dice: Dice, box: Box) -> int:
    """How many can be read in this space."""
    return next((count for count in range(_MOST_LAID, 1, -1) if size_for(dice, count, box)), 1)


def lay(
    canvas: Canvas, dice: Dice, faces: Throw, box: Box, size: int, tint: Tint, *, centred: bool
) -> None:
    """Lay dice in even rows. With no faces, they are a throw that is still to come."""
    (left, top, right, bottom), cut = box, _cut(dice)
    count, width = len(faces) or dice.count, size * cut.width / 100
    rows = math.ceil(count / max(int((right - left + _GAP) / (width + _GAP) + 0.001), 1))
    across = math.ceil(count / rows)
    step = min(width + size / 8, (right - left + _GAP) / across)
    drop = 0 if cut.sides == _TILE else _SHAPES.get(cut.sides, _OTHER_SHAPE).middle - 49
    for row, y in enumerate(spread(rows, (top + bottom) / 2, size + _GAP)):
        places = range(count)[row * across : (row + 1) * across]
        middle = (left + right) / 2 if centred else left + (width + step * (len(places) - 1)) / 2
        for place, x in zip(places, spread(len(places), middle, step), strict=True):
            pips = faces[place] if faces and not cut.letters else 0
            canvas.place(
                _piece(cut.sides, cut.width, size, tint if faces else _BLANK, pips), (x, y)
            )
            if faces and cut.letters:
                at, letters = (x, y + (drop - 3) * size / 100), int(size * cut.letters / 100)
                canvas.text(at, _written(dice, faces[place]), letters, INK)
