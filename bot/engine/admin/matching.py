"""Finding the character whom each row of a roster means."""

from collections import defaultdict
from dataclasses import dataclass, field

from bot.engine.economy.purses import Purse
from bot.engine.people.characters import MOST_CHARACTERS
from bot.engine.people.members import Newcomers, named, pick, player_keys
from bot.engine.people.unclaimed import row_mark
from bot.engine.transaction import Transaction, User
from bot.errors import Refusal
from bot.facts import Fact
from bot.names import name_key, player_key
from bot.rosters.export import character_in, purse_id
from bot.rosters.roster import Row, Skipped
from bot.store.queries.people import characters_by, members_by, sheet_rows_by
from bot.store.records import Character, Member, SheetRow
from bot.store.rows import FORGOTTEN, FORMER_OWNERS


@dataclass(frozen=True)
class Change:
    row: Row
    name: str
    before: int | None  # None for a character that the import makes
    holder_id: int | None  # the user who has them afterwards; None while they are unclaimed
    is_handed_over: bool  # unclaimed until now, and the row has gained an id
    character_id: int = field(repr=False)

    @property
    def changes_anything(self) -> bool:
        return self.before != self.row.amount or self.is_handed_over


def forgotten_rows(transaction: Transaction, rows: list[Row]) -> set[Row]:
    """Those with no id that are known to be a forgotten member's."""
    marks = {each.fingerprint for each in FORGOTTEN.where(transaction)}

    def is_marked(row: Row) -> bool:
        keys = player_keys(transaction, row.member_name)
        own = [row_mark(transaction, key, row.character or "") for key in keys]
        return not marks.isdisjoint(keys + own)

    return {row for row in rows if marks and row.user_id is None and is_marked(row)}


def _sheet_rows(transaction: Transaction, rows: list[Row]) -> list[SheetRow]:
    """Those that these rows could mean, since a large import comes here for each batch."""
    players = {row.member_name for row in rows}
    keys = {key for player in players for key in player_keys(transaction, player)}
    exported = {character_in(transaction.server_id, row.purse_id) for row in rows} - {None}
    named_alike = sheet_rows_by(transaction, "player_key", keys)
    return named_alike + sheet_rows_by(transaction, "character_id", exported)


class _Finder:
    """Reads all that it needs at once. Characters who do not exist are added to `newcomers`."""

    def __init__(self, transaction: Transaction, rows: list[Row], newcomers: Newcomers) -> None:
        self._transaction, self._newcomers = transaction, newcomers
        listed = members_by(transaction, "user_id", {row.user_id for row in rows if row.user_id})
        self._members = {member.user_id: member for member in listed}
        sheet_rows, former = _sheet_rows(transaction, rows), FORMER_OWNERS.where(transaction)
        theirs = characters_by(transaction, "member_id", [member.id for member in listed])
        elsewhere = {each.character_id for each in sheet_rows} | {
            each.character_id for each in former
        }
        known = {each.id: each for each in theirs + characters_by(transaction, "id", elsewhere)}
        holders = members_by(transaction, "id", {known[number].member_id for number in elsewhere})
        self.users = {member.id: member.user_id for member in listed + holders}
        self.balances = dict(zip(known, transaction.purses(list(known)), strict=True))
        self.casts: dict[int, list[Character]] = defaultdict(list)
        self._arriving: dict[int | None, set[int]] = defaultdict(set)
        # Keyed by member, and by a purse's id or the key of a name.
        self._held: dict[tuple[int, str], list[Character]] = defaultdict(list)
        for each in theirs:
            if not each.retired:
                self._hold(each)
        self._given = {
            (each.member_id, key): known[each.character_id]
            for each in former
            for key in (self._purse_id(each.character_id), name_key(each.name))
        }
        self._by_sheet = {
            (each.player_key, name_key(each.name)): known[each.character_id] for each in sheet_rows
        }
        self._by_purse = {
            self._purse_id(each.character_id): known[each.character_id] for each in sheet_rows
        }

    def _purse_id(self, character_id: int) -> str:
        return purse_id(self._transaction.server_id, character_id)

    def _hold(self, character: Character) -> Character:
        self.casts[character.member_id].append(character)
        for key in (self._purse_id(character.id), name_key(character.name)):
            self._held[character.member_id, key].append(character)
        return character

    def character_for(self, row: Row) -> Character | None:
        """None if their member has no room."""
        on_sheet = self._on_sheet(row)
        if row.user_id is None:
            return on_sheet or self._new_unclaimed(row)
        member = self._members.get(row.user_id)
        is_unclaimed = bool(
            on_sheet and on_sheet.id in self.balances and self.users[on_sheet.member_id] is None
        )
        # With the player's name too, the row is surely the sheet's, and no namesake of theirs.
        is_sure = is_unclaimed and row.member_name
        if member and not is_sure and (found := self._of_member(row, member, on_sheet)):
            return found
        held = len(self.casts[member.id]) if member else 0
        if held + len(self._arriving[row.user_id]) >= MOST_CHARACTERS:
            return None
        if on_sheet and is_unclaimed:
            self._arriving[row.user_id].add(on_sheet.id)
            return on_sheet
        if member and member.active_character_id and row.character:
            return self._hold(self._newcomers.add_character(member.id, row.character))
        guest = self._newcomers.add_guest(User(row.user_id, row.member_name), member, row.character)
        self._members[row.user_id], self.users[guest.member.id] = guest.member, row.user_id
        return self._hold(guest.character)

    def _on_sheet(self, row: Row) -> Character | None:
        if not self._by_sheet or row.character is None:
            return None
        name, keys = name_key(row.character), player_keys(self._transaction, row.member_name)
        by_name = (self._by_sheet.get((key, name)) for key in keys)
        return self._by_purse.get(row.purse_id) or next(filter(None, by_name), None)

    def _new_unclaimed(self, row: Row) -> Character:
        assert row.character
        character = self._newcomers.add_unclaimed(row.character, row.member_name)
        self._by_sheet[player_key(row.member_name), name_key(row.character)] = character
        return character

    def _of_member(self, row: Row, member: Member, on_sheet: Character | None) -> Character | None:
        if member.active_character_id is None:
            return None
        if exported := self._held.get((member.id, row.purse_id)):
            return exported[0]
        if given := self._given.get((member.id, row.purse_id)):
            return given
        if row.character is None:
            return pick(member, self.casts[member.id], None)
        if on_sheet and on_sheet.member_id == member.id and not on_sheet.retired:
            return on_sheet
        key = member.id, name_key(row.character)
        return named(self._held.get(key, []), row.character) or self._given.get(key)


def match_up(
    transaction: Transaction, rows: list[Row], newcomers: Newcomers
) -> tuple[list[Change], list[Skipped], list[Purse]]:
    """The changes, the rows that make none, and the funded characters that no row names."""
    finder = _Finder(transaction, rows, newcomers)
    wanted: dict[int, Change] = {}
    skipped = []
    for row in rows:
        if row.character and not name_key(row.character):
            row = row._replace(character=None)
        if row.user_id is None and row.character is None:
            skipped.append(Skipped(row.place, Fact("row_names_nobody")))
        elif (character := finder.character_for(row)) is None:
            skipped.append(Skipped(row.place, Fact("row_has_no_room", most=MOST_CHARACTERS)))
        elif character.retired:
            skipped.append(Skipped(row.place, Fact("row_has_retired")))
        elif character.id not in wanted:
            holder_id = finder.users.get(character.member_id)
            wanted[character.id] = Change(
                row=row,
                name=character.name,
                before=finder.balances.get(character.id),
                holder_id=holder_id or row.user_id,
                is_handed_over=holder_id is None and row.user_id is not None,
                character_id=character.id,
            )
        elif (first := wanted[character.id].row).amount == row.amount:
            skipped.append(Skipped(row.place, Fact("row_repeats_another", place=first.place)))
        else:
            raise Refusal(
                "two_amounts",
                first=first.place.capitalize(),
                name=character.name,
                first_amount=first.amount,
                second=row.place,
                second_amount=row.amount,
            )
    left_alone = [
        Purse(character.name, finder.balances[character.id])
        for cast in finder.casts.values()
        for character in cast
        if character.id not in wanted and finder.balances.get(character.id)
    ]
    return list(wanted.values()), skipped, left_alone
