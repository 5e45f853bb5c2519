"""Queries for comparing a roster with the imports before it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import sqlalchemy as sql

from bot.store import ledger
from bot.store.prepared import Lookup
from bot.store.records.claims import sheet_rows
from bot.store.records.imports import imported_rows
from bot.store.records.money import accounts, entries, has_statement, transfers
from bot.store.records.people import characters, members
from bot.store.rows import joins
from bot.store.scope import Scope

# An undo of anything but an import follows a transfer for some other reason.
_MOVING_IN = ("start", "advance", "import", "undo")


class Remembered(NamedTuple):
    entry_number: int
    character_id: int
    amount: int
    user_id: int | None
    name: str


class Known(NamedTuple):
    character_id: int
    name: str
    retired: bool
    user_id: int | None
    # These are None unless a row with no id has listed them.
    sheet_name: str | None
    player: str | None
    player_key: str | None


def _is_moved(side: str) -> sql.Exists:
    is_other = [transfers.c.reason != sql.literal_column(f"'{each}'") for each in _MOVING_IN]
    return sql.exists().where(
        joins(transfers.c[side], accounts.c.name), has_statement(side), *is_other
    )


_ROW = imported_rows.c
_REMEMBERED = Lookup(
    sql.select(_ROW.entry_number, _ROW.character_id, _ROW.amount, members.c.user_id, _ROW.name)
    .join_from(imported_rows, entries, joins(_ROW.entry_number, entries.c.number))
    .outerjoin(members, joins(_ROW.member_id, members.c.id))
    .where(entries.c.undone_by.is_(None)),
    _ROW.character_id,
)
_LISTED = Lookup(sql.select(_ROW.character_id), _ROW.member_id)
_USED = Lookup(
    sql.select(accounts.c.owner_id).where(_is_moved("source") | _is_moved("target")),
    accounts.c.name,
)


def remembered(scope: Scope, character_ids: Collection[int]) -> dict[int, Remembered]:
    """The last row that was imported for each of these characters, if any."""
    rows = _REMEMBERED.rows(scope.connection, scope.server_id, list(character_ids))
    return {each.character_id: each for each in sorted(map(Remembered._make, rows))}


def ever_listed_under(scope: Scope, member_ids: Collection[int]) -> set[int]:
    """The characters whose rows have had the id of one of these members."""
    return {row[0] for row in _LISTED.rows(scope.connection, scope.server_id, list(member_ids))}


def with_used_purses(scope: Scope, character_ids: Collection[int]) -> set[int]:
    """Those whose purse has been moved by anything but a starting purse and imports."""
    purses = [*map(ledger.purse, character_ids)]
    return {row[0] for row in _USED.rows(scope.connection, scope.server_id, purses)}


def known_characters(scope: Scope) -> Iterable[Known]:
    """Every character who is in play, claimed or not, or whom a member retired. Oldest first."""
    own = characters.c.id, characters.c.name, characters.c.retired
    on_sheet = sheet_rows.c.name, sheet_rows.c.player, sheet_rows.c.player_key
    query = (
        sql.select(*own, members.c.user_id, *on_sheet)
        .join_from(characters, members, joins(characters.c.member_id, members.c.id))
        .outerjoin(sheet_rows, joins(sheet_rows.c.character_id, characters.c.id))
        .where(characters.c.server_id == scope.server_id)
        .where(~characters.c.retired | members.c.user_id.is_not(None))
        .order_by(characters.c.id)
    )
    return map(Known._make, scope.connection.execute(query))
