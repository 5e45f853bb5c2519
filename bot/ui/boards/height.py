"""How tall a message will be on a phone 390 pixels wide. A browser test holds this to the truth."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from discord import ui

from bot.ui.card import Control
from bot.ui.pictures import png

SCREEN = 700
SURROUND = 122  # who sent the message, the card's padding, and a margin for error
DIVIDER = 17
PORTRAIT = 124  # at worst, where a narrow screen puts it under its text
SMALL, LARGE = "-# ", "## "

_WIDTH = 264  # inside a card
_ROW_WIDTH, _ROW_HEIGHT = 302, 38  # of buttons, beneath it
_MENU_HEIGHT = 48
_BUTTON_EDGES, _BUTTON_EMOJI, _BUTTON_GAP, _LABEL_SIZE = 26, 28, 8, 14.5
_USUAL_TYPE = 16, 22  # its size, and a line's height
_OTHER_TYPES = {SMALL: (14, 19), LARGE: (21.5, 26)}
_TIME = re.compile(r"<t:\d+:R>")
_UNSEEN = re.compile(r"^(-#|###?) |[`\\\u2068\u2069\ufe0f]")
# Widths, as parts of the type's size.
_WIDTHS = {
    **dict.fromkeys("ijl.,:;'!· \u00a0", 0.27),
    **dict.fromkeys("frtI()-“”", 0.39),
    **dict.fromkeys("mwMW…@%", 0.9),
}
_LETTER, _CAPITAL, _EMOJI, _BOLD = 0.58, 0.67, 1.25, 1.08


def of_text(text: str) -> int:
    return sum(map(_of_line, text.splitlines()))


@lru_cache(maxsize=1024)
def _of_line(line: str) -> int:
    size, line_height = _OTHER_TYPES.get(line[: len(SMALL)], _USUAL_TYPE)
    seen = _UNSEEN.sub("", _TIME.sub("in 15 minutes", line))
    words = [0.0]
    for index, part in enumerate(seen.split("**")):  # every other part is bold
        first, *others = (size * _width(word) * _BOLD ** (index % 2) for word in part.split(" "))
        words[-1:] = [words[-1] + first, *others]
    return line_height * _lines(words, size * _width(" "), _WIDTH)


def of_row(buttons: Sequence[Control]) -> int:
    """A row of buttons, which wraps where its labels are long."""
    widths = [
        _BUTTON_EDGES + _BUTTON_EMOJI * bool(each.emoji) + _LABEL_SIZE * _width(each.label or "")
        for each in buttons
        if isinstance(each, ui.Button)
    ]
    if len(widths) < len(buttons):
        return _MENU_HEIGHT
    return _ROW_HEIGHT * _lines(widths, _BUTTON_GAP, _ROW_WIDTH)


def _width(text: str) -> float:
    return sum(map(_width_of_letter, text))


@lru_cache(maxsize=1024)
def _width_of_letter(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or unicodedata.category(letter) == "So":
        return _EMOJI
    return _WIDTHS.get(letter, _CAPITAL if letter.isupper() else _LETTER)


def _lines(widths: Sequence[float], gap: float, line_width: int) -> int:
    """How many lines these things take, side by side."""
    lines, room = 0, 0.0
    for width in widths:
        if width > room:
            taken = math.ceil(width / line_width)
            lines, room = lines + taken, taken * line_width
        room -= width + gap
    return lines


def of_picture(picture: bytes) -> int:
    width, height = png.size_of(picture)
    return _WIDTH * height // width
