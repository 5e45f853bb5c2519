"""Pipped dice, the point, and the rolls so far."""

from functools import cache

from bot.games.craps import State
from bot.ui.pictures.canvas import Canvas, Pen, spread
from bot.ui.pictures.marks import Piece
from bot.ui.pictures.palettes import BRASS, CREAM, FADED, INK, SHADOW

_CORNERS = [(28, 27), (72, 71)], [(72, 27), (28, 71)]
_CENTRE = [(50, 49)]
PIPS = {
    0: [],
    1: _CENTRE,
    2: _CORNERS[1],
    3: _CORNERS[1] + _CENTRE,
    4: _CORNERS[0] + _CORNERS[1],
    5: _CORNERS[0] + _CORNERS[1] + _CENTRE,
    6: _CORNERS[0] + _CORNERS[1] + [(28, 49), (72, 49)],
}
_MOST_SHOWN = 4


@cache
def _die(face: int, size: int, tilt: int = 0) -> Piece:
    pen = Pen(100, 104, size / 100)
    pen.box((2, 6, 98, 102), 18, "#bfae8c" if face else SHADOW)
    pen.box((2, 2, 98, 96), 18, CREAM if face else "#4a3527")
    for pip in PIPS[face]:
        pen.disc(pip, 8.5, INK)
    return pen.finish(tilt)


@cache
def _puck(point: int | None) -> Piece:
    pen = Pen(160, 166, 1)
    pen.disc((80, 86), 78, SHADOW)
    pen.disc((80, 80), 78, BRASS if point else "#4a3527")
    pen.disc((80, 80), 69, None, INK if point else SHADOW, 2)
    pen.text((80, 42 if point else 64), "POINT" if point else "NO", 26, INK if point else FADED)
    pen.text((80, 96), str(point or "POINT"), 80 if point else 26, INK if point else FADED)
    return pen.finish()


def draw(state: State) -> bytes:
    canvas = Canvas(320)
    first, second = state.rolls[-1] if state.rolls else (0, 0)
    canvas.place(_die(first, 136, 7), (118, 122))
    canvas.place(_die(second, 136, -5), (274, 126))
    if state.rolls:
        canvas.text((424, 122), str(first + second), 104)
    canvas.place(_puck(state.point), (596, 124))
    if state.point:
        slots = min(state.point_rolls + 1, _MOST_SHOWN)
        shown = [*state.rolls[-slots:], *[(0, 0)] * slots][:slots]
        for x, pair in zip(spread(slots, 360, 164), shown, strict=True):
            canvas.place(_die(pair[0], 58), (x - 32, 262))
            canvas.place(_die(pair[1], 58), (x + 32, 262))
    else:
        canvas.text((360, 262), "7 or 11 wins  ·  2, 3 or 12 loses", 34, FADED)
    return canvas.png()
