"""A knockout: a tree from the last sixteen on, and until then a grid of the latest bouts.

An open bout is a pale plaque sealed with a v. A winner has a tick, a loser is struck through,
and whoever has withdrawn has a white flag.
"""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from typing import NamedTuple

from bot.games.bracket import FINAL, Bracket, round_of
from bot.ui.pictures.canvas import Canvas, Pen, Point, label, lettered, spread, width_of
from bot.ui.pictures.marks import WIDTH, Piece
from bot.ui.pictures.palettes import BRASS, CREAM, FADED, INK, RED, SHADOW

LARGEST_TREE = 16
NUMBERED = "No. "  # begins the stand-in for a name that cannot be drawn
_MARGIN, _HEADING, _BANNER = 22, 40, 170
_GRID_STEP, _MOST_GRID_ROWS = 80, 8
_DULL_BRASS, _DARK_WOOD, _DIM = "#8a6a30", "#241811", "#5c4530"


class Plaque(NamedTuple):
    """The measurements of a bout's plaque."""

    width: int
    height: int
    letters: int


_BY_COLUMNS = {2: Plaque(310, 92, 36), 3: Plaque(202, 72, 28), 4: Plaque(159, 70, 26)}
_TREE_STEPS = {4: 140, 8: 104, 16: 82}


class Plan(NamedTuple):
    """Where everything goes, beneath any banner."""

    height: int
    plaque: Plaque
    bouts: dict[int, Point]
    headings: dict[int, Point]  # by the round's room
    is_tree: bool


class Banner(NamedTuple):
    above: str
    champion: str
    below: str


def plan_for(bracket: Bracket, largest_tree: int = LARGEST_TREE) -> Plan:
    if any(round_of(bout) > largest_tree for bout in bracket.to_play):
        return _grid(_latest(bracket, FINAL))
    return _tree(min(bracket.size, largest_tree))


def _latest(bracket: Bracket, bout: int) -> list[int]:
    """The furthest bout on each branch whose sides are known, so that each survivor is in one."""
    if bracket.is_bye(bout) or None not in bracket.sides(bout):
        return [bout]
    return _latest(bracket, 2 * bout) + _latest(bracket, 2 * bout + 1)


def _across(columns: int) -> list[float]:
    width = _BY_COLUMNS[columns].width
    return spread(columns, WIDTH / 2 - 3, (WIDTH - 2 * _MARGIN - 6 - width) // (columns - 1))


def _tree(size: int) -> Plan:
    """Rounds run from left to right. A fourth column would cut names, so it shares the third."""
    columns = 2 if size == 4 else 3
    top, tall = _MARGIN + _HEADING + 6, size // 2 * _TREE_STEPS[size]
    bouts, headings = {FINAL: (_across(columns)[-1], top + tall / 2)}, {}
    for column, x in enumerate(_across(columns)):
        count = size // 2 >> column
        headings[2 * count] = (x, top - _HEADING / 2)
        for bout, y in enumerate(spread(count, top + tall / 2, tall / count), count):
            bouts[bout] = (x, y)
    return Plan(top + tall + _MARGIN, _BY_COLUMNS[columns], bouts, headings, True)


def _grid(shown: list[int]) -> Plan:
    rounds = {room: [*each] for room, each in groupby(sorted(shown), round_of)}
    rows = sum(math.ceil(len(each) / 3) for each in rounds.values())
    columns = 3 if rows <= _MOST_GRID_ROWS else 4
    bouts, headings, top = {}, {}, _MARGIN
    for room, each in reversed(rounds.items()):
        headings[room] = (WIDTH / 2, top + _HEADING / 2)
        for at, bout in enumerate(each):
            y = top + _HEADING + (at // columns + 0.5) * _GRID_STEP
            bouts[bout] = (_across(columns)[at % columns], y)
        top += _HEADING + math.ceil(len(each) / columns) * _GRID_STEP
    return Plan(top + _MARGIN, _BY_COLUMNS[columns], bouts, headings, False)


def labels(names: Mapping[int, str], plaque: Plaque) -> dict[int, str]:
    """Cut names to fit, and leave out any that the font lacks or that every cut would confuse."""
    room, size = plaque.width - 32, plaque.letters
    whole = {at: each for at, name in names.items() if (each := lettered(name))}

    def from_the_front(name: str) -> str:
        word = name.split(" ")[0].rstrip(",")
        return word if len(word) > len("Lady") and width_of(name, size) > room else name

    cuts: dict[int, str] = {}
    for cutter in (from_the_front, str, lambda name: "..." + name.split(" ")[-1]):
        tried = {at: label(cutter(whole[at]), "", size, room) for at in whole.keys() - cuts.keys()}
        counts = Counter([*tried.values(), *cuts.values()])
        cuts |= {at: cut for at, cut in tried.items() if counts[cut] == 1}
    return {at: cut for at, cut in cuts.items() if not cut.startswith(NUMBERED)}


@cache
def _plaque(plaque: Plaque, fill: str, edge: str) -> Piece:
    width, height, _ = plaque
    pen = Pen(width, height + 8, 1)
    pen.box((0, 8, width, height + 8), 9, SHADOW)
    pen.box((0, 4, width, height + 4), 9, fill, edge, 2)
    rule = "#d8c49a" if fill == CREAM else "#3d2c20"
    pen.line([(8, height / 2 + 4), (width - 8, height / 2 + 4)], rule, 2)
    return pen.finish()


@cache
def _mark(kind: str) -> Piece:
    pen = Pen(36, 36, 1)
    if kind == "versus":
        pen.disc((18, 18), 16, RED, CREAM, 2)
        pen.text((18, 15), "v", 32, CREAM)
    elif kind == "tick":
        pen.disc((18, 18), 14, BRASS, SHADOW, 2)
        pen.line([(11, 18), (16, 24), (25, 12)], INK, 4)
    else:
        pen.disc((18, 18), 16, SHADOW)
        pen.line([(11, 6), (11, 31)], CREAM, 3)
        pen.shape([(11, 6), (32, 13), (11, 21)], CREAM)
    return pen.finish()


@cache
def _cup(height: int) -> Piece:
    pen = Pen(100, 100, height / 100)
    for x in (22, 78):
        pen.disc((x, 29), 17, None, _DULL_BRASS, 5)
    pen.shape([(45, 55), (55, 55), (54, 72), (66, 84), (34, 84), (46, 72)], _DULL_BRASS)
    turns = [step * math.pi / 20 for step in range(21)]
    pen.shape([(50 + 29 * math.cos(it), 8 + 55 * math.sin(it) ** 0.7) for it in turns], BRASS)
    pen.box((17, 3, 83, 11), 4, "#f0cf82")
    pen.line([(31, 17), (33, 32), (38, 44)], "#f8e6b4", 4)
    pen.box((42, 66, 58, 72), 3, BRASS)
    pen.box((26, 83, 74, 97), 3, BRASS)
    return pen.finish()


@cache
def _laurels() -> Piece:
    """Two branches, to go round the cup."""
    pen = Pen(170, 140, 1)
    for way in (-1, 1):
        for step in range(7):
            angle = 0.55 + step * 0.3
            x, y = 85 + way * 70 * math.sin(angle), 66 + 68 * math.cos(angle)
            for lean in (-0.5, 0.5):
                along, up = way * math.cos(angle + lean), -math.sin(angle + lean)
                leaf = ((0, 0), (10, 4.5), (22, 0), (10, -4.5))
                points = [(x + a * along - b * up, y + a * up + b * along) for a, b in leaf]
                pen.shape(points, "#5f9a62" if lean > 0 else "#3f7a4f")
    return pen.finish()


def _crown(canvas: Canvas, banner: Banner) -> None:
    canvas.place(_laurels(), (122, 96))
    canvas.place(_cup(104), (122, 92))
    middle, room = 450, 460
    size = next((it for it in (72, 56) if width_of(lettered(banner.champion), it) <= room), 44)
    canvas.text((middle, 46), label(banner.above, "Champion", 28, room), 28, FADED)
    canvas.text((middle, 98), label(banner.champion, "", size, room), size, BRASS)
    canvas.text((middle, 150), label(banner.below, "", 30, room), 30)
    canvas.line([(_MARGIN, _BANNER + 14), (WIDTH - _MARGIN, _BANNER + 14)], _DULL_BRASS, 2)


def _branches(canvas: Canvas, bracket: Bracket, plan: Plan) -> None:
    """Join each bout to the next, in brass where somebody has come through."""
    bouts, plaque = plan.bouts, plan.plaque
    for bout in sorted(bouts.keys() - {FINAL}, key=lambda it: bracket.winner(it) is not None):
        (x, y), (next_x, next_y) = bouts[bout], bouts[bout // 2]
        bend = (x + next_x) / 2 + 3 if x < next_x else x + plaque.width / 2 - 36
        path = [(x, y), (bend, y), (bend, next_y), (next_x, next_y)]
        canvas.line(path, _DIM if bracket.winner(bout) is None else BRASS, 4)


def _bout(
    canvas: Canvas, bracket: Bracket, bout: int, plan: Plan, names: Mapping[int, str]
) -> None:
    at, plaque = plan.bouts[bout], plan.plaque
    sides, winner, loser = bracket.sides(bout), bracket.winner(bout), bracket.loser(bout)
    is_open = winner is None and None not in sides
    edge = BRASS if is_open or bout == FINAL else _DIM if loser is None else _DULL_BRASS
    canvas.place(_plaque(plaque, CREAM if is_open else _DARK_WOOD, edge), at)
    left, right = at[0] - plaque.width / 2 + 10, at[0] + plaque.width / 2 - 7
    if is_open:
        canvas.place(_mark("versus"), (right, at[1]))
    for side, y in zip(sides, spread(2, at[1], plaque.height / 2 - 3), strict=True):
        if side is None:
            canvas.text((left, y), "bye" * bracket.is_bye(bout), 26, FADED, "lm")
            continue
        has_won = side == winner and loser is not None
        colour = INK if is_open else BRASS if has_won else FADED if side == loser else CREAM
        canvas.text((left, y), names[side], plaque.letters, colour, "lm")
        if side == loser:
            end = left + width_of(names[side], plaque.letters)
            canvas.line([(left - 2, y + 2), (end + 2, y + 2)], FADED, 2)
        if side in bracket.withdrawn and (side != winner or bout // 2 not in plan.bouts):
            canvas.place(_mark("flag"), (right, y))
        elif has_won:
            canvas.place(_mark("tick"), (right, y))


def draw(
    bracket: Bracket,
    plan: Plan,
    names: Mapping[int, str],
    rounds: Mapping[int, str],
    banner: Banner | None = None,
) -> bytes:
    """`names` are as `labels` cuts them, and `rounds` has a heading for each of the plan's."""
    drop = _BANNER if banner else 0
    canvas = Canvas(plan.height + drop)
    plan = plan._replace(bouts={bout: (x, y + drop) for bout, (x, y) in plan.bouts.items()})
    if banner:
        _crown(canvas, banner)
    for room, (x, y) in plan.headings.items():
        canvas.text((x, y + drop), rounds[room], 28, BRASS)
    if plan.is_tree:
        _branches(canvas, bracket, plan)
        x, y = plan.bouts[FINAL][0], plan.bouts[FINAL][1] - plan.plaque.height / 2
        if round_of(FINAL) not in plan.headings:
            canvas.place(_cup(56), (x - 68, y - 34))
            canvas.text((x - 34, y - 24), "Final", 28, BRASS, "lm")
        elif not banner:
            cup = _cup(min(120, plan.height // 4 - 10))
            canvas.place(cup, (x, y - cup.image.height / 2 - 2))
    for bout in plan.bouts:
        _bout(canvas, bracket, bout, plan, names)
    return canvas.png()
