"""Daily chores, and letting go of servers that have removed the bot."""

import logging
from collections.abc import Callable

from bot.engine.transaction import Tavern, Work
from bot.store.database.access import NO_SERVER
from bot.store.queries import upkeep
from bot.store.queries.matches import Shard
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records import Fact
from bot.store.rows import FACTS, SERVERS

__all__ = ["DAY_SECONDS", "fact", "mark_presence", "review_servers", "set_fact", "sweep"]

log = logging.getLogger(__name__)

PURGE_AFTER_SECONDS = 30 * DAY_SECONDS


def mark_presence(work: Work, is_present: bool) -> None:
    server = SERVERS.get(work.connection, work.server_id)
    if server and is_present != (server.removed_at is None):
        server.removed_at = None if is_present else work.now
        SERVERS.put(work.connection, server)


def _purge_if_due(work: Work) -> bool:
    removed_at = work.server.removed_at
    if removed_at is None or work.now < removed_at + PURGE_AFTER_SECONDS:
        return False
    upkeep.purge(work.connection, work.server_id)
    return True


async def review_servers(tavern: Tavern, shard: Shard, is_present: Callable[[int], bool]) -> None:
    """Call only while the shard is connected: Discord lists a server that is merely down."""
    times = await tavern.database.scan(lambda connection: upkeep.removal_times(connection, shard))
    for server_id, removed_at in times.items():
        present = is_present(server_id)
        if present != (removed_at is None):
            await tavern.write(server_id, mark_presence, present)
        elif not present and await tavern.write(server_id, _purge_if_due):
            log.info("Purged server %s, which removed the bot 30 days ago", server_id)


async def sweep(tavern: Tavern) -> None:
    now = tavern.clock()
    await tavern.database.write(NO_SERVER, lambda connection: upkeep.sweep(connection, now))


async def fact(tavern: Tavern, name: str) -> str | None:
    found = await tavern.database.read(lambda connection: FACTS.get(connection, name))
    return found.value if found else None


async def set_fact(tavern: Tavern, name: str, value: str) -> None:
    stored = Fact(name, value)
    await tavern.database.write(NO_SERVER, lambda connection: FACTS.put(connection, stored))
