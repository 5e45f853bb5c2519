"""Keeping what users type as text, and small pieces of wording."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from bot.errors import Refusal

LONGEST_NAME = 64
LONGEST_NOTE = 200
_LONGEST_NORMALISED = 3 * LONGEST_NOTE  # a letter can be written as three

# Zero-width spaces and direction overrides. Joiners stay: Persian and emoji need them.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff]"
)
_RIGHT_TO_LEFT = {"R", "AL", "AN"}  # Unicode's classes, the last for Arabic digits
_MARKUP = re.compile(r"[\\*_~`|<>\[\]@]|^[-+#]|:(?=//)|\.(?=\w+/)|(?<=\d)\.(?= )")


def normal_form(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    """Normalise text, unless it is too long for any use: a run of accents takes quadratic time."""
    return unicodedata.normalize(form, text) if len(text) <= _LONGEST_NORMALISED else text


def tidy(text: str) -> str:
    """One line, single-spaced, with no control characters."""
    visible = _INVISIBLE.sub("", " ".join(text.split()))
    return normal_form("NFC", " ".join(visible.split()))


def limited(text: str | None, what: str, longest: int = LONGEST_NOTE) -> str:
    """Tidied text, refused when it is too long."""
    text = tidy(text or "")
    if len(text) > longest:
        raise Refusal("too_long", what=what, most=longest, length=len(text))
    return text


def folded(name: str) -> str:
    """A name in a form that ignores case and width, in any script."""
    return normal_form("NFKC", normal_form("NFKC", tidy(name)).casefold())


def clip(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def isolated(text: str) -> str:
    """Fence off right-to-left text, which would otherwise draw the figures beside it along."""
    if text.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return f"\u2068{text}\u2069"


def plain(text: str) -> str:
    """Escape text so that Discord shows it as typed: no markdown, mentions or links."""
    return isolated(_MARKUP.sub(lambda mark: "\\" + mark.group(), text))


def quoted(value: object) -> str:
    """A bad value, set off safely inside a message that explains it."""
    return isolated("`" + (clip(tidy(str(value)).replace("`", "'"), 60) or " ") + "`")


def moment(timestamp: float) -> str:
    """A time that Discord shows to each reader as `in 5 minutes`, and keeps current."""
    return f"<t:{round(timestamp)}:R>"


def dated(timestamp: float) -> str:
    """A day, date and time, which Discord shows in each reader's own zone."""
    return f"<t:{round(timestamp)}:F>"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def article(noun: str) -> str:
    """`a ` or `an `, unless it has an article or a number already, or is not in Latin letters."""
    if re.match(r"(?i)(an?|the|some) |[^a-zà-ž]", noun):
        return ""
    return "an " if normal_form("NFD", noun)[0].lower() in "aeiou" else "a "


def duration(seconds: int | float | Decimal) -> str:
    """`2 days`, `1 hour 30 minutes` or `2.5 seconds`."""
    parts, left = [], Decimal(str(seconds))
    for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        count, left = divmod(left, size)
        parts += [counted(int(count), unit)] if count else []
    if left or not parts:
        parts.append(f"{left.normalize():f} {'second' if left == 1 else 'seconds'}")
    return " ".join(parts)


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def listed_in_part(words: Sequence[str], most: int, last: str = "and") -> str:
    """List the first few words and count the rest: `a, b and 12 more`."""
    more = len(words) - most
    return listed([*words[:most], f"{more:,} more"] if more > 0 else words, last)
