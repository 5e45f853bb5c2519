"""How tall a message will be on a phone 390 pixels wide. A browser test holds this to the truth."""

import io
import re
import textwrap
from functools import lru_cache

from PIL import Image

SCREEN = 700
SURROUND = 122  # who sent the message, the card's padding, and a margin for error
DIVIDER = 17
BUTTON_ROW = 38
PORTRAIT = 124  # at worst, where a narrow screen puts it under its text
SMALL = "-# "

_WIDTH = 264  # inside a card
_USUAL_TYPE, _SMALL_TYPE = (8.0, 22), (7.0, 18)  # a letter's width, and a line's height
_TIME = re.compile(r"<t:\d+:R>")
_UNSEEN = re.compile(r"^(-#|###) |[*`\\\u2068\u2069]")
_EMOJI = re.compile("[\u2300-\u27bf\U0001f000-\U0001faff]")


def of_text(text: str) -> int:
    return sum(map(_of_line, text.splitlines()))


@lru_cache(maxsize=1024)
def _of_line(line: str) -> int:
    letter, line_height = _SMALL_TYPE if line.startswith(SMALL) else _USUAL_TYPE
    seen = _EMOJI.sub("MMM", _UNSEEN.sub("", _TIME.sub("in 15 minutes", line)))
    return line_height * len(textwrap.wrap(seen, int(_WIDTH / letter)))


@lru_cache(maxsize=1)
def of_picture(picture: bytes) -> int:
    with Image.open(io.BytesIO(picture), formats=["PNG"]) as image:
        return _WIDTH * image.height // image.width
