"""Finding the character whom each row of a roster means."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from bot.engine.core.transaction import Transaction, User
from bot.engine.moving_in.changes import Answers, Change
from bot.engine.people.characters import MOST_CHARACTERS
from bot.engine.people.members import Newcomers, named, pick, player_keys
from bot.engine.people.unclaimed import row_mark
from bot.errors import Refusal
from bot.facts import Fact
from bot.rosters.export import character_in, purse_id
from bot.rosters.grid import Skipped
from bot.rosters.roster import Row
from bot.store.queries.imports import ever_listed_under, remembered, with_used_purses
from bot.store.queries.people import characters_by, members_by, sheet_rows_after, sheet_rows_by
from bot.store.records.claims import FORMER_OWNERS
from bot.store.records.people import Character, Member
from bot.text.names import name_key, player_key

ROWS_PER_BATCH = 500


def forgotten_rows(transaction: Transaction, rows: Iterable[Row], marks: set[str]) -> set[Row]:
    """The rows with no id that have the fingerprint of a forgotten member among `marks`."""

    def is_marked(row: Row) -> bool:
        keys = player_keys(transaction, row.member_name)
        own = [row_mark(transaction, key, row.character or "") for key in keys]
        return not marks.isdisjoint(keys + own)

    return {row for row in rows if row.user_id is None and is_marked(row)}


def owner_key(row: Row) -> Hashable:
    """A key shared by rows that could mean one new character, or fill one member's room."""
    return row.user_id or (player_key(row.member_name), name_key(row.character or ""))


def to_remember(row: Row) -> tuple[int, int | None, str]:
    """What the next import is to know of a row: its amount, its id, and the name beside that."""
    return row.amount, row.user_id, (row.character or "") if row.user_id else ""


def in_batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Split rows into batches that can be matched separately, to save memory."""
    by_owner = defaultdict(list)
    for row in rows:
        by_owner[owner_key(row)].append(row)
    batch: list[Row] = []
    for theirs in by_owner.values():
        batch += theirs
        if len(batch) >= ROWS_PER_BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


class EarlierSheets:
    """The characters whom rosters made by name. Kept between batches, since names have no index."""

    def __init__(self) -> None:
        self._ids: dict[tuple[str, str], int] = {}
        self._newest = 0

    def catch_up(self, transaction: Transaction) -> None:
        for character_id, name, key, name_now in sheet_rows_after(transaction, self._newest):
            self._ids[key, name_key(name)] = self._newest = character_id
            if name_now != name:  # the sheet may have followed the renaming
                self._ids.setdefault((key, name_key(name_now)), character_id)

    def character_id(self, transaction: Transaction, row: Row) -> int | None:
        if not self._ids or row.character is None:
            return None
        name, keys = name_key(row.character), player_keys(transaction, row.member_name)
        return next(filter(None, (self._ids.get((key, name)) for key in keys)), None)


def _on_sheets(transaction: Transaction, rows: list[Row], sheets: EarlierSheets) -> dict[Row, int]:
    """The character whom an earlier sheet made for each row: by an export's id, else by name."""
    exported = {row: character_in(transaction.server_id, row.purse_id) for row in rows}
    made = sheet_rows_by(transaction, "character_id", {*exported.values()} - {None})
    made_ids = {each.character_id for each in made}
    found = {
        row: exported[row] if exported[row] in made_ids else sheets.character_id(transaction, row)
        for row in rows
    }
    return {row: number for row, number in found.items() if number and row.character}


class CharacterFinder:
    """Finds the characters for one batch of rows, adding any who are missing to `newcomers`."""

    def __init__(
        self, transaction: Transaction, rows: list[Row], sheets: EarlierSheets, answers: Answers
    ) -> None:
        self._transaction, self.newcomers = transaction, Newcomers(transaction)
        self._answers = answers
        listed = members_by(transaction, "user_id", {row.user_id for row in rows if row.user_id})
        self._members = {member.user_id: member for member in listed}
        on_sheets = _on_sheets(transaction, rows, sheets)
        chosen = {row: number for row in rows if (number := answers.characters.get(row.place))}
        former = FORMER_OWNERS.where(transaction)
        member_ids = [member.id for member in listed]
        theirs = characters_by(transaction, "member_id", member_ids)
        # Those whom a row may mean, though its member does not hold them.
        others = {*on_sheets.values(), *chosen.values(), *(each.character_id for each in former)}
        others |= ever_listed_under(transaction, member_ids) - {each.id for each in theirs}
        known = {each.id: each for each in theirs + characters_by(transaction, "id", others)}
        holders = members_by(transaction, "id", {known[number].member_id for number in others})
        self._users = {member.id: member.user_id for member in listed + holders}
        self._balances = dict(zip(known, transaction.purses(list(known)), strict=True))
        self._used = with_used_purses(transaction, known)
        self._remembered = remembered(transaction, known)
        self._last_listed = {
            (each.user_id, name_key(each.name)): known[each.character_id]
            for each in sorted(self._remembered.values())
            if each.user_id
        }
        self._chosen = {row: known[number] for row, number in chosen.items()}
        self._sheet_names = {
            each.character_id: each.name
            for each in sheet_rows_by(transaction, "character_id", chosen.values())
        }
        self._casts: dict[int, list[Character]] = defaultdict(list)
        self._arriving: dict[int | None, set[int]] = defaultdict(set)
        self._in_play = {each.id: each for each in theirs if not each.retired}
        # Keyed by member, and by the key of a name.
        self._held: dict[tuple[int, str], list[Character]] = defaultdict(list)
        for each in self._in_play.values():
            self._hold(each)
        self._retired = {
            (each.member_id, name_key(each.name)): each
            for each in theirs
            if each.retired and not each.follows_member
        }
        self._given = {
            (each.member_id, key): known[each.character_id]
            for each in former
            for key in (self._purse_id(each.character_id), name_key(each.name))
        }
        self._on_sheets = {row: known[number] for row, number in on_sheets.items()}
        self._new_unclaimed: dict[Hashable, Character] = {}

    def _purse_id(self, character_id: int) -> str:
        return purse_id(self._transaction.server_id, character_id)

    def _hold(self, character: Character) -> Character:
        self._casts[character.member_id].append(character)
        self._held[character.member_id, name_key(character.name)].append(character)
        return character

    def change_for(self, row: Row) -> Change | Skipped:
        if row.character and not name_key(row.character):
            row = row._replace(character=None)
        if row.user_id is None and row.character is None:
            return Skipped(row.place, Fact("row_names_nobody"))
        if (character := self._character_for(row)) is None:
            return Skipped(row.place, Fact("row_has_no_room", most=MOST_CHARACTERS))
        if character.retired:
            return Skipped(row.place, Fact("row_has_retired"))
        holder_id, before = self._users.get(character.member_id), self._balances.get(character.id)
        # A character who takes a retired one's row takes its amount too, or it would be paid twice.
        own = self._remembered.get(character.id)
        last = own or self._remembered.get((self._listed_before(row) or character).id)
        earlier = last.amount if last and not row.purse_id else None
        is_as_remembered = own and (own.amount, own.user_id, own.name) == to_remember(row)
        is_chosen = row in self._chosen
        return Change(
            row=row,
            name=self._new_name(row, character) if is_chosen else character.name,
            old_name=character.name if is_chosen else None,
            before=before,
            earlier=earlier,
            result=self._answers.result(row, before, earlier, character.id in self._used),
            holder_id=holder_id or row.user_id,
            is_handed_over=holder_id is None and row.user_id is not None,
            is_to_remember=not row.purse_id and not is_as_remembered,
            character_id=character.id,
        )

    def _new_name(self, row: Row, character: Character) -> str:
        """The row's spelling, unless their member has renamed them since a sheet named them."""
        last = self._remembered.get(character.id)
        imported_as = (last and last.name) or self._sheet_names.get(character.id)
        is_renamed = imported_as and name_key(imported_as) != name_key(character.name)
        is_alike = name_key(row.character or "") == name_key(character.name)
        return character.name if is_renamed or is_alike else row.character or character.name

    def _listed_before(self, row: Row) -> Character | None:
        """Whom a row with this id and name meant at the last import."""
        if row.user_id is None or (member := self._members.get(row.user_id)) is None:
            return None
        on_sheet = self._on_sheets.get(row)
        theirs = on_sheet if on_sheet and on_sheet.member_id == member.id else None
        return self._last_listed.get((row.user_id, name_key(row.character or "")), theirs)

    def _character_for(self, row: Row) -> Character | None:
        """Find or make the row's character. None if their member has no room."""
        on_sheet = self._chosen.get(row) or self._on_sheets.get(row)
        if row.user_id is None:
            return on_sheet or self._unclaimed(row)
        member = self._members.get(row.user_id)
        is_unclaimed = on_sheet is not None and self._users[on_sheet.member_id] is None
        if row in self._chosen and not is_unclaimed:
            return on_sheet
        # With the player's name too, the row is surely the sheet's, and no namesake of theirs.
        is_sure = is_unclaimed and (row.member_name or row in self._chosen)
        if member and not is_sure and (found := self._of_member(row, member)):
            return found
        held = len(self._casts[member.id]) if member else 0
        if held + len(self._arriving.get(row.user_id, ())) >= MOST_CHARACTERS:
            return None
        if on_sheet and is_unclaimed:
            self._arriving[row.user_id].add(on_sheet.id)
            return on_sheet
        if member and member.active_character_id and row.character:
            return self._hold(self.newcomers.add_character(member, row.character))
        guest = self.newcomers.add_guest(User(row.user_id, row.member_name), member, row.character)
        self._members[row.user_id], self._users[guest.member.id] = guest.member, row.user_id
        return self._hold(guest.character)

    def _unclaimed(self, row: Row) -> Character:
        assert row.character
        if (key := owner_key(row)) not in self._new_unclaimed:
            self._new_unclaimed[key] = self.newcomers.add_unclaimed(row.character, row.member_name)
        return self._new_unclaimed[key]

    def _of_member(self, row: Row, member: Member) -> Character | None:
        exported = self._in_play.get(character_in(self._transaction.server_id, row.purse_id) or 0)
        if exported and exported.member_id == member.id:
            return exported
        if given := self._given.get((member.id, row.purse_id)):
            return given
        before = self._listed_before(row)
        if member.active_character_id is None or (before and not before.retired):
            return before
        if row.character is None:
            return pick(member, self._casts[member.id], None)
        key = member.id, name_key(row.character)
        in_play = named(self._held.get(key, []), row.character)
        return in_play or before or self._given.get(key) or self._retired.get(key)


def _is_a_copy(row: Row, first: Row) -> bool:
    """Whether it is a row of an export, copied to add a character."""
    is_renamed = name_key(row.character or "") != name_key(first.character or "")
    return bool(row.purse_id) and row.purse_id == first.purse_id and is_renamed


def _purse(change: Change) -> Hashable:
    """A key for the purse. Until they are made, characters in two batches can share an id."""
    is_new = change.before is None
    return (owner_key(change.row), change.character_id) if is_new else change.character_id


def match_up(
    transaction: Transaction, rows: list[Row], sheets: EarlierSheets, answers: Answers
) -> tuple[list[Change], list[Skipped]]:
    """What each row comes to, and the rows that are skipped."""
    found: dict[Row, Change | Skipped] = {}
    for batch in in_batches(rows):
        finder = CharacterFinder(transaction, batch, sheets, answers)
        found |= {row: finder.change_for(row) for row in batch}
    wanted: dict[Hashable, Change] = {}
    skipped = []
    for row in rows:
        if isinstance(change := found[row], Skipped):
            skipped.append(change)
        elif (purse := _purse(change)) not in wanted:
            wanted[purse] = change
        elif _is_a_copy(row, first := wanted[purse].row):
            raise Refusal("purse_id_copied", first=first.place.capitalize(), second=row.place)
        elif first.amount == row.amount:
            skipped.append(Skipped(row.place, Fact("row_repeats_another", place=first.place)))
        else:
            raise Refusal(
                "two_amounts_by_name" if first.character and row.character else "two_amounts",
                first=first.place.capitalize(),
                name=change.name,
                first_amount=first.amount,
                second=row.place,
                second_amount=row.amount,
            )
    return list(wanted.values()), skipped
