"""Reading one cell of a roster: an id, a name or a number, however it was written."""

import re
from collections.abc import Iterable
from decimal import Decimal

from bot.errors import Refusal
from bot.money import Currency
from bot.rosters.export import from_text
from bot.rosters.grid import Cell
from bot.rosters.roster import USER_IDS
from bot.text import normal_form, tidy
from bot.text.numbers import read_number

# Room for the longest name with every accent written apart.
LONGEST_CELL = 260
_ID = re.compile(r"""(?:<@!?|=?"|'|@)?(\d{1,25})(?:>|"|\.0+)?""")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?e[+-]?\d{1,3}", re.IGNORECASE)
_GROUPED_ID = re.compile(r"\d{1,3}(?:[,. ]\d{3}){5,}")
_PLAIN = re.compile(r"[0-9]{1,15}(\.[0-9]{1,2})?")  # nearly all are, and these need no study
_THOUSANDS_OR_DECIMALS = re.compile(r"(?!0)\d{1,3}([.,])\d{3}")
_NO_VALUE = ("", "-", "–", "—", "n/a", "na", "null", "none")
_DASH = re.compile(r"[-−–—]\?{0,2}")
_SIGN_OR_EMOJI = r"(?:R|US|[AC])?\$|[€£¥₹₽]|<a?:\w+:\d+>|:[a-z_]+:"
_AROUND_A_NUMBER = re.compile(r"[-+−–( ]*(\D*?)[-+−–( ]*[.,]?\d(?:.*\d)?(?:- |[) ])*(\D*?)[-) ]*")
_UNIT = re.compile(r"[^\W\d]+(?:[. ]+[^\W\d]+)?\.?|[^\x00-\u206f]{1,2}")
# These change what a number means: 5k, 2 million, 40 owed.
_NO_UNITS = re.compile(
    r"\b([kmbкx]|bn|mio|mil\w*|billions?|thousands?|hundreds?|grand|тыс|млн|ow(es|ed|ing)|debt|dr)\b"
    "|[千万萬億]"
)
_SPREADSHEET_DIGITS = 15
_LEAST_ROUNDED = 10**15


def tidied(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    if cell.isascii() and cell.isprintable():
        return " ".join(cell.split())[:LONGEST_CELL]
    return tidy(cell if len(cell) <= LONGEST_CELL else " ".join(cell.split())[:LONGEST_CELL])


def name_of(cell: Cell) -> str:
    return "" if _DASH.fullmatch(text := str(cell).strip()) else from_text(text)


def has_no_value(cell: Cell) -> bool:
    return str(cell).strip().lower() in _NO_VALUE


def user_id_of(cell: Cell) -> int | None:
    """The Discord id in a cell, or `None` for anything else, such as a name or a rounded id."""
    found = _ID.fullmatch(cell) if isinstance(cell, str) else None
    return int(found[1]) if found and int(found[1]) in USER_IDS else None


def is_rounded_id(cell: Cell) -> bool:
    if not isinstance(cell, str):
        return abs(cell) >= _LEAST_ROUNDED
    if _SCIENTIFIC.fullmatch(cell):
        return float(cell.replace(",", ".")) >= _LEAST_ROUNDED
    return bool(_GROUPED_ID.fullmatch(cell))


def is_mistyped_id(cell: Cell) -> bool:
    return bool(re.search(r"\d{12}", str(cell)))


def looks_rounded(user_id: int) -> bool:
    digits = str(user_id)
    return not digits[_SPREADSHEET_DIGITS:].strip("0")


def rounded_ids(place: str, text: object) -> Refusal:
    return Refusal("id_rounded", place=place.capitalize(), cell=text)


def _stem(unit: str) -> str:
    return re.sub(r"(?<=\w\w)s?\.?$", "", unit)


def _units(*names: str) -> re.Pattern[str]:
    words = "|".join(map(re.escape, names))
    return re.compile(rf"{_SIGN_OR_EMOJI}|(?:{words})s?(?![^\W\d])\.?", re.IGNORECASE)


class BalanceReader:
    """Reads a column's amounts. Its cells show its unit, and whether `1.250` has decimals."""

    def __init__(self, currency: Currency, column: Iterable[Cell] = (), heading: str = "") -> None:
        names, distinct = (currency.plural, currency.singular, "mina"), set(column)
        self._units = _units(*names)
        self.unit = self._shared_unit(distinct, heading)
        if self.unit:
            self._units = _units(*names, _stem(self.unit))
        points = {self._decimal_point(cell) for cell in distinct if isinstance(cell, str)}
        self.point = "".join(points) if len(points - {""}) == 1 else ""

    def _shared_unit(self, column: set[Cell], heading: str) -> str:
        """A unit that every amount has, or else that some have and the heading names."""
        found = set()
        for text in map(str, column):
            if _PLAIN.fullmatch(text):
                found.update([""] * bool(float(text)))
            elif around := _AROUND_A_NUMBER.fullmatch(self._without_units(text)):
                found.add("".join(around.groups()).strip().lower())
        unit, stems = max(found, default=""), set(map(_stem, found))
        if _stem(unit) in map(
            _stem, re.findall(r"\w+", heading.lower().replace("gold", "gold gp"))
        ):
            stems.discard("")
        is_a_unit = _UNIT.fullmatch(unit) and not _NO_UNITS.search(unit)
        return unit if is_a_unit and len(stems) == 1 else ""

    def _without_units(self, cell: str) -> str:
        text = self._units.sub("", normal_form("NFKC", cell)).strip(" '’\t")
        return re.sub(r"(?<=\d)[.,][-–—]{1,2}$", "", text)  # `12,-` is a round 12

    def is_dash(self, cell: Cell) -> bool:
        """Whether it is zero, as an accounting format writes it."""
        if not isinstance(cell, str) or _PLAIN.fullmatch(cell):
            return False
        return bool(_DASH.fullmatch(self._without_units(cell)))

    def is_blank(self, cell: Cell) -> bool:
        return has_no_value(cell) and not self.is_dash(cell)

    def _parts(self, cell: str) -> tuple[str, str]:
        if _DASH.fullmatch(text := self._without_units(cell)):
            return "", "0"
        # Accountants write a debt in brackets, or with its sign last.
        is_debt = text.startswith(("-", "−", "–", "(")) or text.endswith("-")
        return "-" * is_debt, text.strip("+-−–() ")

    def _decimal_point(self, cell: str) -> str:
        if plain := _PLAIN.fullmatch(cell):
            return "." if plain[1] else ""
        digits = self._parts(cell)[1]
        marks = re.findall("[.,]", digits)
        if not marks or self.doubtful_mark(cell) or read_number(digits) is None:
            return ""
        groups_thousands = marks.count(marks[-1]) > 1
        return ".,".replace(marks[-1], "") if groups_thousands else marks[-1]

    def doubtful_mark(self, cell: Cell) -> str:
        """The mark in a number such as `1.250`, which could be read in two ways."""
        if not isinstance(cell, str) or _PLAIN.fullmatch(cell):
            return ""
        found = _THOUSANDS_OR_DECIMALS.fullmatch(self._parts(cell)[1])
        return found[1] if found else ""

    def is_number(self, cell: Cell) -> bool:
        digits = self._parts(str(cell))[1]
        return read_number(digits) is not None or bool(_SCIENTIFIC.fullmatch(digits))

    def read(self, cell: Cell, place: str) -> Decimal:
        if not isinstance(cell, str):
            # A formula's result can be a hair off: 0.1 + 0.2.
            return Decimal(f"{cell:.{_SPREADSHEET_DIGITS}g}")
        if _PLAIN.fullmatch(cell):
            return Decimal(cell)
        sign, digits = self._parts(cell)
        if _SCIENTIFIC.fullmatch(digits):
            value = Decimal(sign + digits.replace(",", "."))
            if int(value.as_tuple().exponent) <= 0:  # every digit down to the units is there
                return value
            raise Refusal("balance_shortened", place=place.capitalize(), cell=cell)
        if self.point and self.doubtful_mark(cell) == self.point:
            return Decimal(sign + digits.replace(",", "."))
        # No decimal after the twentieth can change the nearest hundredth.
        if (number := read_number(sign + re.sub(r"(?<=[.,]\d{20})\d+$", "", digits))) is None:
            raise Refusal("not_a_balance", place=place.capitalize(), cell=cell)
        return number
