"""What a card can ask of a throw, such as `7 or 11`, `pair` or `2 showing crown`."""

from collections.abc import Iterable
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


def needs_total(clauses: Iterable[Clause]) -> bool:
    return any(isinstance(clause, Total | Parity | AgainstDealer) for clause in clauses)


def patterns_in(clauses: Iterable[Clause]) -> set[Pattern]:
    return {clause.pattern for clause in clauses if isinstance(clause, Contains)}


def faces_in(clauses: Iterable[Clause]) -> set[int]:
    return {clause.face for clause in clauses if isinstance(clause, Showing)}


def meets(reading: Reading, condition: Condition, lead: int = -1) -> bool:
    """Whether a throw meets a condition. `lead` is by how much it beats any of the dealer's."""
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
