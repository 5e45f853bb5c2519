"""What a card can ask of a throw, such as `7 or 11`, `pair` or `2 showing crown`."""

from dataclasses import dataclass
from typing import Literal

from bot.games.own.dice import Pattern, Reading


@dataclass(frozen=True)
class Total:
    least: int
    most: int | None  # None for `8+`


@dataclass(frozen=True)
class Parity:
    is_odd: bool


@dataclass(frozen=True)
class Contains:
    pattern: Pattern


@dataclass(frozen=True)
class Showing:
    count: int  # at least
    face: int


@dataclass(frozen=True)
class AgainstDealer:
    standing: Literal["higher", "level"]


Clause = Total | Parity | Contains | Showing | AgainstDealer
Condition = tuple[Clause, ...]  # any one will do, so an empty one is never met


def meets(reading: Reading, condition: Condition, lead: int = -1) -> bool:
    """`lead` is by how much the throw beats the dealer's, where the dealer has one."""
    return any(_meets(reading, clause, lead) for clause in condition)


def _meets(reading: Reading, clause: Clause, lead: int) -> bool:
    match clause:
        case Total(least, most):
            return least <= reading.total and (most is None or reading.total <= most)
        case Parity(is_odd):
            return reading.total % 2 == is_odd
        case Contains(pattern):
            return reading.contains(pattern)
        case Showing(count, face):
            return reading.count_of(face) >= count
        case AgainstDealer(standing):
            return lead > 0 if standing == "higher" else lead == 0
