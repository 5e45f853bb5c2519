"""Names: those that look the same are the same, and what money can be called."""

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

LONGEST_CURRENCY = 24
# Unicode's letters, accents, currency signs and pictures. None of them is markup in Discord.
_CURRENCY_CATEGORIES = ("L", "M", "Sc", "So")
_CURRENCY_JOINERS = " '’-.\u200c\u200d"


def name_key(name: str) -> str:
    """Empty for a name with nothing to see."""
    key = folded(_UNSEEN.sub("", name).translate(_MARKS)).translate(_LETTERS)
    key = re.sub("-+", "-", key).replace("i\u0307", "i")
    return key if any(unicodedata.category(mark)[0] not in "MZ" for mark in key) else ""


def search_key(name: str) -> str:
    """Looser still, for suggesting names to somebody on a plain keyboard."""
    marks = normal_form("NFD", name_key(name))
    return "".join(mark for mark in marks if not unicodedata.combining(mark))


def find_by_name(typed: str, among: Sequence[T], name_of: Callable[[T], str]) -> T | None:
    """The closest spelling wins, so that stored names which look alike can each be reached."""
    for spelling in (tidy, folded, name_key):
        wanted = spelling(typed)
        for each in among:
            if spelling(name_of(each)) == wanted:
                return each
    return None


def currency_name(typed: object) -> str:
    """A name that needs no escaping, so that it reads the same in a message, button or form."""
    name = tidy(typed).strip('"“” ') if isinstance(typed, str) else ""
    words = [unicodedata.category(mark).startswith(_CURRENCY_CATEGORIES) for mark in name]
    others = {mark for mark, is_word in zip(name, words, strict=True) if not is_word}
    is_plain = name_key(name) and words[0] and others <= set(_CURRENCY_JOINERS)
    if not is_plain or len(name) > LONGEST_CURRENCY:
        raise ValueError("not a name for money")
    return name


def player_key(name: str) -> str:
    """Only case and an @ are set aside, since a match with a username hands over a purse."""
    return tidy(name).removeprefix("@").lower()
