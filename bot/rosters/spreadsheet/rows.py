"""Reading a grid's lines as purses, with the columns that were chosen."""

from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal

from bot.errors import Refusal
from bot.facts import Fact
from bot.money import Currency
from bot.rosters.grid import DITTO, Cell, Grid, Line, Picks, Role
from bot.rosters.roster import Choice, Roster, Row, some
from bot.rosters.spreadsheet import cells, headings
from bot.rosters.spreadsheet.choosing import Chosen
from bot.rosters.spreadsheet.layout import TOTAL
from bot.text import LONGEST_NAME
from bot.text.names import name_key, player_key


@dataclass(frozen=True)
class _Owner:
    user_id: int | None
    player: str


def read(grid: Grid, picks: Picks, currency: Currency) -> Roster:
    chosen = Chosen(grid, picks)
    reader = _Reader(grid, chosen, picks, currency)
    roster = reader.roster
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
    is_settled = all(row.user_id for row in roster.rows) and not roster.merged
    if grid.has_header and is_settled and "player" not in picks:
        roles = roles[:3]
    roster.choices = chosen.choices(roles) + reader.choices()
    roster.guesses = [*grid.guesses, *chosen.guesses(roles), *reader.guesses()]
    roster.notes.append(chosen.describe())
    roster.skipped.sort(key=lambda each: int(each.place.split()[1].partition("–")[0]))
    return roster if roster.choices else replace(roster, grid=None)


class _Reader:
    def __init__(self, grid: Grid, chosen: Chosen, picks: Picks, currency: Currency) -> None:
        self.roster = Roster(
            grid.kind,
            skipped=list(grid.skipped),
            guessed_encoding=grid.guessed_encoding,
            picks=picks,
            grid=grid,
        )
        self._grid, self._picks, self._currency = grid, picks, currency
        self._id, self._character = chosen.column("id"), chosen.column("character")
        self._player = chosen.column("player")
        self._balances = {
            at: cells.Balances(currency, (line.cells[at] for line in grid.lines))
            for at in chosen.columns["balance"]
        }
        # A workbook that merges some of a column's cells has shown that the rest are blank.
        self._has_merges = {
            at: at is not None and any(line.cells[at] == DITTO for line in grid.lines)
            for at in (self._id, self._player)
        }
        self._places: dict[str, list[str]] = defaultdict(list)  # by what was noticed there
        self._unreadable: list[tuple[str, Fact]] = []

    def read(self) -> None:
        above: _Owner | None = None
        last = 0
        for line in self._grid.lines:
            above = self._read_line(line, above if line.number == last + 1 else None)
            last = line.number
        if self._unreadable:
            raise _all_at_once(self._unreadable)
        self._check_for_rounding()

    def _read_line(self, line: Line, above: _Owner | None) -> _Owner | None:
        """Add a line to the roster, and give its owner for the line beneath to inherit."""
        place, member = f"row {line.number}", _cell(line, self._id)
        if cells.is_rounded_id(member):
            raise cells.rounded_ids(place, member)
        name = cells.name_of(_cell(line, self._character))
        owner = self._named_owner(line)
        if owner.user_id is None:
            if reason := self._why_nobodys(line, name, owner.player):
                self.roster.skip(place, reason)
                return None
            if above and name and self._grid.purse is None:
                owner = self._inherited(line, owner, above)
        if owner.user_id is None and not name:
            name = owner.player.removeprefix("@")
            self._places["named after player"].append(place)
        if all(cells.has_no_value(line.cells[at]) for at in self._balances):
            row = Row(place, owner.user_id, name[:LONGEST_NAME] or None, 0, owner.player)
            self.roster.leave_unset(row, Fact("row_has_no_balance"))
        elif len(name) > LONGEST_NAME:
            self.roster.skip(place, Fact("row_name_too_long", most=LONGEST_NAME))
        else:
            try:
                balance = self._balance(line, place)
            except Refusal as refusal:
                self._unreadable.append((place, refusal.fact))
            else:
                purse_id = cells.name_of(_cell(line, self._grid.purse))
                self.roster.add(place, owner.user_id, name or None, balance, owner.player, purse_id)
        return owner

    def _named_owner(self, line: Line) -> _Owner:
        """The owner whom the line names. Sheets mix ids and usernames, whatever the heading."""
        member, player = _cell(line, self._id), _cell(line, self._player)
        user_id = cells.user_id_of(member) or cells.user_id_of(player)
        names = [cells.name_of(player)]
        if not user_id and not str(member).isdecimal():
            names.append(cells.name_of(member))
        for name in names:
            if not cells.has_no_value(name) and not cells.is_mistyped_id(name):
                return _Owner(user_id, name[:LONGEST_NAME])
        return _Owner(user_id, "")

    def _why_nobodys(self, line: Line, name: str, player: str) -> Fact | None:
        member = _cell(line, self._id)
        if all(self._is_heading(line.cells[at], at) for at in self._balances):
            return Fact("row_repeats_header")
        is_somebodys = cells.name_of(_cell(line, self._grid.purse)) or (
            name and player and not (TOTAL.search(player) or TOTAL.fullmatch(name))
        )
        if not is_somebodys and (line.is_labelled_total or TOTAL.search(f"{player} {name}")):
            return Fact("row_is_a_total")
        is_nameless = not name_key(name)
        if cells.is_mistyped_id(member) or (is_nameless and str(member).strip()):
            return Fact("row_has_a_bad_id", cell=member)
        by_player_alone = self._id is None and name_key(player)
        return Fact("row_has_no_id") if is_nameless and not by_player_alone else None

    def _is_heading(self, cell: Cell, column: int) -> bool:
        if self._balances[column].is_number(cell):
            return False
        return cell == self._grid.headings[column] or bool(headings.claim(cell, self._currency))

    def _inherited(self, line: Line, owner: _Owner, above: _Owner) -> _Owner:
        place, member = f"row {line.number}", _cell(line, self._id)
        if member not in ("", DITTO):
            return owner
        if above.user_id:
            is_same_player = player_key(owner.player) in ("", player_key(above.player))
            if is_same_player and (member == DITTO or not self._has_merges[self._id]):
                self._places["blank id"].append(place)
                if not self._picks.get("blank-ids"):
                    self.roster.merged.append(place)
                    return above
        elif above.player and (player := _cell(line, self._player)) in ("", DITTO):
            if player == DITTO:
                self._places["merged player"].append(place)
                return above
            if not self._has_merges[self._player]:
                self._places["blank player"].append(place)
                return above if self._picks.get("blank-players") else owner
        return owner

    def _balance(self, line: Line, place: str) -> Decimal:
        total = None
        for at, balances in self._balances.items():
            if not cells.has_no_value(cell := line.cells[at]):
                part = balances.read(cell, place)
                total = part if total is None else total + part
                if (mark := balances.doubtful_mark(cell)) and balances.point in ("", mark):
                    self._places["decimals" if balances.point else "thousands"].append(place)
        return total or Decimal(0)

    def _check_for_rounding(self) -> None:
        """Refuse if many ids end in zeros, as rounded ones do and real ones seldom do."""
        owned = [row for row in self.roster.rows if row.user_id]
        suspects = [row for row in owned if cells.looks_rounded(row.user_id or 0)]
        count, members = (len({row.user_id for row in rows}) for rows in (suspects, owned))
        if count > 1 and count >= members / 4:
            raise cells.rounded_ids(suspects[0].place, suspects[0].user_id)
        self._places["zeros"] = [row.place for row in suspects]

    def guesses(self) -> list[Fact]:
        kinds = {
            "merged player": "players_merged",
            "named after player": "named_after_players",
            "decimals": "mark_read_as_decimal_point",
            "thousands": "mark_read_as_thousands",
            "zeros": "id_ends_in_zeros",
        }
        places = self._places
        return [Fact(kind, places=some(places[key])) for key, kind in kinds.items() if places[key]]

    def choices(self) -> list[Choice]:
        found = []
        if self._places["blank id"]:
            options = [Fact("blank_ids_are_merged"), Fact("blank_ids_are_unclaimed")]
            found.append(Choice("blank-ids", options, self._picks.get("blank-ids", 0)))
        if self._places["blank player"]:
            options = [Fact("blank_players_are_nobody"), Fact("blank_players_are_merged")]
            found.append(Choice("blank-players", options, self._picks.get("blank-players", 0)))
        return found


def _cell(line: Line, column: int | None) -> Cell:
    return "" if column is None else line.cells[column]


def _all_at_once(unreadable: list[tuple[str, Fact]]) -> Refusal:
    """One refusal for all the bad balances, so that a GM can mend them in one go."""
    (_, first), *rest = unreadable
    if not rest:
        return Refusal(first.kind, **first.values)
    return Refusal("several_bad_balances", first=first, places=[place for place, _ in rest])
