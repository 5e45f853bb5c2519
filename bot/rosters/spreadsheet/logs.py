"""A running log: a sheet that lists a character on several dated rows."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from bot.errors import Refusal
from bot.facts import Fact
from bot.money import Currency
from bot.rosters.grid import Grid, Picks
from bot.rosters.roster import Choice
from bot.rosters.spreadsheet import cells, dates, headings
from bot.rosters.spreadsheet.owners import OwnedLine
from bot.text.names import name_key

_BOTTOM, _TOP, _ADDED, _LATEST = range(4)
_CHANGES = {"change", "gain", "loss"}
_GUESSES = ("log_bottom", "log_top", "log_added", "log_latest")
_OPTIONS = ("take_bottom_row", "take_top_row", "add_up_rows", "take_latest_date")


@dataclass(frozen=True, slots=True)
class Amount:
    row: OwnedLine
    value: Decimal


def with_their_owners(rows: list[OwnedLine]) -> list[OwnedLine]:
    """Fill in the blanks of a log that says only once whose each character is."""
    owners: dict[str, dict[Hashable, OwnedLine]] = defaultdict(dict)
    for row in rows:
        if row.name and row.owner.key:
            owners[name_key(row.name)].setdefault(row.owner.key, row)
    filled = []
    for row in rows:
        known = [] if row.owner.key else [*owners[name_key(row.name)].values()]
        filled.append(replace(row, owner=known[0].owner) if len(known) == 1 else row)
    return filled


class Log:
    """Turns a log's rows into balances, and says how."""

    def __init__(self, grid: Grid, columns: list[int], picks: Picks, currency: Currency) -> None:
        self._grid, self._columns, self._pick = grid, columns, picks.get("log")
        self._flows = [headings.flow(each, currency) for each in grid.headings]
        self._currency, self._is_chosen = currency, "balance" in picks
        self.outgoing = [at for at in columns if self._flows[at] == "loss"]
        self.guesses: list[Fact] = []
        self.choices: list[Choice] = []

    def is_a_log(self, rows: list[OwnedLine]) -> bool:
        """Whether a character comes twice, or the amounts are headed as changes."""
        is_vague = headings.bare(self._grid.headings[self._columns[0]]) == "amount"
        repeats = len({row.purse for row in rows}) < len(rows)
        return repeats or (self._is_headed_as_changes() and not is_vague)

    def _is_headed_as_changes(self) -> bool:
        return any(self._flows[at] in _CHANGES for at in self._columns)

    def _holds_changes(self, amounts: list[Amount]) -> bool:
        """Whether the amounts are changes: by the heading, or under one like `Gold` by a sign."""
        if self._is_headed_as_changes():
            return True
        written = (str(each.row.line.cells[self._columns[0]]) for each in amounts)
        has_signs = any(each.value < 0 for each in amounts) or any("+" in each for each in written)
        return has_signs and self._may_hold_changes()

    def _may_hold_changes(self) -> bool:
        first, *others = self._columns
        if self._flows[first]:
            return self._flows[first] == "change"
        return not others and _CHANGES.isdisjoint(self._flows)

    def _directed(self, amount: Amount) -> Amount:
        flow = headings.flow(str(amount.row.line.cell(self._grid.direction)), self._currency)
        return replace(amount, value=-abs(amount.value)) if flow == "loss" else amount

    def _check_not_shared(self, amounts: list[Amount]) -> None:
        """Refuse a balance that each change moves on from the row before, whosever that was."""
        if self._is_chosen or "change" not in self._flows or self._holds_changes(amounts):
            return
        at = self._flows.index("change")
        changes = cells.BalanceReader(self._currency, (each.row.line.cells[at] for each in amounts))

        def follows(before: Amount, after: Amount) -> bool:
            cell = after.row.line.cells[at]
            return changes.is_number(cell) and changes.read(cell, "") == after.value - before.value

        for run in (amounts, amounts[::-1]):
            handed_on = any(
                it.value and it.row.purse != then.row.purse for it, then in pairwise(run)
            )
            if handed_on and all(follows(*pair) for pair in pairwise(run)):
                balance, change = (self._grid.headings[each] for each in (self._columns[0], at))
                raise Refusal("log_shares_a_balance", balance=balance, change=change)

    def balances(self, amounts: list[Amount]) -> list[Amount]:
        """One amount for each purse, at the row where it ends."""
        if self._grid.direction is not None and self._may_hold_changes():
            amounts = [*map(self._directed, amounts)]
        self._check_not_shared(amounts)
        by_purse = defaultdict(list)
        for each in amounts:
            by_purse[each.row.purse].append(each)
        histories = list(by_purse.values())
        latest = self._latest(histories)
        ends = [
            [history[-1] for history in histories],
            [history[0] for history in histories],
            [Amount(it[-1].row, sum((each.value for each in it), Decimal(0))) for it in histories],
            *[latest] * bool(latest),
        ]
        way = _ADDED if self._holds_changes(amounts) else _LATEST if latest else _BOTTOM
        if self._pick is not None and self._pick < len(ends):
            way = self._pick
        read = [self._grid.headings[at] for at in self._columns]
        self.guesses.append(Fact(_GUESSES[way], headings=read))
        if way == _ADDED and not self.outgoing and all(each.value >= 0 for each in amounts):
            self.guesses.append(Fact("log_has_no_losses"))
        options = [Fact(kind) for kind in _OPTIONS[: len(ends)]]
        self.choices.append(Choice("log", options, way))
        return sorted(ends[way], key=lambda each: each.row.number)

    def _latest(self, histories: list[list[Amount]]) -> list[Amount]:
        """Each purse's latest row, or none at all if the dates do not show which that is."""
        dated, date = {}, ""
        for line in self._grid.lines:  # a date is often written only where it changes
            if not cells.has_no_value(cell := line.cell(self._grid.date)):
                date = str(cell)
            dated[line.number] = date
        numbers = sorted(each.row.number for history in histories for each in history)
        known = [number for number in numbers if dated[number]]
        readings = dates.readings([dated[number] for number in known]) if known else []
        in_order = [each for each in readings if each in (sorted(each), sorted(each)[::-1])]
        found = []
        for reading in in_order or readings:
            moments = dict(zip(known, reading, strict=True))
            # Within a day, rows run the same way as the days do.
            step = -1 if reading[0] > reading[-1] and in_order else 1
            found.append([_newest(history[::step], moments) for history in histories])
        return found[0] if found and all(each == found[0] for each in found) else []


def _newest(history: list[Amount], moments: dict[int, dates.Moment]) -> Amount:
    return max(reversed(history), key=lambda each: moments.get(each.row.number, ()))
