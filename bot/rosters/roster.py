"""What every importer produces, and the checks that they share."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple

from bot.errors import Refusal
from bot.facts import Fact
from bot.money import MINA, MOST_MINA
from bot.rosters.grid import Grid, Picks, Skipped, Topic
from bot.text import clip

MOST_ROWS = 100_000
TILL_HEADING = "till_id"  # by which an export of tills is known, and not read as characters
LARGEST_FILE_BYTES = 10 * 1024 * 1024
# Discord's ids have 17 digits or more, and fit a signed 64-bit integer.
USER_IDS = range(10**16, 2**63)
_HUNDREDTH = Decimal(1) / MINA
_LONGEST_SHOWN_BALANCE = 30
_MOST_PLACES_SHOWN = 3


class Row(NamedTuple):
    place: str  # where in the file: "row 4"
    user_id: int | None  # None for an unclaimed character
    character: str | None  # None for the member's active one
    amount: int
    member_name: str = ""  # in a spreadsheet, the player's name
    purse_id: str = ""  # only in Alehouse's own exports


class Choice(NamedTuple):
    topic: Topic
    options: list[Fact]
    chosen: int


@dataclass
class Roster:
    kind: Fact
    rows: list[Row] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[Fact] = field(default_factory=list)
    guessed_encoding: str | None = None  # only for a file that is not Unicode
    guesses: list[Fact] = field(default_factory=list)  # they name places, and never people
    merged: list[str] = field(default_factory=list)  # places given to the member above
    rounded: list[str] = field(default_factory=list)
    problem: Fact | None = None  # why nothing can be imported until other columns are chosen
    choices: list[Choice] = field(default_factory=list)
    picks: Picks = field(default_factory=dict)
    grid: Grid | None = field(default=None, repr=False)  # kept only while there are choices
    # Rows skipped for their balance, kept so that a preview names them and an erasure finds them.
    unset: list[Row] = field(default_factory=list)

    @property
    def user_ids(self) -> set[int]:
        """Every member of whom it holds anything."""
        lines = self.grid.lines if self.grid else ()
        kept = {user_id for line in lines for user_id in line.user_ids}
        return kept | {row.user_id for row in self.rows + self.unset if row.user_id}

    def possible_rows(self) -> Iterator[Row]:
        """Its rows, and one for each name that another choice of columns would make a player."""
        yield from self.rows
        yield from self.unset
        if not self.grid:
            return
        options = self.grid.options["player"] + self.grid.options["id"]
        columns = {index for option in options for index in option}
        for line in self.grid.lines:
            for index in () if line.user_ids else columns:
                if name := str(line.cells[index]).strip().removeprefix("'"):
                    yield Row(line.place, None, None, 0, name)

    def without(self, forgotten: set[int], places: Collection[str] = ()) -> "Roster":
        """Drop forgotten members' rows, known by their ids or by their places in the file."""
        if not forgotten and not places:
            return self
        rows, skipped = [], list(self.skipped)
        for row in self.rows:
            if row.user_id in forgotten or row.place in places:
                skipped.append(Skipped(row.place, Fact("row_of_the_forgotten")))
            else:
                rows.append(row)
        grid = self.grid.without(forgotten, places) if self.grid else None
        unset = [
            row for row in self.unset if row.user_id not in forgotten and row.place not in places
        ]
        return replace(self, rows=rows, skipped=skipped, unset=unset, grid=grid)

    def blocked_by(self, refusal: Refusal) -> "Roster":
        """Empty the roster to show a refusal, or raise that if no other columns could help."""
        if not any(self.grid and choice.topic in self.grid.options for choice in self.choices):
            raise refusal
        return replace(
            self, rows=[], skipped=[], unset=[], merged=[], rounded=[], problem=refusal.fact
        )

    def about(self) -> list[Any]:
        """All but its rows, as a preview stores it."""
        kind, _, *rest, grid, unset = vars(self).values()
        return [kind, *rest, vars(grid) if grid else None, unset]

    @classmethod
    def restored(cls, rows: Sequence[Sequence[Any]], about: list[Any] | None) -> "Roster":
        """Put a roster together again from its rows and its `about`."""
        kind, skipped, *rest = about or (Fact("a_roster"), [])
        made = [row if isinstance(row, Row) else Row(*row) for row in rows]
        roster = cls(kind, made, [*map(Skipped._make, skipped)], *rest)
        roster.choices = [*map(Choice._make, roster.choices)]
        roster.unset = [*map(Row._make, roster.unset)]
        stored: Any = roster.grid
        roster.grid = Grid.restored(stored) if stored else None
        return roster

    def check_not_empty(self) -> None:
        if self.rows:
            return
        if not self.skipped:
            raise Refusal("nothing_to_import", source=self.kind)
        first = self.skipped[:3]
        reasons = [Fact("row_skipped", place=at.capitalize(), reason=why) for at, why in first]
        if any(why.kind in ("row_has_no_id", "row_has_a_bad_id") for _, why in first):
            reasons.append(Fact("how_to_copy_an_id"))
        raise Refusal("every_row_skipped", source=self.kind, reasons=reasons)

    def skip(self, place: str, reason: Fact) -> None:
        self.skipped.append(Skipped(place, reason))

    def leave_unset(self, row: Row, reason: Fact) -> None:
        self.skip(row.place, reason)
        self.unset.append(row)

    def add(
        self,
        place: str,
        user_id: int | None,
        character: str | None,
        balance: Decimal,
        name: str = "",
        purse_id: str = "",
    ) -> None:
        """Add a row, to the nearest hundredth, or skip it if no purse could hold its balance."""
        row = Row(place, user_id, character, 0, name, purse_id)
        if not balance.is_finite() or balance > MOST_MINA:
            self.leave_unset(row, Fact("row_overfills_purse", balance=_shown(balance)))
        elif balance < 0:
            self.leave_unset(row, Fact("row_is_a_debt", balance=_shown(balance)))
        else:
            nearest = balance.quantize(_HUNDREDTH, ROUND_HALF_UP)
            if nearest != balance:
                self.rounded.append(place)
            self.rows.append(row._replace(amount=int(nearest * MINA)))
            if len(self.rows) > MOST_ROWS:
                raise too_many_rows()


def _shown(balance: Decimal) -> str:
    return clip(str(balance), _LONGEST_SHOWN_BALANCE)


def first_few(items: Sequence[str | Fact], most: int = _MOST_PLACES_SHOWN) -> list[str | Fact]:
    """Cut a list for a sentence, and end it with how many more there are."""
    more = len(items) - most
    return [*items[:most], *[Fact("so_many_more", count=more)] * (more > 0)]


def too_many_rows() -> Refusal:
    return Refusal("too_many_rows", most=MOST_ROWS)


def check_size(size_bytes: int) -> None:
    if size_bytes > LARGEST_FILE_BYTES:
        raise Refusal("roster_too_large")
