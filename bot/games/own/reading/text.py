"""Undoing what phones, editors and Discord do to a card's text."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from bot.text import clip, folded, tidy

_FENCE_OR_QUOTE = re.compile(r"^[> ]*`{3,}[\w+-]*$|`{3,}|^[> ]+")
_MARKS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("，、،", ",")
    | dict.fromkeys("×✕✖", "x")
    | dict.fromkeys('"„“”«»`\ufe0f')
    | {"；": ";", "∶": ":"}
)
_WRAPPED = re.compile(r"""([*_`]+)(.+?)\1|["„“”«]([^"„“”«»]+)["“”»]|['‘]([^'‘’]+)['’]""")
_LONGEST_QUOTED_WORD = 16
_SPELT = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_NUMBERS = {word: str(number) for number, word in enumerate(_SPELT.split())} | {"none": "0"}


def tidied(text: str) -> str:
    """The card as it is stored and shown again, which is safe inside a code fence."""
    return "\n".join(map(_tidied_line, text.splitlines())).strip()


def _tidied_line(line: str) -> str:
    while (tidier := _FENCE_OR_QUOTE.sub("", tidy(line))) != line:
        line = tidier
    return line


def bare(text: str) -> str:
    """Strip the quotes or emphasis around text, and a full stop after it."""
    text = re.sub(r"(?<!\.)[.。]$", "", text.strip()).strip()
    if text[-1:] in "*_`\"“”»'’" and len(text) < 600 and (found := _WRAPPED.fullmatch(text)):
        return found[found.lastindex or 0].strip()
    return text


def simple(text: str) -> str:
    """Put text in lower case, and in the marks of a plain keyboard."""
    return folded(text.translate(_MARKS))


def in_digits(text: str) -> str:
    """`simple`, with the numbers up to twenty as digits."""
    return re.sub("[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), simple(text))


def brief(word: str) -> str:
    """Cut a word short enough for five faults to quote one each."""
    return clip(word, _LONGEST_QUOTED_WORD)


def nearest(word: str, among: Iterable[str]) -> str | None:
    """What was probably meant by a misspelt word."""
    return next(iter(get_close_matches(word[:32], among, n=1, cutoff=0.66)), None)
