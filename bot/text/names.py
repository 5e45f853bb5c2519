"""Names: those that look the same are the same."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.text import folded, normal_form, tidy

T = TypeVar("T")

# Joiners, fillers, variation selectors and the like: a name can hold them, but they draw nothing.
_UNSEEN = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2061-\u206f\u2800"
    "\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufffb\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# What phones and word processors make of a plain mark. Before NFKC, which would split some.
_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛ʼʻʹ`´′", "'") | dict.fromkeys("“”„‟″", '"') | dict.fromkeys("‐‑‒–—―−", "-")
)
# Cyrillic and Greek letters that, in one case or the other, are drawn as Latin ones.
_LETTERS = str.maketrans("авекмнорстухіјѕёαβεζηικμνορτυχ", "abekmhopctyxijsëabezhikmnoptyx")


def name_key(name: str) -> str:
    """A key that look-alike names share. It is empty for a name with nothing to see."""
    key = folded(_UNSEEN.sub("", name).translate(_MARKS)).translate(_LETTERS)
    key = re.sub("-+", "-", key).replace("i\u0307", "i")
    return key if any(unicodedata.category(mark)[0] not in "MZ" for mark in key) else ""


def search_key(name: str) -> str:
    """A `name_key` without accents, for suggesting names to somebody on a plain keyboard."""
    marks = normal_form("NFD", name_key(name))
    return "".join(mark for mark in marks if not unicodedata.combining(mark))


def find_by_name(typed: str, among: Sequence[T], name_of: Callable[[T], str]) -> T | None:
    """Find the closest spelling, so that stored names which look alike can each be reached."""
    for spelling in (tidy, folded, name_key):
        wanted = spelling(typed)
        for each in among:
            if spelling(name_of(each)) == wanted:
                return each
    return None


def unpunctuated(key: str) -> str:
    return "".join(mark for mark in key if unicodedata.category(mark)[0] not in "PZ")


def find_loosely(typed: str, names: Sequence[str]) -> str | None:
    """Like `find_by_name`, or else the only name that differs just in spaces and punctuation."""
    wanted = unpunctuated(name_key(typed))
    fitting = [name for name in names if wanted and unpunctuated(name_key(name)) == wanted]
    return find_by_name(typed, names, str) or (fitting[0] if len(fitting) == 1 else None)


def player_key(name: str) -> str:
    """A key for a username. It ignores only case, an @, and the `#0` that other bots print."""
    return re.sub("(?<=.)#0{1,4}$", "", tidy(name).removeprefix("@")).lower()
