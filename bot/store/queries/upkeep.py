"""Rows that come and go with time: interaction ids, previews, and departed servers."""

import sqlalchemy as sql

from bot.store.database.prepared import INSERTS, Prepared, named, upsert
from bot.store.schema import facts, forgotten, interactions, metadata, previews, servers
from bot.store.scope import Scope
from bot.store.shards import Shard

DAY_SECONDS = 24 * 3600

_CLAIM = Prepared(
    {
        name: insert(interactions).values(named(("id", "at"))).inline().on_conflict_do_nothing()
        for name, insert in INSERTS.items()
    }
)
_SET_VALUE = upsert(facts)


def claim_interaction(scope: Scope, interaction_id: int, now: float) -> bool:
    """False if it has been acted on already."""
    return _CLAIM.run(scope.connection, [{"id": interaction_id, "at": now}]) == 1


def sweep(scope: Scope, now: float) -> None:
    scope.connection.execute(sql.delete(interactions).where(interactions.c.at < now - DAY_SECONDS))
    scope.connection.execute(sql.delete(previews).where(previews.c.at < now - DAY_SECONDS))
    scope.connection.execute(
        sql.update(forgotten).where(forgotten.c.break_until < now).values(break_until=None)
    )


def removal_times(scope: Scope, shard: Shard) -> dict[int, float | None]:
    query = sql.select(servers.c.server_id, servers.c.removed_at).where(shard.filter(servers))
    return {row.server_id: row.removed_at for row in scope.connection.execute(query)}


def purge(scope: Scope) -> None:
    for table in reversed(metadata.sorted_tables):
        if "server_id" in table.c:
            scope.connection.execute(sql.delete(table).where(table.c.server_id == scope.server_id))


def stored_value(scope: Scope, name: str) -> str | None:
    """Something that the bot remembers about itself."""
    query = sql.select(facts.c.value).where(facts.c.name == name)
    value: str | None = scope.connection.scalar(query)
    return value


def store_value(scope: Scope, name: str, value: str) -> None:
    _SET_VALUE.run(scope.connection, [{"name": name, "value": value}])
