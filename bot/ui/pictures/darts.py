"""A three-ring board with each player's latest dart, beside the scores."""

import math
from collections.abc import Sequence
from functools import cache

from bot.games.darts import State, ring_of
from bot.ui.pictures.canvas import Canvas, Pen, Point, label, spread
from bot.ui.pictures.marks import Piece
from bot.ui.pictures.palettes import BRASS, CREAM, GREEN, INK, RED, SHADOW

CENTRE = (222, 220)
# The inner and outer edge of each ring, by its points. A miss lands on the wall.
EDGES = {0: (180, 200), 1: (122, 170), 2: (72, 122), 3: (24, 72), 5: (0, 24)}
_COLOURS = {1: "#d8c49a", 2: GREEN, 3: "#efe2c2", 5: RED}


@cache
def _board() -> Piece:
    pen = Pen(360, 360, 1)
    pen.disc((180, 180), 178, SHADOW, BRASS, 2)
    for points, colour in _COLOURS.items():
        pen.disc((180, 180), EDGES[points][1], colour, INK, 2)
    for points in (1, 2, 3):
        ink = CREAM if points == 2 else "#6d5836"
        pen.text((180, 180 - sum(EDGES[points]) / 2), str(points), 28, ink)
    pen.text((180, 180), "5", 28, CREAM)
    return pen.finish()


@cache
def _marker(number: int, is_latest: bool, with_flight: bool) -> Piece:
    pen = Pen(96, 96, 1)
    fill, ink = (BRASS, INK) if is_latest else (INK, CREAM)
    if with_flight:
        pen.line([(48, 48), (76, 20)], INK, 5)
        pen.shape([(68, 28), (71, 12), (80, 4), (81, 15), (92, 16), (84, 25)], fill, ink)
    pen.disc((48, 48), 17, fill, ink, 2)
    pen.text((48, 48), str(number), 26, ink)
    return pen.finish()


def landing(face: int, place: int, throw: int) -> Point:
    """Where a dart lands: on its player's bearing, and nearer the middle for a higher roll."""
    ring = ring_of(face)
    inner, outer = EDGES[ring.points]
    depth = (ring.faces[-1] - face + 0.5) / len(ring.faces)
    radius = inner + (outer - inner) * (0.3 + 0.4 * depth)
    angle = math.radians(-67.5 + 135 * place + 45 * throw)
    return CENTRE[0] + radius * math.cos(angle), CENTRE[1] + radius * math.sin(angle)


def stand_in(place: int) -> str:
    """Name a player by place in the throwing order, like the number on the dart."""
    return f"Player {place + 1}"


def draw(state: State, names: Sequence[str]) -> bytes:
    canvas = Canvas(440)
    canvas.place(_board(), CENTRE)
    order = state.order or range(len(names))
    rows = spread(len(names), CENTRE[1], min(70, 392 // len(names)))
    for place, (seat, y) in enumerate(zip(order, rows, strict=True)):
        is_latest = seat == state.last_thrower
        if throws := state.throws[seat]:
            landed = landing(throws[-1], place, len(throws))
            canvas.place(_marker(place + 1, is_latest, True), landed)
        colour = BRASS if seat in (state.thrower, state.winner) else CREAM
        canvas.place(_marker(place + 1, is_latest, False), (452, y))
        canvas.text((478, y), label(names[seat], stand_in(place), 30, 160), 30, colour, "lm")
        canvas.text((690, y), str(state.score(seat)), 42, colour, "rm")
    return canvas.png()
