"""What every importer produces, and the checks that they share."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

from bot.errors import Refusal
from bot.facts import Fact
from bot.money import MINA, MOST_MINA

MOST_ROWS = 100_000
LARGEST_FILE_BYTES = 10 * 1024 * 1024
# Discord's ids have 17 digits or more, and fit a signed 64-bit integer.
USER_IDS = range(10**16, 2**63)


class Row(NamedTuple):
    place: str  # where in the file: "row 4"
    user_id: int | None  # None for an unclaimed character
    character: str | None  # None for the member's active one
    amount: int
    member_name: str = ""  # in a spreadsheet, the player's name
    purse_id: str = ""  # only in Alehouse's own exports


class Skipped(NamedTuple):
    place: str
    reason: Fact


@dataclass
class Roster:
    kind: Fact
    rows: list[Row] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[Fact] = field(default_factory=list)
    guessed_encoding: str | None = None  # only for a file that is not Unicode

    @property
    def user_ids(self) -> set[int]:
        """Every member of whom it holds anything."""
        return {row.user_id for row in self.rows if row.user_id}

    def without(self, forgotten: set[int]) -> "Roster":
        gone = Fact("row_of_the_forgotten")
        skipped = [Skipped(row.place, gone) for row in self.rows if row.user_id in forgotten]
        rows = [row for row in self.rows if row.user_id not in forgotten]
        return replace(self, rows=rows, skipped=self.skipped + skipped)

    def about(self) -> list[Any]:
        """All but its rows, as a preview stores it."""
        return [self.kind, self.skipped, self.notes, self.guessed_encoding]

    @classmethod
    def restored(cls, rows: list[list[Any]], about: list[Any] | None) -> "Roster":
        kind, skips, notes, encoding = about or (Fact("a_roster"), [], [], None)
        return cls(kind, [*map(Row._make, rows)], [*map(Skipped._make, skips)], notes, encoding)

    def skip(self, place: str, reason: Fact) -> None:
        self.skipped.append(Skipped(place, reason))

    def add(
        self,
        place: str,
        user_id: int | None,
        character: str | None,
        balance: Decimal,
        name: str = "",
        purse_id: str = "",
    ) -> None:
        if not balance.is_finite() or balance > MOST_MINA:
            self.skip(place, Fact("row_overfills_purse", balance=balance))
        elif balance < 0:
            self.skip(place, Fact("row_is_a_debt", balance=balance))
        elif balance * MINA % 1:
            raise Refusal("balance_too_precise", place=place.capitalize(), balance=balance)
        else:
            self.rows.append(Row(place, user_id, character, int(balance * MINA), name, purse_id))
            if len(self.rows) > MOST_ROWS:
                raise too_many_rows()


def too_many_rows() -> Refusal:
    return Refusal("too_many_rows", most=MOST_ROWS)


def check_size(size_bytes: int) -> None:
    if size_bytes > LARGEST_FILE_BYTES:
        raise Refusal("roster_too_large")
