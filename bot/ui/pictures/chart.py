"""The money supply and the house's take, day by day."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.engine.admin.upkeep import DAY_SECONDS
from bot.money import figure
from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.palettes import BRASS, CREAM, FADED

_LEFT, _RIGHT = 44, 676
_PANEL_HEIGHT = 100


def draw(history: Sequence[tuple[int, int, int]]) -> bytes:
    """Draw the two in a panel each, since they differ too much in size to share a scale."""
    canvas = Canvas(420)
    first_day, last_day = history[0][0], history[-1][0]
    panels = (("Money supply", 1, 72, CREAM), ("House take", 2, 250, BRASS))
    for title, column, top, colour in panels:
        values = [0, *(row[column] for row in history)]
        low, span = min(values), max(values) - min(values) or 1
        heights = [top + _PANEL_HEIGHT * (1 - (value - low) / span) for value in values]
        canvas.text((_LEFT, top - 28), title, 28, colour, "lm")
        canvas.text((_RIGHT, top - 28), figure(values[-1]).replace("−", "-"), 32, colour, "rm")
        canvas.line([(_LEFT, heights[0]), (_RIGHT, heights[0])], "#6d5836", 2)
        points = []
        for (day, *_), height in zip(history, heights[1:], strict=True):
            for edge in (day, day + 1):
                x = _LEFT + (_RIGHT - _LEFT) * (edge - first_day) / (last_day - first_day + 1)
                points.append((x, height))
        canvas.line(points, colour, 4)
    for day, x, anchor in ((first_day, _LEFT, "lm"), (last_day, _RIGHT, "rm")):
        date = datetime.fromtimestamp(day * DAY_SECONDS, UTC)
        canvas.text((x, 384), f"{date.day} {date:%b %Y}", 26, FADED, anchor)
    return canvas.png()
