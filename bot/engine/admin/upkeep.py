"""Daily chores, and letting go of servers that have removed the bot."""

import logging
from collections.abc import Callable

from bot.engine.transaction import Engine, Transaction
from bot.store.database.access import NO_SERVER
from bot.store.queries import upkeep
from bot.store.queries.matches import Shard
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records import Fact
from bot.store.rows import FACTS, SERVERS

__all__ = ["DAY_SECONDS", "fact", "mark_presence", "review_servers", "set_fact", "sweep"]

log = logging.getLogger(__name__)

PURGE_AFTER_SECONDS = 30 * DAY_SECONDS


def mark_presence(transaction: Transaction, is_present: bool) -> None:
    server = SERVERS.get(transaction.connection, transaction.server_id)
    if server and is_present != (server.removed_at is None):
        server.removed_at = None if is_present else transaction.now
        SERVERS.put(transaction.connection, server)


def _purge_if_due(transaction: Transaction) -> bool:
    removed_at = transaction.server.removed_at
    if removed_at is None or transaction.now < removed_at + PURGE_AFTER_SECONDS:
        return False
    upkeep.purge(transaction.connection, transaction.server_id)
    return True


async def review_servers(engine: Engine, shard: Shard, is_present: Callable[[int], bool]) -> None:
    """Call only while the shard is connected: Discord lists a server that is merely down."""
    times = await engine.database.scan(lambda connection: upkeep.removal_times(connection, shard))
    for server_id, removed_at in times.items():
        present = is_present(server_id)
        if present != (removed_at is None):
            await engine.write(server_id, mark_presence, present)
        elif not present and await engine.write(server_id, _purge_if_due):
            log.info("Purged server %s, which removed the bot 30 days ago", server_id)


async def sweep(engine: Engine) -> None:
    now = engine.clock()
    await engine.database.write(NO_SERVER, lambda connection: upkeep.sweep(connection, now))


async def fact(engine: Engine, name: str) -> str | None:
    found = await engine.database.read(lambda connection: FACTS.get(connection, name))
    return found.value if found else None


async def set_fact(engine: Engine, name: str, value: str) -> None:
    stored = Fact(name, value)
    await engine.database.write(NO_SERVER, lambda connection: FACTS.put(connection, stored))
