"""Queries about members and their characters."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import sqlalchemy as sql

from bot.store import ledger
from bot.store.prepared import Lookup, Prepared
from bot.store.queries.imports import remembered
from bot.store.records.claims import Claim, SheetRow, Unclaimed, claims, sheet_rows
from bot.store.records.money import ITS_ENTRY, accounts, entries, has_statement, transfers
from bot.store.records.people import (
    REMOVAL,
    Character,
    Member,
    Person,
    characters,
    members,
    parties,
)
from bot.store.rows import joins
from bot.store.scope import Scope

_IDS_PER_QUERY = 5000
_OWNER = joins(members.c.id, characters.c.member_id)
_ON_SHEET = joins(characters.c.id, sheet_rows.c.character_id)
PURSE_NAME = ledger.PURSE_PREFIX + sql.cast(characters.c.id, sql.Text)
ITS_PURSE = (accounts.c.server_id == characters.c.server_id) & (accounts.c.name == PURSE_NAME)
_BALANCE = sql.func.coalesce(accounts.c.balance, 0)
_PEOPLE = Lookup(
    sql.select(
        characters.c.id,
        characters.c.name,
        members.c.user_id,
        characters.c.member_id,
        characters.c.portrait,
        characters.c.follows_member,
        characters.c.hidden,
    ).join(members, _OWNER),
    characters.c.id,
)
_SET_SEED = Prepared(
    sql.update(members)
    .where(members.c.server_id == sql.bindparam("server"), members.c.id == sql.bindparam("member"))
    .values(next_seed=sql.bindparam("seed"))
)


def set_next_seed(scope: Scope, member: Member, seed: str) -> None:
    member.next_seed = seed
    values = {"server": member.server_id, "member": member.id, "seed": seed}
    _SET_SEED.run(scope.connection, [values])


def people(scope: Scope, character_ids: Iterable[int | None]) -> dict[int, Person]:
    wanted = sorted(set(filter(None, character_ids)))
    rows = _PEOPLE.rows(scope.connection, scope.server_id, wanted)
    return {
        number: Person(name, user_id, member_id, portrait, bool(follows), bool(hidden))
        for number, name, user_id, member_id, portrait, follows, hidden in rows
    }


def _chunks(
    scope: Scope, table: sql.Table, column: str, ids: Collection[Any]
) -> Iterator[sql.ColumnElement[bool]]:
    """Conditions that together pick those rows, each within a statement's limit on values."""
    wanted = list(ids)
    for start in range(0, len(wanted), _IDS_PER_QUERY):
        some = wanted[start : start + _IDS_PER_QUERY]
        yield (table.c.server_id == scope.server_id) & table.c[column].in_(some)


def _among(
    scope: Scope, table: sql.Table, column: str, ids: Collection[Any], *more: Any
) -> list[Any]:
    return [
        row
        for chunk in _chunks(scope, table, column, ids)
        for row in scope.connection.execute(sql.select(table).where(*more, chunk))
    ]


def members_by(scope: Scope, column: str, ids: Collection[int]) -> list[Member]:
    return [Member(*row) for row in _among(scope, members, column, ids)]


def characters_by(scope: Scope, column: str, ids: Collection[int]) -> list[Character]:
    return [Character(*row) for row in _among(scope, characters, column, ids)]


def sheet_rows_by(scope: Scope, column: str, keys: Collection[Any]) -> list[SheetRow]:
    return [SheetRow(*row) for row in _among(scope, sheet_rows, column, keys)]


def sheet_rows_after(scope: Scope, character_id: int) -> Iterable[tuple[int, str, str, str]]:
    """Later rows, oldest first: character id, name on the sheet, player's key and name now."""
    row = sheet_rows.c
    query = (
        sql.select(row.character_id, row.name, row.player_key, characters.c.name)
        .join_from(sheet_rows, characters, _ON_SHEET)
        .where(row.server_id == scope.server_id, row.character_id > character_id)
        .order_by(row.character_id)
    )
    return scope.connection.execute(query)


def claims_for(scope: Scope, character_ids: Collection[int]) -> list[Claim]:
    return [Claim(*row) for row in _among(scope, claims, "character_id", character_ids)]


def _transfers(scope: Scope, side: str, character_id: int, reason: str) -> list[Any]:
    return [
        transfers.c.server_id == scope.server_id,
        transfers.c[side] == ledger.purse(character_id),
        has_statement(side),
        transfers.c.reason == reason,
    ]


def paid_for(scope: Scope, character_id: int, member_id: int) -> int:
    """How much of that member's starting purse the character has paid back, and not been repaid."""

    def total(side: str, reason: str) -> int:
        theirs = *_transfers(scope, side, character_id, reason), transfers.c.actor_id == member_id
        query = sql.select(sql.func.sum(transfers.c.amount)).where(*theirs)
        return int(scope.connection.scalar(query) or 0)

    return total("source", "advance") - total("target", "start")


def is_set_by_import(scope: Scope, character_id: int) -> bool:
    """Whether an import that has not been undone has given the character's purse its amount."""
    if remembered(scope, [character_id]):
        return True
    # An export's rows are not remembered, nor were those of release 2.
    query = sql.select(transfers.c.id).join(entries, ITS_ENTRY).where(entries.c.undone_by.is_(None))
    return any(
        scope.connection.scalar(
            query.where(*_transfers(scope, side, character_id, "import")).limit(1)
        )
        for side in ("source", "target")
    )


def has_sheet_rows(scope: Scope) -> bool:
    query = sql.select(sheet_rows.c.character_id).where(sheet_rows.c.server_id == scope.server_id)
    return scope.connection.scalar(query.limit(1)) is not None


def on_rosters(scope: Scope, character_ids: Collection[int]) -> set[int]:
    """Those of these characters who came by name, and whose purse is from an import that stands."""
    rows = sheet_rows_by(scope, "character_id", character_ids)
    imports = _among(scope, entries, "number", {row.entry_number for row in rows} - {None})
    undone = {entry.number for entry in imports if entry.undone_by}
    return {
        row.character_id
        for row in rows
        if row.entry_number not in undone or is_set_by_import(scope, row.character_id)
    }


def removals_asked(scope: Scope) -> dict[int, list[int]]:
    """The unclaimed characters whom a forget left to the GMs, by the entry that told them."""
    query = (
        sql.select(parties.c.number, characters.c.id)
        .join_from(sheet_rows, characters, _ON_SHEET)
        .join(parties, joins(parties.c.member_id, characters.c.member_id))
        .where(sheet_rows.c.server_id == scope.server_id, parties.c.kind == REMOVAL)
    )
    found: dict[int, list[int]] = {}
    for number, character_id in sorted(scope.connection.execute(query)):
        found.setdefault(number, []).append(character_id)
    return found


def played_as(scope: Scope, name: str) -> list[tuple[int, bool]]:
    """The user of each character in play who has that name, and whether it is hidden."""
    query = (
        sql.select(members.c.user_id, characters.c.hidden)
        .join_from(characters, members, _OWNER)
        .where(characters.c.server_id == scope.server_id, ~characters.c.retired)
        .where(sql.func.lower(characters.c.name) == sql.func.lower(name))
        .where(members.c.user_id.is_not(None))
        .order_by(characters.c.id)
    )
    return [(user_id, hidden) for user_id, hidden in scope.connection.execute(query)]


def roster(scope: Scope) -> list[tuple[int, int, str, int]]:
    """User id, id, name and balance of every character in play; a member's active one first."""
    query = (
        sql.select(members.c.user_id, characters.c.id, characters.c.name, _BALANCE)
        .join_from(characters, members, _OWNER)
        .outerjoin(accounts, ITS_PURSE)
        .where(characters.c.server_id == scope.server_id, ~characters.c.retired)
        .where(members.c.user_id.is_not(None))
        .order_by(members.c.id, characters.c.id != members.c.active_character_id, characters.c.id)
    )
    return [tuple(row) for row in scope.connection.execute(query)]


def unclaimed(scope: Scope, **among: Collection[str]) -> list[Unclaimed]:
    """Unclaimed characters in sheet order: all, or those with such a player or search key."""
    row = sheet_rows.c
    query = (
        sql.select(characters.c.id, characters.c.name, row.player, row.player_key, _BALANCE)
        .join_from(sheet_rows, characters, _ON_SHEET)
        .outerjoin(accounts, ITS_PURSE)
        .where(row.server_id == scope.server_id, row.claimed_by.is_(None))
        .where(*(row[column].in_(keys) for column, keys in among.items()))
    )
    return sorted(Unclaimed(*each) for each in scope.connection.execute(query))


def search_unclaimed(scope: Scope, part: str, count: int) -> list[str]:
    """The first search keys that contain `part`."""
    query = (
        sql.select(sheet_rows.c.search_key)
        .where(sheet_rows.c.server_id == scope.server_id, sheet_rows.c.claimed_by.is_(None))
        .where(sheet_rows.c.search_key.contains(part, autoescape=True))
        .order_by(sheet_rows.c.character_id)
    )
    return list(scope.connection.scalars(query.limit(count)))


def mark_new_rows(scope: Scope, entry_number: int) -> None:
    """Tie an import's new rows to its entry, which is made after them."""
    is_new = sheet_rows.c.server_id == scope.server_id, sheet_rows.c.entry_number.is_(None)
    marking = sql.update(sheet_rows).where(*is_new).values(entry_number=entry_number)
    scope.connection.execute(marking)


def close_rows(scope: Scope, character_ids: Collection[int]) -> None:
    for chunk in _chunks(scope, characters, "id", character_ids):
        scope.connection.execute(sql.update(characters).where(chunk).values(retired=True))
    for chunk in _chunks(scope, sheet_rows, "character_id", character_ids):
        scope.connection.execute(sql.delete(sheet_rows).where(chunk))
