"""Putting a log's rows in order, by dates that a spreadsheet wrote in any country's way."""

import re
from collections.abc import Sequence

from bot.rosters.grid import Cell

Moment = tuple[int, ...]

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*"
_PART = rf"([0-9]{{1,4}}|{_MONTH})(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"(?:[a-z]+,? )??{_PART}[-/., ]+{_PART}[-/., ]+{_PART}"
    r"(?:[t, ]+([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))? ?([ap]m)?.*)?"
)
_COUNT = re.compile(r"(?:session|week|day|s|#)? ?#?([0-9]{1,13})")
_ORDERS = ("ymd", "dmy", "mdy")


def is_date(cell: Cell) -> bool:
    return any(_date(str(cell), order) for order in _ORDERS)


def readings(column: Sequence[Cell]) -> list[list[Moment]]:
    """Each way in which the whole column can be read: 1/2/26 has several. Sessions have one."""
    texts = {str(cell) for cell in column}
    ways = [{text: _date(text, order) for text in texts} for order in _ORDERS]
    ways.append({text: _count(text) for text in texts})
    return [[way[str(cell)] for cell in column] for way in ways if all(way.values())]


def _count(text: str) -> Moment:
    found = _COUNT.fullmatch(text.lower())
    return (int(found[1]),) if found else ()


def _date(text: str, order: str) -> Moment:
    if not (found := _DATE.fullmatch(text.lower())):
        return ()
    parts = dict(zip(order, found.group(1, 3, 5), strict=True))
    if parts["m"][:3] in _MONTHS:
        parts["m"] = str(_MONTHS.index(parts["m"][:3]) + 1)
    year_lengths = (4,) if order == "ymd" else (2, 4)
    if not "".join(parts.values()).isdecimal() or len(parts["y"]) not in year_lengths:
        return ()
    year, month, day = (int(parts[each]) for each in "ymd")
    hour, minute, second = (int(each or 0) for each in found.group(7, 8, 9))
    if found[10]:
        hour = hour % 12 + 12 * (found[10] == "pm")
    is_a_date = 1 <= month <= 12 and 1 <= day <= 31
    return (year + 2000 * (year < 100), month, day, hour, minute, second) if is_a_date else ()
