"""Reading one cell of a roster: an id, a name or a number, however it was written."""

import re
import unicodedata
from decimal import Decimal

from bot.errors import Refusal
from bot.numbers import read_number
from bot.rosters.export import from_text
from bot.rosters.roster import USER_IDS
from bot.text import tidy

_ID = re.compile(r"""(?:<@!?|=?"|'|@)?(\d+)(?:>|"|\.0+)?""")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?e[+-]?\d{1,3}", re.IGNORECASE)
_UNIT = re.compile(r"minas?\b(\.$)?|[$€£¥]", re.IGNORECASE)
_SPREADSHEET_DIGITS = 15


def text_of(cell: object) -> str:
    return "" if cell is None else tidy(str(cell))


def name_of(cell: object) -> str:
    return from_text(text_of(cell))


def user_id_of(cell: object, place: str) -> int | None:
    """`None` if the cell holds something else, such as a name."""
    text = text_of(cell)
    found = _ID.fullmatch(text) if len(text) < 30 else None
    is_number = isinstance(cell, int | float) and abs(cell) >= 10**_SPREADSHEET_DIGITS
    is_grouped = re.fullmatch(r"\d{1,3}(?:[,. ]\d{3}){5,}", text)
    if is_number or is_grouped or _SCIENTIFIC.fullmatch(text):
        raise rounded_ids(place, text)
    return int(found[1]) if found and int(found[1]) in USER_IDS else None


def looks_rounded(user_id: int) -> bool:
    digits = str(user_id)
    return not digits[_SPREADSHEET_DIGITS:].strip("0")


def rounded_ids(place: str, text: object) -> Refusal:
    return Refusal("id_rounded", place=place.capitalize(), cell=text)


def balance_of(cell: object, place: str) -> Decimal:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        # A formula's result can be a hair off: 0.1 + 0.2.
        return Decimal(f"{cell:.{_SPREADSHEET_DIGITS}g}")
    text = _UNIT.sub("", unicodedata.normalize("NFKC", text_of(cell))).strip(" '’")
    # Accountants write a debt in brackets, or with its sign last.
    sign = "-" if re.search(r"^[-−–(]|-$", text) else ""
    digits = text.strip("+-−–() ")
    if _SCIENTIFIC.fullmatch(digits):
        value = Decimal(sign + digits.replace(",", "."))
        if int(value.as_tuple().exponent) <= 0:  # every digit down to the units is there
            return value
        raise Refusal("balance_shortened", place=place.capitalize(), cell=cell)
    if (number := read_number(sign + digits)) is None:
        raise Refusal("not_a_balance", place=place.capitalize(), cell=cell)
    return number
