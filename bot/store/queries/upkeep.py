"""Rows that come and go with time: interaction ids, previews, and departed servers."""

import sqlalchemy as sql

from bot.store.database.prepared import Prepared
from bot.store.queries.matches import Shard
from bot.store.schema import forgotten, interactions, metadata, previews, servers, tables

DAY_SECONDS = 24 * 3600

_CLAIM = Prepared(
    sql.text("INSERT INTO interactions (id, at) VALUES (:id, :at) ON CONFLICT DO NOTHING")
)


def claim_interaction(connection: sql.Connection, interaction_id: int, now: float) -> bool:
    """False if it has been acted on already."""
    return _CLAIM.run(connection, [{"id": interaction_id, "at": now}]) == 1


def sweep(connection: sql.Connection, now: float) -> None:
    connection.execute(sql.delete(interactions).where(interactions.c.at < now - DAY_SECONDS))
    connection.execute(sql.delete(previews).where(previews.c.at < now - DAY_SECONDS))
    connection.execute(sql.delete(tables).where(tables.c.closes_at < now))
    connection.execute(
        sql.update(forgotten).where(forgotten.c.break_until < now).values(break_until=None)
    )


def removal_times(connection: sql.Connection, shard: Shard) -> dict[int, float | None]:
    query = sql.select(servers.c.server_id, servers.c.removed_at).where(shard.filter(servers))
    return {row.server_id: row.removed_at for row in connection.execute(query)}


def purge(connection: sql.Connection, server_id: int) -> None:
    for table in reversed(metadata.sorted_tables):
        if "server_id" in table.c:
            connection.execute(sql.delete(table).where(table.c.server_id == server_id))
