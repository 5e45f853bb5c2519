"""The columns that are read: what a GM picked, else the likeliest, and what to say of that."""

from bot.errors import Refusal
from bot.facts import Fact
from bot.rosters.grid import Grid, Picks, Role
from bot.rosters.roster import Choice, first_few

_SOURCES: dict[Role, str] = {
    "id": "members_column",
    "character": "characters_column",
    "player": "players_column",
    "balance": "balances_column",
}
_MOST_HEADINGS_SHOWN = 4


class ChosenColumns:
    def __init__(self, grid: Grid, picks: Picks) -> None:
        self._grid, self._picks = grid, picks
        self.columns: dict[Role, list[int]] = {
            role: options[picks.get(role, 0)] for role, options in grid.options.items()
        }
        if self.columns["player"] and self.columns["character"] == self.columns["player"]:
            # One column cannot be both, so the later pick keeps it.
            later = [topic for topic in picks if topic in ("character", "player")][-1:]
            loser: Role = "character" if later == ["player"] else "player"
            others = (each for each in grid.options[loser] if each != self.columns[loser])
            self.columns[loser] = next(others, [])

    def column(self, role: Role) -> int | None:
        return next(iter(self.columns[role]), None)

    def _source(self, role: Role, columns: list[int], *, in_menu: bool = False) -> Fact:
        """Say which columns a role is read from, in a sentence or as an option in a menu."""
        names = [self._grid.headings[index] for index in columns]
        if not names:
            return Fact("no_column_for", what=Fact(_SOURCES[role]))
        kind = "option_read_from" if in_menu else "read_from"
        return Fact(kind, what=Fact(_SOURCES[role]), headings=names)

    def choices(self, roles: list[Role]) -> list[Choice]:
        found = []
        for role in roles:
            options, chosen = self._grid.options[role], self.columns[role]
            if len(options) > 1 and chosen in options:
                labels = [self._source(role, each, in_menu=True) for each in options]
                found.append(Choice(role, labels, options.index(chosen)))
        return found

    def guesses(self, roles: list[Role]) -> list[Fact]:
        grid, found = self._grid, []
        for role in roles:
            chosen, rivals = self.columns[role], grid.rivals[role]
            if role in self._picks or not chosen or not grid.has_header:
                continue
            source = self._source(role, chosen)
            if others := [grid.headings[index] for index in rivals if index not in chosen]:
                found.append(Fact("one_column_of_several", source=source, others=others[:3]))
            elif len(chosen) > 1:
                found.append(Fact("columns_added_up", headings=source.values["headings"]))
            elif not rivals:
                found.append(Fact("column_by_contents", source=source))
        return found

    def describe(self, *, is_log: bool) -> Fact:
        """Say which columns are read, and which are ignored."""
        grid, used = self._grid, {self._grid.purse, self._grid.date if is_log else None}
        sources = []
        for role in _SOURCES:
            if (chosen := self.columns[role]) and not used.issuperset(chosen):
                sources.append(self._source(role, chosen))
                used.update(chosen)
        read = {name for index, name in enumerate(grid.headings) if index in used}
        if ignored := [name for name in grid.every_heading if name not in read]:
            return Fact("columns_read_and_ignored", columns=sources, ignored=_first(ignored))
        return Fact("columns_read", columns=sources)

    def check(self) -> None:
        seen = _first(self._grid.every_heading, 2 * _MOST_HEADINGS_SHOWN)
        if not self.columns["balance"]:
            raise Refusal("no_balance_column", seen=seen)
        if not any(self.columns[role] for role in ("id", "character", "player")):
            raise Refusal("no_owner_column", seen=seen)


def _first(headings: list[str], most: int = _MOST_HEADINGS_SHOWN) -> list[str | Fact]:
    return first_few([Fact("a_heading", heading=heading) for heading in headings], most)
