"""One sleeping task for each open match. The deadlines themselves are in the database."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable

from bot.engine.matches import clock
from bot.engine.matches.view import MatchKey, MatchView, view_match
from bot.engine.runner import Engine
from bot.engine.transaction import Transaction
from bot.errors import Busy, StorageError
from bot.facts import Fact
from bot.store.queries import matches
from bot.store.queries.matches import Shard
from bot.store.scope import NO_SERVER, Scope

__all__ = ["Scheduler", "Shard"]

log = logging.getLogger(__name__)

MOST_WAKING = 50  # clocks that run out together must leave room in the write queue for players
FIRST_RETRY_SECONDS = 10
LONGEST_RETRY_SECONDS = 300
# Discord asks bots to reconnect many times a day. That is no outage.
SHORTEST_OUTAGE_SECONDS = 10


def _renew(transaction: Transaction, number: int) -> MatchView:
    matches.renew_clocks(transaction, MatchKey(transaction.server_id, number), transaction.now)
    return view_match(transaction, number)


class Scheduler:
    def __init__(self, engine: Engine, on_change: Callable[[MatchView], None]) -> None:
        self.sleep: Callable[[float], Awaitable[object]] = asyncio.sleep
        self._engine = engine
        self._on_change = on_change
        self._sleepers: dict[MatchKey, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._paused_at: dict[Shard, float] = {}
        self._pauses: Counter[Shard] = Counter()
        self._started: set[Shard] = set()
        self._stopped = False
        self._waking = asyncio.Semaphore(MOST_WAKING)

    def follow(self, view: MatchView) -> None:
        """Set the match's alarm from its newest scene."""
        self._set(view.key, view.alarm_at)

    def pause(self, shard: Shard) -> None:
        """Players cannot press anything, so their clocks must not run out."""
        self._paused_at.setdefault(shard, self._engine.clock())
        self._pauses[shard] += 1

    async def resume(self, shard: Shard) -> list[MatchKey]:
        """Run a shard's clocks, fresh after a start or an outage.

        Gives the matches whose boards missed a move.
        """
        now, pauses = self._engine.clock(), self._pauses[shard]
        outage_seconds = now - self._paused_at.get(shard, now)
        is_outage = shard not in self._started or outage_seconds >= SHORTEST_OUTAGE_SECONDS

        def restart(scope: Scope) -> tuple[list[MatchKey], dict[MatchKey, float]]:
            behind = matches.boards_behind(scope, shard)
            if is_outage:
                matches.renew_clocks(scope, shard, now)
            return behind, matches.alarms(scope, shard)

        delay = FIRST_RETRY_SECONDS
        while True:
            try:
                behind, alarms = await self._engine.database.write(NO_SERVER, restart)
                break
            except (StorageError, Busy) as error:
                delay = await self._wait_out(error, delay)
                now, is_outage = self._engine.clock(), True
        if self._pauses[shard] != pauses:
            return behind  # the connection dropped again meanwhile
        self._started.add(shard)
        self._paused_at.pop(shard, None)
        for key, at in alarms.items():
            self._set(key, at)
        return behind

    def running(self, shard: Shard) -> list[MatchKey]:
        return [key for key in self._sleepers if shard.holds(key.server_id)]

    async def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _set(self, key: MatchKey, at: float | None) -> None:
        if sleeper := self._sleepers.pop(key, None):
            sleeper.cancel()
        if at is not None and not self._stopped:
            task = self._sleepers[key] = asyncio.create_task(self._run(key, at))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _run(self, key: MatchKey, at: float) -> None:
        await self.sleep(max(0, at - self._engine.clock()))
        # From here on nothing cancels this task, so what it commits is always announced.
        del self._sleepers[key]
        if any(shard.holds(key.server_id) for shard in self._paused_at):
            return
        try:
            view = await self._wake(key)
        except Exception:
            log.exception("Match %s on server %s could not be refunded", key.number, key.server_id)
            return
        self.follow(view)
        self._on_change(view)

    async def _wake(self, key: MatchKey) -> MatchView:
        def refund(transaction: Transaction, number: int) -> MatchView:
            return clock.abandon(transaction, number, Fact("bot_gave_up"))

        step: Callable[[Transaction, int], MatchView] = clock.wake
        delay = FIRST_RETRY_SECONDS
        while True:
            try:
                async with self._waking:
                    return await self._engine.write(key.server_id, step, key.number)
            except (StorageError, Busy) as error:
                delay = await self._wait_out(error, delay)
                step = _renew  # nobody could move either, so they get a fresh clock
            except Exception:
                if step is refund:
                    raise
                log.exception("Refunding broken match %s on server %s", key.number, key.server_id)
                step = refund

    async def _wait_out(self, error: Exception, delay: int) -> int:
        log.error("A clock cannot reach the database (%s). Trying again in %s s.", error, delay)
        await self.sleep(delay)
        return min(delay * 2, LONGEST_RETRY_SECONDS)
