"""One sleeping task for each timer in the database."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from bot.background import Background
from bot.engine import subjects, timers
from bot.engine.changes import Changes
from bot.engine.runner import Engine
from bot.engine.transaction import Transaction
from bot.errors import Busy, StorageError
from bot.store.queries.subjects import boards_behind, every_timer, outdate_clocks_shown
from bot.store.records import Subject
from bot.store.scope import NO_SERVER
from bot.store.shards import Shard

__all__ = ["Behind", "Scheduler", "Shard"]

log = logging.getLogger(__name__)

MOST_WAKING = 50  # timers that run out together must leave room in the write queue for players
FIRST_RETRY_SECONDS = 10
LONGEST_RETRY_SECONDS = 300
# Discord asks bots to reconnect many times a day. That is no outage.
SHORTEST_OUTAGE_SECONDS = 10


class Behind(NamedTuple):
    """The boards to redraw after a start or an outage."""

    by_a_move: list[Subject]
    by_the_clock: list[Subject]  # these only show an old time


def _arm_shard(transaction: Transaction, shard: Shard, is_outage: bool) -> Behind:
    missed, found = boards_behind(transaction, shard), every_timer(transaction, shard)
    if not is_outage:
        transaction.changes.alarms |= {timer.subject: timer.alarm_at for timer in found}
        return Behind(missed, [])
    timers.set_timers(transaction, *(timers.after_outage(each, transaction.now) for each in found))
    outdate_clocks_shown(transaction, shard)
    return Behind(missed, sorted(set(boards_behind(transaction, shard)) - set(missed)))


class Scheduler:
    def __init__(self, engine: Engine, background: Background) -> None:
        self._engine = engine
        self._background = background
        self._sleepers: dict[Subject, asyncio.Task[None]] = {}
        self._paused_at: dict[Shard, float] = {}
        self._pauses: Counter[Shard] = Counter()
        self._started: set[Shard] = set()
        self._retrying: set[Subject] = set()
        self._is_stopped = False
        self._waking = asyncio.Semaphore(MOST_WAKING)
        engine.listeners.append(self._arm)

    def pause(self, shard: Shard) -> None:
        """Players cannot press anything, so their clocks must not run out."""
        self._paused_at.setdefault(shard, self._engine.clock())
        self._pauses[shard] += 1

    async def resume(self, shard: Shard) -> Behind:
        """Run a shard's timers, after a start or an outage."""
        now, pauses = self._engine.clock(), self._pauses[shard]
        outage_seconds = now - self._paused_at.get(shard, now)
        is_outage = shard not in self._started or outage_seconds >= SHORTEST_OUTAGE_SECONDS
        delay = FIRST_RETRY_SECONDS
        while True:
            try:
                behind = await self._engine.write(NO_SERVER, _arm_shard, shard, is_outage)
                break
            except (StorageError, Busy) as error:
                delay, is_outage = await self._wait_out(error, delay), True
        if self._pauses[shard] == pauses:  # or else the connection dropped again meanwhile
            self._started.add(shard)
            self._paused_at.pop(shard, None)
        return behind

    def stop(self) -> None:
        self._is_stopped = True

    def _arm(self, changes: Changes) -> None:
        for subject, at in changes.alarms.items():
            if sleeper := self._sleepers.pop(subject, None):
                sleeper.cancel()
            if at is not None:
                self._sleepers[subject] = self._background.spawn(self._run(subject, at))

    async def _run(self, subject: Subject, at: float) -> None:
        await self._background.sleep(max(0, at - self._engine.clock()))
        del self._sleepers[subject]
        is_paused = any(shard.holds(subject.server_id) for shard in self._paused_at)
        if not (is_paused or self._is_stopped or subject in self._retrying):
            await self._wake(subject)

    async def _wake(self, subject: Subject) -> None:
        step: Callable[[Transaction, Subject], None] = subjects.wake
        delay = FIRST_RETRY_SECONDS
        while True:
            try:
                async with self._waking:
                    return await self._engine.write(subject.server_id, step, subject)
            except (StorageError, Busy) as error:
                # A failed commit sets an alarm, which must not start a second round of tries.
                self._retrying.add(subject)
                delay = await self._wait_out(error, delay)
                self._retrying.discard(subject)
                step = subjects.wake_after_outage
            except Exception:
                if step is subjects.give_up:
                    raise
                log.exception("Refunding broken %s", subject)
                step = subjects.give_up

    async def _wait_out(self, error: Exception, delay: int) -> int:
        log.error("A timer cannot reach the database (%s). Trying again in %s s.", error, delay)
        await self._background.sleep(delay)
        return min(delay * 2, LONGEST_RETRY_SECONDS)
