"""Reading a grid's lines as purses, with the columns that were chosen."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal

from bot.errors import Refusal
from bot.facts import Fact
from bot.money import Currency
from bot.rosters.grid import Grid, Line, Picks, Role
from bot.rosters.roster import TILL_HEADING, Choice, Roster, Row, first_few
from bot.rosters.spreadsheet import cells, logs, totals
from bot.rosters.spreadsheet.choosing import ChosenColumns
from bot.rosters.spreadsheet.logs import Amount, Log
from bot.rosters.spreadsheet.owners import OwnedLine, Owners
from bot.text import LONGEST_NAME


def read(grid: Grid, picks: Picks, currency: Currency) -> Roster:
    """Read a grid as a roster, with its guesses and the choices that a GM could make."""
    if TILL_HEADING in grid.every_heading:
        raise Refusal("file_of_tills")
    chosen = ChosenColumns(grid, picks)
    roster = Roster(
        grid.kind,
        skipped=list(grid.skipped),
        guessed_encoding=grid.guessed_encoding,
        picks=picks,
        grid=grid,
    )
    reader = _Reader(roster, grid, chosen, currency)
    roles: list[Role] = ["balance", "id", "character"]
    # Where every row has an id, a player's name decides nothing.
    if not grid.has_header or not all(line.user_ids for line in grid.lines):
        roles.append("player")
    roster.choices = chosen.choices(roles)
    try:
        chosen.check()
        reader.read()
        roster.check_not_empty()
    except Refusal as refusal:
        has_no_other_ids = refusal.fact.kind == "id_rounded" and len(grid.options["id"]) == 1
        if not grid.packed_lines or has_no_other_ids:
            raise
        return roster.blocked_by(refusal)
    is_settled = all(row.user_id for row in roster.rows) and not reader.owners.has_implied_ids
    if grid.has_header and is_settled and "player" not in picks:
        roles = roles[:3]
    roster.choices = chosen.choices(roles) + reader.choices
    if is_log := any(choice.topic == "log" for choice in reader.choices):
        roles.remove("balance")  # the log's own guess names its columns
    roster.guesses = [*grid.guesses, *chosen.guesses(roles), *reader.guesses]
    roster.notes.append(chosen.describe(is_log=is_log))
    roster.skipped.sort(key=lambda each: int(each.place.split()[1].partition("–")[0]))
    return roster if roster.choices else replace(roster, grid=None)


class _Reader:
    def __init__(
        self, roster: Roster, grid: Grid, chosen: ChosenColumns, currency: Currency
    ) -> None:
        self._roster, self._grid, self._currency = roster, grid, currency
        self.owners = Owners(grid, chosen, roster.picks, currency)
        self._columns = chosen.columns["balance"]
        self._places: dict[str, list[str]] = defaultdict(list)  # by the kind of guess made there
        self.guesses: list[Fact] = []
        self.choices: list[Choice] = []

    def read(self) -> None:
        roster, rows = self._roster, []
        for row in self.owners.rows():
            if isinstance(row, OwnedLine):
                rows.append(row)
            else:
                roster.skipped.append(row)
        roster.merged = self.owners.given_to_the_member_above
        self.guesses += self.owners.guesses()
        self.choices += self.owners.choices()
        for each in self._purses(rows):
            line, owner = each.row.line, each.row.owner
            name, purse_id = each.row.name or None, cells.name_of(line.cell(self._grid.purse))
            roster.add(line.place, owner.user_id, name, each.value, owner.player, purse_id)
        self._check_for_rounding()
        if self._grid.purse is None and totals.ends_with_their_sum(roster.rows):
            self._places["may_be_a_total"].append(roster.rows[-1].place)
        self.guesses += [
            Fact(kind, places=first_few(at)) for kind, at in self._places.items() if at
        ]

    def _purses(self, rows: list[OwnedLine]) -> list[Amount]:
        if self._grid.date is not None and self._grid.purse is None:
            log = Log(self._grid, self._columns, self._roster.picks, self._currency)
            if log.is_a_log(entries := logs.with_their_owners(rows)):
                # A log's old rows are often folded away, and count all the same.
                amounts = self._amounts(self._counted(entries, reads_hidden=True), log.outgoing)
                balances = log.balances(amounts)
                self.guesses[:0], self.choices[:0] = log.guesses, log.choices
                return balances
        return self._amounts(self._counted(rows, reads_hidden=False), outgoing=[])

    def _counted(self, rows: list[OwnedLine], *, reads_hidden: bool) -> list[OwnedLine]:
        """Keep or skip hidden rows, as the GM or else `reads_hidden` says, and note which."""
        if not (hidden := [row for row in rows if row.line.is_hidden]):
            return rows
        pick = self._roster.picks.get("hidden-rows", int(reads_hidden or hidden == rows))
        options = [Fact("hidden_rows_are_skipped"), Fact("hidden_rows_are_read")]
        self.choices += [Choice("hidden-rows", options, pick)] * (hidden != rows)
        kind = "hidden_rows_read" if pick else "hidden_rows_skipped"
        self._places[kind] = [row.line.place for row in hidden]
        for row in () if pick else hidden:
            self._leave_unset(row, Fact("row_is_hidden"))
        return [row for row in rows if pick or not row.line.is_hidden]

    def _leave_unset(self, row: OwnedLine, reason: Fact) -> None:
        name, owner = row.name[:LONGEST_NAME] or None, row.owner
        self._roster.leave_unset(Row(row.line.place, owner.user_id, name, 0, owner.player), reason)

    def _amounts(self, rows: list[OwnedLine], outgoing: list[int]) -> list[Amount]:
        columns = {}
        for at in self._columns:
            column = (row.line.cells[at] for row in rows)
            columns[at] = cells.BalanceReader(self._currency, column, self._grid.headings[at])
        units = sorted({each.unit for each in columns.values() if each.unit})
        self.guesses += [Fact("unit_read_as_money", units=units)] * bool(units)
        amounts, unreadable = [], []
        for row in rows:
            line = row.line
            if all(each.is_blank(line.cells[at]) for at, each in columns.items()):
                self._leave_unset(row, Fact("row_has_no_balance"))
            elif len(row.name) > LONGEST_NAME:
                self._roster.skip(line.place, Fact("row_name_too_long", most=LONGEST_NAME))
            else:
                try:
                    amounts.append(Amount(row, self._amount(line, columns, outgoing)))
                except Refusal as refusal:
                    unreadable.append((line.place, refusal.fact))
        if unreadable:
            raise _all_at_once(unreadable)
        return amounts

    def _amount(
        self, line: Line, columns: dict[int, cells.BalanceReader], outgoing: list[int]
    ) -> Decimal:
        total = None
        for at, balances in columns.items():
            if balances.is_blank(cell := line.cells[at]):
                continue
            part = balances.read(cell, line.place)
            part = -abs(part) if at in outgoing else part
            total = part if total is None else total + part
            if (mark := balances.doubtful_mark(cell)) and balances.point in ("", mark):
                kind = "mark_read_as_decimal_point" if balances.point else "mark_read_as_thousands"
                self._places[kind].append(line.place)
            elif len(columns) == 1 and balances.is_dash(cell):
                self._places["dash_read_as_zero"].append(line.place)
        return total or Decimal(0)

    def _check_for_rounding(self) -> None:
        """Refuse if many ids end in zeros, as rounded ones do and real ones seldom do."""
        owned = [row for row in self._roster.rows if row.user_id]
        suspects = [row for row in owned if cells.looks_rounded(row.user_id or 0)]
        count, members = (len({row.user_id for row in rows}) for rows in (suspects, owned))
        if count > 1 and count >= members / 4:
            raise cells.rounded_ids(suspects[0].place, suspects[0].user_id)
        self._places["id_ends_in_zeros"] = [row.place for row in suspects]


def _all_at_once(unreadable: list[tuple[str, Fact]]) -> Refusal:
    """One refusal for all the bad balances, so that a GM can mend them in one go."""
    (_, first), *rest = unreadable
    if not rest:
        return Refusal(first.kind, **first.values)
    return Refusal("several_bad_balances", first=first, places=[place for place, _ in rest])
