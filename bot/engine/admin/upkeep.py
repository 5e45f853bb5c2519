"""Chores for a start, and for each day."""

import logging
from collections.abc import Callable

from bot.engine.core.long_jobs import purging
from bot.engine.core.runner import Engine
from bot.engine.core.transaction import Transaction
from bot.engine.tables import planning, running
from bot.store.queries import tables, upkeep
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records.servers import SERVERS
from bot.store.scope import NO_SERVER
from bot.store.shards import Shard

__all__ = ["DAY_SECONDS"]

log = logging.getLogger(__name__)


def mark_presence(transaction: Transaction, is_present: bool) -> None:
    server = SERVERS.get(transaction)
    if server and is_present != (server.removed_at is None):
        server.removed_at = None if is_present else transaction.now
        SERVERS.update(transaction, server)
        if not is_present:
            log.info("Server %s has removed the bot, so its data goes in 30 days", server.server_id)


async def review_servers(engine: Engine, shard: Shard, is_present: Callable[[int], bool]) -> None:
    """Note which servers have removed the bot, and purge those that are due.

    Call only while the shard is connected: Discord lists a server that is merely down.
    """
    await engine.long_jobs.finish_all(shard)
    times = await engine.scan(NO_SERVER, upkeep.removal_times, shard)
    for server_id, removed_at in times.items():
        present = is_present(server_id)
        if present != (removed_at is None):
            await engine.write(server_id, mark_presence, present)
        elif not present and await engine.write(server_id, purging.begin_if_due):
            await engine.long_jobs.finish(server_id)
            log.info("Purged server %s, which removed the bot 30 days ago", server_id)


async def sweep(engine: Engine) -> None:
    now = engine.clock()
    while not await engine.write(NO_SERVER, upkeep.sweep, now):
        pass


async def recall(engine: Engine, name: str) -> str | None:
    return await engine.read(NO_SERVER, upkeep.stored_value, name)


async def remember(engine: Engine, name: str, value: str) -> None:
    await engine.write(NO_SERVER, upkeep.store_value, name, value)


async def servers_with_plans(engine: Engine, shard: Shard) -> list[int]:
    return await engine.scan(NO_SERVER, tables.servers_with_plans, shard)


async def places_without_parents(engine: Engine, shard: Shard) -> list[tuple[int, int]]:
    return await engine.scan(NO_SERVER, tables.places_without_parents, shard)


async def review_tables(engine: Engine, shard: Shard) -> None:
    """Bring tables up to date at a start, since the host may have changed their terms."""
    for server_id in await engine.scan(NO_SERVER, tables.servers_with_tables, shard):
        await engine.write(server_id, running.review)
    for server_id in await servers_with_plans(engine, shard):
        await engine.write(server_id, planning.follow_time_zone)
