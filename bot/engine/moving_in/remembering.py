"""Storing what an import has learnt of each row, and giving that up at its undo."""

from bot.engine.core.long_jobs import instalments
from bot.engine.core.long_jobs.instalments import InstalmentKind
from bot.engine.core.transaction import Transaction, User
from bot.engine.people.characters import store
from bot.engine.people.members import member_for, named
from bot.store.queries.people import members_by
from bot.store.records.claims import SHEET_ROWS, SheetRow
from bot.store.records.imports import IMPORTED_ROWS, RESPELLINGS, ImportedRow, Respelling
from bot.store.records.money import Entry
from bot.store.records.people import CHARACTERS, Character
from bot.text.names import player_key, search_key

_NO_IMPORT = 0  # as the maker of a character who was here before any row listed them


def _remember(
    transaction: Transaction, entry: Entry, rows: list[tuple[int, int, int | None, str]]
) -> None:
    user_ids = {user_id for _, _, user_id, _ in rows if user_id}
    members = {each.user_id: each.id for each in members_by(transaction, "user_id", user_ids)}
    for user_id in sorted(user_ids - members.keys()):
        members[user_id] = member_for(transaction, User(user_id, "")).id
    records = [
        ImportedRow(entry.server_id, number, entry.number, amount, members.get(user_id), name)
        for number, amount, user_id, name in rows
    ]
    IMPORTED_ROWS.add(transaction, *records)


def _rename(transaction: Transaction, character: Character, name: str) -> None:
    """Rename them, unless their member has another character of that name."""
    cast = CHARACTERS.where(transaction, member_id=character.member_id, retired=False)
    if name != character.name and named(cast, name) in (None, character):
        character.name, character.follows_member = name, False
        store(transaction, character)


def _list_as(transaction: Transaction, character: Character, name: str, player: str) -> None:
    """Make this the row with no id that means them."""
    row = SHEET_ROWS.get(transaction, character.id)
    if row is None:
        row = SheetRow(character.server_id, character.id, name, player, player_key(player))
        row.entry_number, row.claimed_by = _NO_IMPORT, character.member_id
    elif row.player != player:
        row.player, row.player_key, row.told = player, player_key(player), False
    row.name, row.search_key = name, search_key(name)
    SHEET_ROWS.put(transaction, row)


def _respell(
    transaction: Transaction, entry: Entry, rows: list[tuple[int, str, str | None, str]]
) -> None:
    for number, name, sheet_name, player in rows:
        character, row = CHARACTERS.one(transaction, number), SHEET_ROWS.get(transaction, number)
        listed_as = (row.name, row.player) if row else (None, "")
        RESPELLINGS.add(
            transaction,
            Respelling(entry.server_id, entry.number, number, character.name, name, *listed_as),
        )
        _rename(transaction, character, name)
        if sheet_name:
            _list_as(transaction, character, sheet_name, player)


def _spell_as_before(
    transaction: Transaction, _entry: Entry, character_ids: list[int], undone: int
) -> None:
    for number in character_ids:
        was = RESPELLINGS.one(transaction, undone, number)
        character, row = CHARACTERS.one(transaction, number), SHEET_ROWS.get(transaction, number)
        if character.name == was.new_name and not character.retired:
            _rename(transaction, character, was.old_name)
        if row and was.sheet_name:
            _list_as(transaction, character, was.sheet_name, was.sheet_player)
        elif row:
            SHEET_ROWS.delete(transaction, character_id=number)
        RESPELLINGS.delete(transaction, entry_number=undone, character_id=number)


REMEMBER = InstalmentKind("remember_rows", 1000, _remember)
RESPELL = InstalmentKind("respell", 50, _respell)
SPELL_AS_BEFORE = InstalmentKind("spell_as_before", 50, _spell_as_before)


def undo(transaction: Transaction, entry: Entry, undone: Entry) -> None:
    """Put back the spellings that an import changed. Its amounts stop counting by themselves."""
    respelt = RESPELLINGS.where(transaction, entry_number=undone.number)
    character_ids = [each.character_id for each in respelt]
    instalments.write(transaction, SPELL_AS_BEFORE, entry, character_ids, undone.number)
