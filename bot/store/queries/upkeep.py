"""Rows that come and go with time: interaction ids, previews, and departed servers."""

import sqlalchemy as sql

from bot.errors import Repeated
from bot.store.prepared import Prepared, insert_in, upsert
from bot.store.records import metadata
from bot.store.records.outbox import outbox
from bot.store.records.people import forgotten
from bot.store.records.servers import (
    Instalment,
    instalments,
    interactions,
    memos,
    previews,
    servers,
)
from bot.store.records.subjects import boards, timers
from bot.store.scope import Scope
from bot.store.shards import Shard

DAY_SECONDS = 24 * 3600
ROWS_PER_DELETE = 2000

_CLAIM = Prepared(lambda dialect: insert_in(dialect, interactions).on_conflict_do_nothing())
_SET_VALUE = upsert(memos)


def claim_interaction(scope: Scope, interaction_id: int, now: float) -> None:
    """Note that it is being acted on, or raise `Repeated` if it has been already."""
    if _CLAIM.run(scope.connection, [{"id": interaction_id, "at": now}]) != 1:
        raise Repeated


def sweep(scope: Scope, now: float) -> bool:
    """Delete some of what has expired. False while there is more to do."""
    is_old = interactions.c.at < now - DAY_SECONDS
    if _delete_some(scope, interactions, is_old, ROWS_PER_DELETE) == ROWS_PER_DELETE:
        return False
    scope.connection.execute(sql.delete(previews).where(previews.c.at < now - DAY_SECONDS))
    is_over = forgotten.c.break_until < now
    scope.connection.execute(sql.update(forgotten).where(is_over).values(break_until=None))
    return True


def removal_times(scope: Scope, shard: Shard) -> dict[int, float | None]:
    query = sql.select(servers.c.server_id, servers.c.removed_at).where(shard.filter(servers))
    return {row.server_id: row.removed_at for row in scope.connection.execute(query)}


def held_servers(scope: Scope, shard: Shard) -> list[int]:
    query = sql.select(servers.c.server_id).where(servers.c.held_for.is_not(None))
    return list(scope.connection.scalars(query.where(shard.filter(servers))))


def next_instalment(scope: Scope) -> Instalment | None:
    query = sql.select(instalments).where(instalments.c.server_id == scope.server_id)
    row = scope.connection.execute(query.order_by(instalments.c.number).limit(1)).first()
    return Instalment(*row) if row else None


def purge_some(scope: Scope) -> None:
    """Delete some of a server's rows: timers and boards first, so that nothing wakes."""
    most = ROWS_PER_DELETE
    for table in dict.fromkeys([timers, boards, outbox, *reversed(metadata.sorted_tables)]):
        if "server_id" in table.c and table is not servers:
            most -= _delete_some(scope, table, table.c.server_id == scope.server_id, most)
            if not most:
                return
    scope.connection.execute(sql.delete(servers).where(servers.c.server_id == scope.server_id))


def _delete_some(scope: Scope, table: sql.Table, chosen: sql.ColumnElement[bool], most: int) -> int:
    keys = sql.select(*table.primary_key).where(chosen).limit(most).correlate(None)
    statement = sql.delete(table).where(sql.tuple_(*table.primary_key).in_(keys))
    return scope.connection.execute(statement).rowcount


def stored_value(scope: Scope, name: str) -> str | None:
    """Read something that the bot remembers about itself."""
    query = sql.select(memos.c.value).where(memos.c.name == name)
    value: str | None = scope.connection.scalar(query)
    return value


def store_value(scope: Scope, name: str, value: str) -> None:
    _SET_VALUE.run(scope.connection, [{"name": name, "value": value}])
