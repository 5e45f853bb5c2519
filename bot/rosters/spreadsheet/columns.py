"""Which columns could serve as what, going by their headings and their first cells."""

from collections import defaultdict

from bot.facts import Fact
from bot.money import Currency
from bot.rosters.grid import Cell, Grid, Role
from bot.rosters.spreadsheet import cells, dates, headings
from bot.text import clip

_MOST_OPTIONS = 8
_MOST_UNHEADED_OPTIONS = 4
_LONGEST_SHOWN_HEADING = 30
_POCKETS = ("cash", "wallet", "pocket", "purse", "coins", "money", "bal", "balance")

Options = list[list[int]]


def _letters(index: int) -> str:
    more, letter = divmod(index, 26)
    return (_letters(more - 1) if more else "") + chr(ord("A") + letter)


def _values_in(rows: list[list[Cell]], column: int) -> list[Cell]:
    found = (cells.tidied(row[column]) for row in rows if column < len(row))
    return [cell for cell in found if not cells.has_no_value(cell)]


class Survey:
    """A sheet's options for each role, likeliest first, from its header and a sample of rows."""

    def __init__(
        self, header: list[str] | None, width: int, sample: list[list[Cell]], currency: Currency
    ) -> None:
        self._has_header = header is not None
        self._headings = [*(header or []), *[""] * width][:width]
        self._ranks: dict[str, dict[int, float]] = defaultdict(dict)
        for index, heading in enumerate(self._headings):
            if claim := headings.claim(heading, currency):
                self._ranks[claim[0]][index] = claim[1]
        self._cells = [_values_in(sample, index) for index in range(width)]
        self._flows = [headings.flow(heading, currency) for heading in self._headings]
        self._date = self._date_column()
        self._direction = self._direction_column(currency)
        self._ids, self._numbers, self._words = self._by_contents(currency)
        self._options: dict[Role, Options] = {
            "balance": self._balance_options(),
            "id": self._id_options(),
            "character": self._character_options(),
            "player": self._player_options(),
        }
        if self._date is not None and (self._repeats_somebody() or not self._options["balance"][0]):
            self._options["balance"] = self._log_options()

    @property
    def balances(self) -> list[int]:
        return [index for option in self._options["balance"] for index in option]

    def _date_column(self) -> int | None:
        """The column that dates each row: one that holds dates, else one that is headed so."""
        filled = [(at, name) for at, name in enumerate(self._headings) if self._cells[at]]
        headed = [at for at, name in filled if headings.is_for_dates(name)]
        others = [at for at, name in filled if headings.may_date_a_row(name)]
        dated = [at for at in headed + others if all(map(dates.is_date, self._cells[at]))]
        return next(iter(dated + [at for at in headed if at not in self._ranks["balance"]]), None)

    def _direction_column(self, currency: Currency) -> int | None:
        """The column that says of each row in a log whether it was `earned` or `spent`."""
        for index, found in enumerate(self._cells if self._date is not None else ()):
            if {headings.flow(str(cell), currency) for cell in set(found)} == {"gain", "loss"}:
                return index
        return None

    def _repeats_somebody(self) -> bool:
        owners = self._options["character"][0] + self._options["id"][0] + self._options["player"][0]
        return any(len(set(self._cells[at])) < len(self._cells[at]) for at in owners[:1])

    def _by_contents(self, currency: Currency) -> tuple[list[int], list[int], list[int]]:
        """Sort the free columns into those of ids, of numbers and of words."""
        ids, numbers, words = [], [], []
        for index, (heading, found) in enumerate(zip(self._headings, self._cells, strict=True)):
            is_taken = index in self._ranks["balance"] or index == self._date
            if not found or headings.is_for_notes(heading) or is_taken:
                continue
            # Only a unit that follows a number counts here, since "Guard 2" is a name.
            balances = cells.BalanceReader(currency, (it for it in found if str(it)[0].isdigit()))
            if any(cells.user_id_of(cell) or cells.is_rounded_id(cell) for cell in found):
                ids += [index] * (not headings.is_for_other_ids(heading))
            elif 2 * sum(map(balances.is_number, found)) >= len(found):
                numbers.append(index)
            else:
                words.append(index)
        return ids, numbers, words

    def _claiming(self, role: str) -> list[int]:
        ranks = self._ranks[role]
        return sorted(ranks, key=lambda index: (not self._cells[index], ranks[index]))

    def _unclaimed(self, columns: list[int]) -> list[int]:
        claimed = {index for ranks in self._ranks.values() for index in ranks}
        return [index for index in columns if index not in claimed][:_MOST_UNHEADED_OPTIONS]

    def _balance_options(self) -> Options:
        ranks = self._ranks["balance"]
        sure = [index for index in self._claiming("balance") if ranks[index] < headings.UNSURE]
        options = [[index] for index in sure]
        named = {headings.bare(self._headings[index]): index for index in sure}
        pocket = next((named[each] for each in _POCKETS if each in named), None)
        if pocket is not None and "bank" in named:
            banked = "".join(map(str, self._cells[named["bank"]]))  # it may be a bank's name
            is_best = sure[0] in (pocket, named["bank"]) and any(map(str.isdigit, banked))
            options.insert(0 if is_best else 1, [pocket, named["bank"]])
        unsure = [[index] for index in ranks if index not in sure]
        if sure and ranks[sure[0]] < 3:
            return options + unsure
        unsure += [[index] for index in self._unclaimed(self._numbers)]
        if not self._has_header and unsure:
            return unsure[::-1]  # a rank or a row number would come first
        return (options or [[]]) + unsure

    def _log_options(self) -> Options:
        """The balance's options in a log: a running balance is likeliest, and then changes."""
        usual = self._options["balance"]
        flows: dict[str | None, Options] = defaultdict(list)
        for index, flow in enumerate(self._flows):
            if flow and self._cells[index] and index != self._date:
                self._ranks["balance"].setdefault(index, headings.UNSURE)
                flows[flow].append([index])
        ranks = self._ranks["balance"]
        sure = [it for it in usual if it and ranks.get(it[0], headings.UNSURE) < headings.UNSURE]
        sums = [each for each in sure[:1] if len(each) > 1]
        running = sorted(flows["running"], key=lambda each: ranks[each[0]])
        unsaid = [each for each in sure if not self._flows[each[0]]]
        both_ways = [gain + loss for gain in flows["gain"][:1] for loss in flows["loss"][:1]]
        likeliest = sums + running + unsaid + flows["change"] + both_ways
        return likeliest + [it for it in usual if it not in likeliest and (it or not likeliest)]

    def _id_options(self) -> Options:
        headed = self._claiming("id")
        # Ids may begin far down a sheet, so an empty column may yet hold them.
        likely = [at for at in headed + self._claiming("player") if at in self._ids]
        likely += self._unclaimed(self._ids)
        likely += [at for at in headed if at not in self._ids and at not in self._numbers]
        if not likely:
            return [[]]
        return [[index] for index in likely + [at for at in headed if at not in likely]]

    def _character_options(self) -> Options:
        if headed := self._claiming("character"):
            options = [[index] for index in headed]
            # Beside ids, a bare "Name" may be the member's own.
            is_vague = self._ranks["character"][headed[0]] >= 2
            return options + [[at] for at in self._unclaimed(self._words) if is_vague]
        words = [[index] for index in self._unclaimed(self._words)]
        if self._has_header or not words or self._names_members():
            return [[], *words]
        return [*words, []]

    def _names_members(self) -> bool:
        """Whether each id has one name beside it, which is safest taken for the member's own."""
        if len(self._words) != 1 or not self._ids:
            return False
        ids = self._cells[self._ids[0]]
        return len(set(ids)) == len(ids) >= len(self._cells[self._words[0]])

    def _player_options(self) -> Options:
        if headed := self._claiming("player"):
            return [[index] for index in [at for at in headed if at not in self._ids] or headed]
        others = [[index] for index in self._claiming("character")[1:]]
        words = [[index] for index in self._unclaimed(self._words)]
        return [[], *others, *words] if self._has_header else [*words, []]

    def _label(self, index: int) -> str:
        heading, column = self._headings[index], f"column {_letters(index)}"
        shown = clip(heading, _LONGEST_SHOWN_HEADING)
        if not heading:
            return column
        return f"{shown} ({column})" if self._headings.count(heading) > 1 else shown

    def empty_grid(self, kind: Fact) -> tuple[Grid, list[int]]:
        """A grid to fill, and which of the sheet's columns go into it."""
        options = {role: found[:_MOST_OPTIONS] for role, found in self._options.items()}
        purses = list(self._ranks["purse"])[:1]
        offered = {at for found in options.values() for each in found for at in each}
        of_a_log = self._date, self._direction
        kept = sorted(offered.union(purses, (at for at in of_a_log if at is not None)))
        claims = self._ranks | {"id": {*self._ranks["id"], *self._ranks["player"]}}
        grid = Grid(
            kind=kind,
            headings=[self._label(index) for index in kept],
            every_heading=[
                self._label(index)
                for index, heading in enumerate(self._headings)
                if heading or self._cells[index]
            ],
            options={
                role: [[kept.index(index) for index in option] for option in found]
                for role, found in options.items()
            },
            rivals={
                role: [
                    kept.index(option[0])
                    for option in found
                    if len(option) == 1 and option[0] in claims[role]
                ]
                for role, found in options.items()
            },
            purse=kept.index(purses[0]) if purses else None,
            has_header=self._has_header,
            packed_lines=[],
            skipped=[],
            guesses=[],
            date=None if self._date is None else kept.index(self._date),
            direction=None if self._direction is None else kept.index(self._direction),
        )
        return grid, kept
