"""The table of a server's own game: everybody's dice and standing, and the bets beneath."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from bot.games.own.dice import Dice, Throw
from bot.ui.pictures import dice
from bot.ui.pictures.canvas import Box, Canvas, Pen, label, lettered, spread, width_of
from bot.ui.pictures.marks import WIDTH, Piece
from bot.ui.pictures.palettes import BRASS, CREAM, FADED, INK, SHADOW

MOST_CHIPS = 6
_LEFT, _RIGHT, _MARGIN, _GUTTER = 36, 684, 20, 36
_ROW_HEIGHTS = {1: 190, 2: 164, 3: 124, 4: 94}  # by how many there are
_STAGE_HEIGHT, _SCORE_HEIGHT, _CHIP_HEIGHT, _NAME_HEIGHT = 190, 46, 58, 34
_LEAST_FOR_A_NAME = 100
_MOST_HEARTS = 4
_BUST = "#ff8a7a"
_UNLIT = "#4a3527"


@dataclass(frozen=True, kw_only=True)
class Row:
    name: str = ""
    stand_in: str = ""  # for a name that the font lacks
    dice: Dice
    faces: Throw
    can_grow: bool = False  # more dice may be added to these
    figure: str = ""  # a score or a total
    note: str = ""
    lives: int = 0
    progress: float | None = None  # towards a goal, from 0 to 1
    is_lit: bool = False  # on turn, or a winner
    is_stale: bool = False  # its dice are of an earlier round
    is_out: bool = False


class Chip(NamedTuple):
    name: str
    stand_in: str
    pays: str
    is_lit: bool


@cache
def _heart() -> Piece:
    pen = Pen(28, 26, 1)
    for x in (8, 20):
        pen.disc((x, 8.5), 7, "#e2574b")
    pen.shape([(2.4, 13), (14, 7), (25.6, 13), (14, 25)], "#e2574b")
    return pen.finish()


@lru_cache(maxsize=32)
def _plate(width: int, is_lit: bool) -> Piece:
    pen = Pen(width, 50, 1)
    pen.box((0, 3, width, 50), 23, SHADOW)
    pen.box((0, 0, width, 47), 23, BRASS if is_lit else _UNLIT)
    return pen.finish()


def _colour(row: Row) -> str:
    return BRASS if row.is_lit else FADED if row.is_out else CREAM


def _tint(row: Row) -> dice.Tint:
    return dice.STALE if row.is_stale or row.is_out else dice.FRESH


def _figure(canvas: Canvas, row: Row, right: float, y: float, size: int) -> None:
    canvas.text((right, y), row.figure.replace("−", "-"), size, _colour(row), "rm")


def _marks(row: Row) -> tuple[int, str]:
    """How many hearts to draw, and the words that follow them."""
    hearts = row.lives if row.lives <= _MOST_HEARTS else 1
    count = f"{row.lives}  " * (hearts < row.lives)
    return hearts, f"{count}{row.note}".replace("−", "-").strip()


def _standing(canvas: Canvas, row: Row, left: float, right: float, y: float) -> None:
    """The lives, and the note if it fits."""
    hearts, note = _marks(row)
    for place in range(hearts):
        canvas.place(_heart(), (left + 14 + 30 * place, y))
    if left + 32 * hearts + width_of(note, 26) > right:
        _, note = _marks(replace(row, note=""))
    canvas.text((left + 32 * hearts, y + 1), note, 26, _BUST if row.is_out else FADED, "lm")


def _caption(canvas: Canvas, row: Row, left: float, right: float, y: float) -> None:
    """The name, and its standing after it."""
    hearts, note = _marks(row)
    room = right - left - 32 * hearts - width_of(note, 26) - 12
    name = label(row.name, row.stand_in, 30, max(room, _LEAST_FOR_A_NAME))
    canvas.text((left, y), name, 30, _colour(row), "lm")
    _standing(canvas, row, left + width_of(name, 30) + 12, right, y)


def _progress(canvas: Canvas, row: Row, left: float, right: float, y: float) -> None:
    if row.progress is not None:
        canvas.line([(left, y), (right, y)], SHADOW, 8)
        if row.progress > 0:
            canvas.line([(left, y), (left + (right - left) * min(row.progress, 1), y)], BRASS, 8)


def _figure_size(rows: Sequence[Row], box: Box) -> tuple[int, int]:
    """One size for these rows' figures, and the room that they need."""
    left, top, right, bottom = box
    widest = max(width_of(row.figure.replace("−", "-"), 100) for row in rows)
    size = min(100, (bottom - top) * 0.52, (right - left) * 30 / max(widest, 1))
    size = max(int(size) // 4 * 4, 28)
    return size, widest and widest * size // 100 + 16


def _tray(row: Row, box: Box, figures: int) -> Box:
    """The part of a row that is left for its dice."""
    left, top, right, bottom = box
    air = 8 if bottom - top in (_ROW_HEIGHTS[2], _ROW_HEIGHTS[3]) else 4
    top += _NAME_HEIGHT + air - 4 if row.name else air
    return left, top, right - figures, bottom - (air if row.progress is None else 14)


def _row(canvas: Canvas, row: Row, box: Box, figures: tuple[int, int], size: int) -> None:
    (left, top, right, bottom), tray = box, _tray(row, box, figures[1])
    if row.name:
        _caption(canvas, row, left, right, top + 16)
    dice.lay(canvas, row.dice, row.faces, tray, size, _tint(row), centred=not row.name)
    _figure(canvas, row, right - (0 if row.name else 16), (tray[1] + tray[3]) / 2, figures[0])
    _progress(canvas, row, left, right, bottom - 7)


def _boxes(count: int, top: int, height: int, columns: int, *, has_head: bool = False) -> list[Box]:
    """Places in reading order. A head has the first line to itself."""
    if has_head:
        return _boxes(1, top, height, 1) + _boxes(count - 1, top + height, height, columns)
    step = (_RIGHT - _LEFT + _GUTTER) / columns
    corners = ((_LEFT + at % columns * step, top + at // columns * height) for at in range(count))
    return [(x, y, x + step - _GUTTER, y + height) for x, y in corners]


def _canvas(bottom: float, chips: Sequence[Chip]) -> Canvas:
    """A table with these chips laid beneath `bottom`."""
    lines = math.ceil(len(chips) / 3)
    canvas = Canvas(int(bottom) + lines * _CHIP_HEIGHT + _MARGIN)
    across = math.ceil(len(chips) / max(lines, 1))
    width = 316 if across < 3 else 212
    if any(width_of(lettered(chip.name) + chip.pays, 28) > width - 40 for chip in chips):
        chips = [chip._replace(pays="") for chip in chips]  # the name matters more
    for line in range(lines):
        y = bottom + (line + 0.5) * _CHIP_HEIGHT
        laid = chips[line * across : (line + 1) * across]
        for chip, x in zip(laid, spread(len(laid), WIDTH / 2, width + 8), strict=True):
            name = label(chip.name, chip.stand_in, 28, width - 40 - width_of(chip.pays, 28))
            ink, pale = (INK, INK) if chip.is_lit else (CREAM, FADED)
            canvas.place(_plate(width, chip.is_lit), (x, y))
            canvas.text((x - width / 2 + 16, y - 1), name, 28, ink, "lm")
            canvas.text((x + width / 2 - 16, y - 1), chip.pays, 28, pale, "rm")
    return canvas


def _single_dice(rows: Sequence[Row], chips: Sequence[Chip]) -> Canvas | None:
    """Where everybody has one die, draw it large, with the name beside it."""
    if any(row.dice.count > 1 or row.can_grow or not row.name for row in rows):
        return None
    columns = 1 if len(rows) <= 4 else 2
    height = _ROW_HEIGHTS[3 if len(rows) <= 3 else 4]
    size = min(dice.size_for(row.dice, 1, (0, 0, height - 8, height - 8)) for row in rows)
    if not size:
        return None
    boxes = _boxes(len(rows), _MARGIN, height, columns)
    canvas, (figure, room) = _canvas(boxes[-1][3], chips), _figure_size(rows, boxes[0])
    for row, (left, top, right, bottom) in zip(rows, boxes, strict=True):
        tray = left, top, left + size, bottom
        dice.lay(canvas, row.dice, row.faces, tray, size, _tint(row), centred=True)
        left, y, letters = left + size + 14, (top + bottom) / 2, 40 if columns == 1 else 30
        is_plain = columns == 1 and _marks(row) == (0, "")
        name = label(row.name, row.stand_in, letters, right - left - room * (columns == 1))
        canvas.text((left, y if is_plain else y - 21), name, letters, _colour(row), "lm")
        _standing(canvas, row, left, right - room, y + 17)
        _figure(canvas, row, right, y if columns == 1 else y + 14, figure)
        _progress(canvas, row, left, right, bottom - 7)
    return canvas


def _every_hand(rows: Sequence[Row], chips: Sequence[Chip], has_head: bool) -> Canvas | None:
    """Draw everybody's dice, if they could all be read."""
    columns = 1 if len(rows) <= 3 else 2
    lines = has_head + math.ceil((len(rows) - has_head) / columns)
    height = _ROW_HEIGHTS[lines + bool(chips and rows[1:])]
    boxes = _boxes(len(rows), _MARGIN, height, columns, has_head=has_head)
    figures = _figure_size(rows, boxes[-1])
    size = min(
        dice.size_for(row.dice, len(row.faces) or row.dice.count, _tray(row, box, figures[1]))
        for row, box in zip(rows, boxes, strict=True)
    )
    if not size:
        return None
    canvas = _canvas(boxes[-1][3], chips)
    for row, box in zip(rows, boxes, strict=True):
        _row(canvas, row, box, figures, size)
    return canvas


def _one_hand(rows: Sequence[Row], chips: Sequence[Chip], shown: Row) -> Canvas:
    """Draw one row's dice, or the latest of them, above everybody's standing."""
    (stage,) = _boxes(1, _MARGIN, _STAGE_HEIGHT, 1)
    listed = rows if rows[1:] else []
    boxes = _boxes(len(listed), _MARGIN + _STAGE_HEIGHT + 6, _SCORE_HEIGHT, 2)
    canvas = _canvas([stage, *boxes][-1][3], chips)
    shown = replace(shown, progress=None)
    figures, count = _figure_size([shown], stage), len(shown.faces) or shown.dice.count
    if not dice.size_for(shown.dice, count, _tray(shown, stage, figures[1])):
        shown, figures = replace(shown, figure=""), (figures[0], 0)
    tray = _tray(shown, stage, figures[1])
    most = dice.most_laid(shown.dice, tray)
    if len(shown.faces) > most:
        note = f"the last {most} of {len(shown.faces)} dice"
        shown = replace(shown, faces=shown.faces[-most:], note=note)
    _row(canvas, shown, stage, figures, dice.size_for(shown.dice, min(count, most), tray))
    if listed:
        canvas.line([(_LEFT, stage[3] + 2), (_RIGHT, stage[3] + 2)], "#8a6a30", 2)
    for row, (left, top, right, bottom) in zip(listed, boxes, strict=True):
        size, room = _figure_size([row], (left, 0, right, 72))
        brief = row if row.is_out or not row.figure else replace(row, note="")
        _caption(canvas, brief, left, right - room, top + 20)
        _figure(canvas, row, right, top + 20, size)
        _progress(canvas, row, left, right, bottom - 5)
    return canvas


def draw(
    rows: Sequence[Row], latest: int = 0, chips: Sequence[Chip] = (), *, has_head: bool = False
) -> bytes:
    """`latest` is the row whose dice are shown where there is no room for everybody's."""
    canvas = _single_dice(rows, chips) or _every_hand(rows, chips, has_head)
    return (canvas or _one_hand(rows, chips, rows[latest])).png()
