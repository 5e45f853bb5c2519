"""Finding tables, and what was played at them."""

from typing import NamedTuple

import sqlalchemy as sql

from bot.store.prepared import Prepared
from bot.store.records.matches import GAIN, IS_OPEN, Role, Status, matches, wagers
from bot.store.records.openings import openings
from bot.store.records.servers import HALF_PURGED
from bot.store.records.subjects import TABLE
from bot.store.records.tables import TABLES, Table, tables
from bot.store.records.taverns import rooms
from bot.store.records.tournaments import tournaments
from bot.store.records.wages import WAGES
from bot.store.scope import Scope
from bot.store.shards import Shard

MOST_WAGERS_RECALLED = 50
# Word for word, since SQLite would otherwise be free to begin from the server's every character.
_BANKS = Prepared(
    sql.text(
        "SELECT t.number, kin.id FROM tables t "
        "CROSS JOIN characters bank CROSS JOIN characters kin "
        "WHERE t.server_id = :server_id AND t.closed = false AND t.bank_id IS NOT NULL "
        "AND (bank.server_id, bank.id) = (t.server_id, t.bank_id) "
        "AND (kin.server_id, kin.member_id) = (t.server_id, bank.member_id)"
    )
)


class Result(NamedTuple):
    """What one player gained in one finished match."""

    match_number: int
    bank_id: int | None
    tavern: int | None
    character_id: int | None
    gain: int


class Banked(NamedTuple):
    """One match that a character banked."""

    match_number: int
    status: str
    take: int


def unclosed_at(scope: Scope, channel_id: int, game: str) -> Table | None:
    """A game's table in a channel, even if its closing time passed a moment ago."""
    found = TABLES.where(scope, closed=False, channel_id=channel_id, game=game)
    return found[0] if found else None


def unclosed(scope: Scope) -> list[Table]:
    return TABLES.where(scope, closed=False)


def banked_by_members_of(scope: Scope, character_ids: set[int]) -> set[int]:
    """The open tables whose bank is one of these characters, or shares a member with one."""
    rows = _BANKS.rows(scope.connection, {"server_id": scope.server_id})
    return {number for number, character_id in rows if character_id in character_ids}


def servers_with_tables(scope: Scope, shard: Shard) -> list[int]:
    query = sql.select(tables.c.server_id).distinct().where(~tables.c.closed, shard.filter(tables))
    return sorted(scope.connection.scalars(query))


def places_without_parents(scope: Scope, shard: Shard) -> list[tuple[int, int]]:
    """The server and channel of each open table that is not known to be in a thread."""
    query = sql.select(tables.c.server_id, tables.c.channel_id).distinct()
    query = query.where(~tables.c.closed, tables.c.parent_id.is_(None), shard.filter(tables))
    return [*scope.connection.execute(query)]


def servers_with_plans(scope: Scope, shard: Shard) -> list[int]:
    """Those with an opening, a tavern's channel, a wage or an unfinished tournament."""

    def servers_in(table: sql.Table) -> sql.Select[int]:
        server_id = table.c.server_id
        return sql.select(server_id).where(shard.filter(table), server_id.not_in(HALF_PURGED))

    lasting = map(servers_in, (openings, rooms, WAGES.table))
    query = sql.union(*lasting, servers_in(tournaments).where(IS_OPEN))
    return sorted(scope.connection.scalars(query))


def _in_shift(table: Table) -> sql.ColumnElement[bool]:
    at_table = (matches.c.server_id == table.server_id) & (matches.c.table_number == table.number)
    return at_table & (matches.c.shift == table.shift)


def results_of_shift(scope: Scope, table: Table) -> list[Result]:
    query = (
        sql.select(
            matches.c.number, matches.c.bank_id, matches.c.tavern, wagers.c.character_id, GAIN
        )
        .join_from(matches, wagers)
        .where(_in_shift(table), matches.c.status == Status.FINISHED.value)
        .where(wagers.c.role == Role.PLAYER.value)
        .order_by(matches.c.number, wagers.c.position)
    )
    return [Result(*row) for row in scope.connection.execute(query)]


def open_in_shift(scope: Scope, table: Table) -> list[int]:
    query = sql.select(matches.c.number).where(_in_shift(table), IS_OPEN)
    return sorted(scope.connection.scalars(query))


def untold_rounds(scope: Scope, table: Table, before: int, since: float, most: int) -> list[int]:
    """The last few that were played out after `told_round`. `since` only bounds the search."""
    query = (
        sql.select(matches.c.number)
        .where(matches.c.server_id == scope.server_id, matches.c.channel_id == table.channel_id)
        .where(matches.c.finished_at >= since, matches.c.status == Status.FINISHED.value)
        .where(matches.c.parent_kind == TABLE, matches.c.parent_number == table.number)
        # The addition keeps SQLite to the channel's index.
        .where((matches.c.number + 0).between((table.told_round or 0) + 1, before - 1))
        .order_by(matches.c.finished_at.desc())
    )
    return sorted(scope.connection.scalars(query.limit(most)))


def banked_at(scope: Scope, table: Table, member_id: int, character_id: int) -> list[Banked]:
    query = (
        sql.select(matches.c.number, matches.c.status, GAIN)
        .join_from(wagers, matches)
        .where(wagers.c.server_id == scope.server_id, wagers.c.member_id == member_id)
        .where(wagers.c.character_id == character_id, wagers.c.role == Role.BANK.value)
        .where(matches.c.table_number == table.number)
        .order_by(matches.c.number)
    )
    return [Banked(*row) for row in scope.connection.execute(query)]


def last_stake(scope: Scope, member_id: int, table_number: int) -> int | None:
    """What the member last staked at that table, if it is among their latest settled wagers."""
    latest = (
        sql.select(wagers.c.match_number, wagers.c.stake)
        .where(wagers.c.server_id == scope.server_id, wagers.c.member_id == member_id)
        .where(wagers.c.settled_at.is_not(None), wagers.c.role == Role.PLAYER.value)
        .order_by(wagers.c.settled_at.desc(), wagers.c.match_number.desc())
        .limit(MOST_WAGERS_RECALLED)
        .subquery()
    )
    query = (
        sql.select(latest.c.stake)
        .join(matches, matches.c.number == latest.c.match_number)
        .where(matches.c.server_id == scope.server_id, matches.c.table_number == table_number)
        .order_by(latest.c.match_number.desc())
    )
    stake: int | None = scope.connection.scalar(query.limit(1))
    return stake
