"""Queries about members and their characters."""

from collections.abc import Collection, Iterable
from typing import Any

import sqlalchemy as sql

from bot.store import ledger
from bot.store.database.prepared import Prepared
from bot.store.records import Character, Member, Person
from bot.store.schema import (
    accounts,
    characters,
    entries,
    is_purse,
    members,
    standings,
    transfers,
    wagers,
)

_IDS_PER_QUERY = 5000
_OWNER = (members.c.server_id == characters.c.server_id) & (members.c.id == characters.c.member_id)
_PEOPLE = (
    sql.select(
        characters.c.id,
        characters.c.name,
        members.c.user_id,
        characters.c.member_id,
        characters.c.portrait,
    )
    .join(members, _OWNER)
    .where(
        characters.c.server_id == sql.bindparam("server_id"),
        characters.c.id.in_(sql.bindparam("ids", expanding=True)),
    )
)
_SET_SEED = Prepared(
    sql.update(members)
    .where(members.c.server_id == sql.bindparam("server"), members.c.id == sql.bindparam("member"))
    .values(next_seed=sql.bindparam("seed"))
)


def set_next_seed(connection: sql.Connection, member: Member, seed: str) -> None:
    member.next_seed = seed
    _SET_SEED.run(connection, [{"server": member.server_id, "member": member.id, "seed": seed}])


def people(
    connection: sql.Connection, server_id: int, character_ids: Iterable[int | None]
) -> dict[int, Person]:
    ids = [number for number in character_ids if number is not None]
    rows = connection.execute(_PEOPLE, {"server_id": server_id, "ids": ids}) if ids else ()
    return {number: Person(*person) for number, *person in rows}


def _among(
    connection: sql.Connection, table: sql.Table, server_id: int, column: str, ids: Collection[int]
) -> list[Any]:
    wanted = list(ids)
    query = sql.select(table).where(table.c.server_id == server_id)
    return [
        row
        for start in range(0, len(wanted), _IDS_PER_QUERY)
        for row in connection.execute(
            query.where(table.c[column].in_(wanted[start : start + _IDS_PER_QUERY]))
        )
    ]


def members_of(
    connection: sql.Connection, server_id: int, user_ids: Collection[int]
) -> list[Member]:
    return [Member(*row) for row in _among(connection, members, server_id, "user_id", user_ids)]


def characters_by(
    connection: sql.Connection, server_id: int, column: str, ids: Collection[int]
) -> list[Character]:
    return [Character(*row) for row in _among(connection, characters, server_id, column, ids)]


def roster(connection: sql.Connection, server_id: int) -> list[tuple[int, int, str, int]]:
    """User id, id, name and balance of every character in play; a member's active one first."""
    purse = ledger.PURSE_PREFIX + sql.cast(characters.c.id, sql.Text)
    query = (
        sql.select(
            members.c.user_id,
            characters.c.id,
            characters.c.name,
            sql.func.coalesce(accounts.c.balance, 0),
        )
        .join_from(characters, members, _OWNER)
        .outerjoin(accounts, (accounts.c.server_id == server_id) & (accounts.c.name == purse))
        .where(characters.c.server_id == server_id, ~characters.c.retired)
        .order_by(members.c.id, characters.c.id != members.c.active_character_id, characters.c.id)
    )
    return [tuple(row) for row in connection.execute(query)]


def names(connection: sql.Connection, server_id: int) -> dict[int, str]:
    query = sql.select(characters.c.id, characters.c.name)
    rows = connection.execute(query.where(characters.c.server_id == server_id))
    return {row.id: row.name for row in rows}


def erase_traces(
    connection: sql.Connection, server_id: int, member_id: int, character_ids: Collection[int]
) -> None:
    """Blank every note and phrase by or about a member, and take them off the leaderboards."""
    purses = [ledger.purse(number) for number in character_ids]
    about = sql.union(
        *(
            sql.select(transfers.c.entry_number).where(
                transfers.c.server_id == server_id, transfers.c[side].in_(purses), is_purse(side)
            )
            for side in ("source", "target")
        )
    )
    played = sql.select(wagers.c.match_number).where(
        wagers.c.server_id == server_id, wagers.c.member_id == member_id
    )
    theirs = sql.or_(
        entries.c.member_id == member_id,
        entries.c.dealer_member_id == member_id,
        entries.c.number.in_(about),
        entries.c.match_number.in_(played),
    )
    connection.execute(
        sql.update(entries).where(entries.c.server_id == server_id, theirs).values(note="")
    )
    connection.execute(
        sql.update(wagers)
        .where(wagers.c.server_id == server_id, wagers.c.member_id == member_id)
        .where(wagers.c.luck != "")
        .values(luck=None)
    )
    connection.execute(
        sql.delete(standings).where(
            standings.c.server_id == server_id, standings.c.character_id.in_(character_ids)
        )
    )
