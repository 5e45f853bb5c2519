"""Two rows of bars, the stones between them, and the race to the treasure.

Stones differ in shape as well as colour: black is round, red is spiked, white is a star.
"""

import math
from collections.abc import Sequence
from functools import cache

from bot.games.splendarr import BARS, STONES_DRAWN, WINS_NEEDED, Draw, Stone, View
from bot.ui.pictures.canvas import Canvas, Pen, Point, label, spread
from bot.ui.pictures.marks import Piece
from bot.ui.pictures.palettes import BRASS, CREAM, FADED, INK, RED, SHADOW

SIDES = ("Amber", "Jade")
_COLOURS = ("#f0a53a", "#5cc79a")
_MIDDLE = 162  # of the row of stones
_SCALE, _PAST_SCALE, _FACE_DOWN_SCALE = 0.8, 0.72, 0.6


@cache
def _bar(face: str, side: int, scale: float) -> Piece:
    pen = Pen(80, 92, scale)
    pen.box((2, 6, 78, 91), 9, SHADOW)
    fill = {"sword": CREAM, "hammer": "#57493f", "hidden": "#2a1d15"}[face]
    pen.box((2, 2, 78, 87), 9, fill, _COLOURS[side], 4)
    if face == "sword":
        pen.shape([(40, 10), (47, 21), (46, 57), (34, 57), (33, 21)], INK)
        pen.line([(40, 22), (40, 53)], CREAM, 1.5)
        pen.box((24, 56, 56, 62), 3, INK)
        pen.box((37, 60, 43, 73), 1, INK)
        pen.disc((40, 75), 5, INK)
    elif face == "hammer":
        pen.box((36, 30, 44, 77), 3, FADED)
        pen.box((17, 16, 63, 40), 4, CREAM)
        for x in (26, 54):
            pen.line([(x, 16), (x, 40)], "#57493f", 2)
    else:
        pen.text((40, 44), "?", 44, FADED)
    return pen.finish()


def _star(points: int, outer: float, inner: float) -> list[Point]:
    corners = [(inner if n % 2 else outer, n * math.pi / points) for n in range(2 * points)]
    return [(40 + out * math.sin(angle), 40 - out * math.cos(angle)) for out, angle in corners]


@cache
def _stone(stone: Stone | None, scale: float) -> Piece:
    pen = Pen(80, 80, scale)
    if stone == "red":
        pen.shape(_star(9, 37, 27), RED, "#ffb3a6")
        pen.shape([(23, 30), (37, 37), (26, 41)], CREAM)
        pen.shape([(57, 30), (43, 37), (54, 41)], CREAM)
        pen.line([(28, 53), (34, 48), (40, 54), (46, 48), (52, 53)], CREAM, 3)
    elif stone == "black":
        pen.disc((40, 40), 33, "#0d0c0e", "#99938c", 3)
        pen.line([(22, 34), (27, 25), (36, 20)], "#6a6670", 4)
    elif stone == "white":
        pen.disc((40, 40), 36, "#ffffff", BRASS, 3)
        pen.shape(_star(4, 27, 8), BRASS)
    else:
        pen.disc((40, 40), 26, None, "#5c4634", 3)
    return pen.finish()


@cache
def _race(first_wins: int, second_wins: int, is_open: bool) -> Piece:
    """Draw each side's four steps to the chest, and its count of wins, which can pass four."""
    pen = Pen(660, 80, 1)
    for side, wins in enumerate((first_wins, second_wins)):
        towards = -1 if side else 1
        steps = [(330 + (step * 56 - 246) * towards, 42) for step in range(WINS_NEEDED)]
        pen.line([steps[0], (330, 42)], "#5c4634", 6)
        for step, centre in enumerate(steps):
            pen.disc(centre, 19, _COLOURS[side] if step < wins else SHADOW, _COLOURS[side], 2)
        pen.text((330 - 298 * towards, 42), str(wins), 52, _COLOURS[side])
    if is_open:
        pen.box((292, 2, 368, 32), 10, "#5a3216", BRASS)
        for x, y in ((305, 36), (322, 30), (339, 29), (355, 35), (330, 38)):
            pen.disc((x, y), 10, "#ffd766", "#a87818", 1.5)
    else:
        pen.box((290, 12, 370, 56), 18, "#7a4620", BRASS)
    pen.box((290, 38, 370, 76), 4, "#7a4620", BRASS)
    pen.box((321, 33, 339, 56), 3, BRASS)
    pen.disc((330, 45), 3.5, INK)
    return pen.finish()


@cache
def _recess() -> Piece:
    pen = Pen(632, 214, 1)
    pen.box((1, 1, 631, 213), 14, SHADOW, "#5c4634", 2)
    return pen.finish()


def _rows(canvas: Canvas, drawn: Draw, centre: float, scale: float) -> None:
    swords = drawn.tosses[-1] if drawn.tosses else drawn.swords
    stones = [*drawn.stones, *[None] * STONES_DRAWN]
    for index, x in enumerate(spread(BARS, centre, 92 * scale)):
        canvas.place(_stone(stones[index], scale), (x, _MIDDLE))
        for side, y in enumerate(spread(2, _MIDDLE, 180 * scale)):
            face = "sword" if index < swords[side] else "hammer"
            canvas.place(_bar(face, side, scale), (x, y))


def _last_draw(canvas: Canvas, drawn: Draw) -> None:
    """Show the last draw smaller and boxed off, so that nobody takes it for the bars in hand."""
    canvas.place(_recess(), (360, _MIDDLE))
    for word, y in zip(("LAST", "DRAW"), spread(2, _MIDDLE, 34), strict=True):
        canvas.text((110, y), word, 32, CREAM)
    for y in spread(2, _MIDDLE, 180 * _PAST_SCALE):
        canvas.text((110, y), "tossed" if drawn.tosses else "laid", 26, FADED)
    _rows(canvas, drawn, 418, _PAST_SCALE)


def _caption(view: View, side: int) -> str:
    if view.conceded is not None:
        return "conceded" if side == view.conceded else ""
    if view.draw and not view.draw_is_past:
        return "tossed" if view.draw.tosses else "laid"
    return f"round {len(view.winners) + 1}: {'ready' if view.ready[side] else 'choosing'}"


def _names(canvas: Canvas, view: View, names: Sequence[str], heights: tuple[int, int]) -> None:
    for side, y in enumerate(heights):
        canvas.text((46, y), label(names[side], SIDES[side], 30, 380), 30, _COLOURS[side], "lm")
        if caption := _caption(view, side):
            canvas.text((674, y), caption, 28, CREAM, "rm")


def _face_down(view: View, names: Sequence[str]) -> bytes:
    """Draw the bars face down. It is short, since the board then also carries the crowd's bets."""
    canvas = Canvas(228)
    _names(canvas, view, names, (34, 194))
    for side, y in enumerate((84, 146)):
        for x in spread(BARS, 360, 66):
            canvas.place(_bar("hidden", side, _FACE_DOWN_SCALE), (x, y))
    return canvas.png()


def draw(view: View, names: Sequence[str]) -> bytes:
    if view.draw is None:
        return _face_down(view, names)
    canvas = Canvas(392)
    _names(canvas, view, names, (33, 291))
    if view.draw_is_past:
        _last_draw(canvas, view.draw)
    else:
        _rows(canvas, view.draw, 360, _SCALE)
    race = _race(view.winners.count(0), view.winners.count(1), view.winner is not None)
    canvas.place(race, (360, 339))
    return canvas.png()
