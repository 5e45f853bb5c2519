"""Whose each line of a grid is, and which lines are nobody's."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from bot.facts import Fact
from bot.money import Currency
from bot.rosters.grid import DITTO, Cell, Grid, Line, Picks, Skipped
from bot.rosters.roster import Choice, first_few
from bot.rosters.spreadsheet import cells, headings, totals
from bot.rosters.spreadsheet.choosing import ChosenColumns
from bot.text import LONGEST_NAME
from bot.text.names import name_key, player_key

_AS_ABOVE, _UNCLAIMED = range(2)
_NOBODY_IN_PARTICULAR = ("", "?", "??", "???", "tbd", "tba", "unknown", "unclaimed", "npc")


@dataclass(frozen=True, slots=True)
class Owner:
    user_id: int | None
    player: str

    @property
    def key(self) -> Hashable:
        return self.user_id or player_key(self.player)


@dataclass(frozen=True, slots=True)
class OwnedLine:
    packed_line: str  # the grid's own, since a large roster's lines would not fit in memory
    number: int
    name: str
    owner: Owner

    @property
    def line(self) -> Line:
        return Line.unpacked(self.packed_line)

    @property
    def purse(self) -> Hashable:
        return self.owner.key, name_key(self.name)


class Owners:
    """Gives each line its owner, and notes wherever that was a guess."""

    def __init__(self, grid: Grid, chosen: ChosenColumns, picks: Picks, currency: Currency) -> None:
        self._grid, self._picks, self._currency = grid, picks, currency
        self._id, self._character = chosen.column("id"), chosen.column("character")
        self._player, self._amounts = chosen.column("player"), chosen.columns["balance"]
        self._is_number = cells.BalanceReader(currency).is_number
        self._places: dict[str, list[str]] = defaultdict(list)  # by what was noticed there
        self._ids_by_player: dict[str, int | None] = {}  # None for a player beside several
        # A workbook that merges some of a column's cells has shown that the rest are blank.
        self._merged_columns: set[int | None] = set()
        for line in grid.lines:
            self._merged_columns.update(at for at, cell in enumerate(line.cells) if cell == DITTO)
            if (owner := self._named_owner(line)).user_id:
                key = player_key(owner.player)
                if self._ids_by_player.setdefault(key, owner.user_id) != owner.user_id:
                    self._ids_by_player[key] = None

    @property
    def given_to_the_member_above(self) -> list[str]:
        return self._places["member above"]

    @property
    def has_implied_ids(self) -> bool:
        return bool(self._places["member above"] or self._places["ids_by_player"])

    def rows(self) -> Iterator[OwnedLine | Skipped]:
        above: OwnedLine | None = None
        for packed in self._grid.packed_lines:
            row = self._row(packed, above)
            above = row if isinstance(row, OwnedLine) else None
            yield row

    def _row(self, packed: str, above: OwnedLine | None) -> OwnedLine | Skipped:
        line = Line.unpacked(packed)
        above = above if above and line.number == above.number + 1 else None
        if cells.is_rounded_id(member := line.cell(self._id)):
            raise cells.rounded_ids(line.place, member)
        written = line.cell(self._character)
        name = above.name if above and written == DITTO else cells.name_of(written)
        owner = self._named_owner(line)
        if self._is_a_total(line, name, owner):
            return Skipped(line.place, Fact("row_is_a_total"))
        if owner.user_id is None:
            if reason := self._why_nobodys(line, name, owner.player):
                return Skipped(line.place, reason)
            if name and self._grid.purse is None:
                owner = self._implied(line, owner, above.owner if above else None)
        if owner.user_id is None and not name:
            name = re.sub("^@(?=.)|(?<=.)#0$", "", owner.player)
            self._places["named_after_players"].append(line.place)
        return OwnedLine(packed, line.number, name, owner)

    def _named_owner(self, line: Line) -> Owner:
        """The owner whom the line names. Sheets mix ids and usernames, whatever the heading."""
        member, player = line.cell(self._id), line.cell(self._player)
        user_id = cells.user_id_of(member) or cells.user_id_of(player)
        names = [cells.name_of(player)]
        if not user_id and not str(member).isdecimal():
            names.append(cells.name_of(member))
        for name in names:
            if not cells.has_no_value(name) and not cells.is_mistyped_id(name):
                return Owner(user_id, name[:LONGEST_NAME])
        return Owner(user_id, "")

    def _is_a_total(self, line: Line, name: str, owner: Owner) -> bool:
        if cells.name_of(line.cell(self._grid.purse)):
            return False
        if totals.is_a_total(name):
            return True
        if owner.user_id:
            return False
        label = owner.player if name and owner.player else f"{owner.player} {name}"
        return line.is_labelled_total or totals.may_be_a_total(label)

    def _why_nobodys(self, line: Line, name: str, player: str) -> Fact | None:
        member = line.cell(self._id)
        if all(self._is_heading(line.cells[at], at) for at in self._amounts):
            return Fact("row_repeats_header")
        is_nameless = not name_key(name)
        if cells.is_mistyped_id(member) or (is_nameless and str(member).strip()):
            return Fact("row_has_a_bad_id", cell=member)
        by_player_alone = self._id is None and name_key(player)
        return Fact("row_has_no_id") if is_nameless and not by_player_alone else None

    def _is_heading(self, cell: Cell, column: int) -> bool:
        if self._is_number(cell):
            return False
        is_an_amount = re.search(r"\d|^-|-$", str(cell))  # "120 gold" would pass for a heading
        is_claimed = not is_an_amount and headings.claim(cell, self._currency)
        return cell == self._grid.headings[column] or bool(is_claimed)

    def _implied(self, line: Line, owner: Owner, above: Owner | None) -> Owner:
        """The owner of a line with no id: nobody, unless the sheet or the GM says otherwise."""
        key = player_key(owner.player)
        if key not in _NOBODY_IN_PARTICULAR and (user_id := self._ids_by_player.get(key)):
            self._places["ids_by_player"].append(line.place)
            return replace(owner, user_id=user_id)
        member, player = line.cell(self._id), line.cell(self._player)
        if not above or member not in ("", DITTO) or key not in ("", player_key(above.player)):
            return owner
        is_merged = DITTO in (member, player)
        if above.user_id:
            if not is_merged and self._id not in self._merged_columns:
                self._places["blank id"].append(line.place)
                is_merged = self._picks.get("blank-ids") == _AS_ABOVE
            if is_merged:
                self._places["member above"].append(line.place)
        elif not above.player or key:
            return owner
        elif is_merged:
            self._places["players_merged"].append(line.place)
        elif self._player not in self._merged_columns:
            self._places["blank player"].append(line.place)
            is_merged = bool(self._picks.get("blank-players"))
        return above if is_merged else owner

    def guesses(self) -> list[Fact]:
        kinds = ("ids_by_player", "players_merged", "named_after_players")
        return [
            Fact(kind, places=first_few(self._places[kind])) for kind in kinds if self._places[kind]
        ]

    def choices(self) -> list[Choice]:
        found = []
        if self._places["blank id"]:
            options = [Fact("blank_ids_are_merged"), Fact("blank_ids_are_unclaimed")]
            found.append(Choice("blank-ids", options, self._picks.get("blank-ids", _UNCLAIMED)))
        if self._places["blank player"]:
            options = [Fact("blank_players_are_nobody"), Fact("blank_players_are_merged")]
            found.append(Choice("blank-players", options, self._picks.get("blank-players", 0)))
        return found
