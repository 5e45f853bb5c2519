"""One sleeping task for each timer in the database."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.background import Background
from bot.engine import subjects, timers
from bot.engine.changes import Changes
from bot.engine.runner import Engine
from bot.engine.transaction import Transaction
from bot.errors import Busy, StorageError
from bot.store.queries.subjects import boards_behind, every_timer, outdate_clocks_shown
from bot.store.queries.upkeep import store_value, stored_value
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
PULSE_SECONDS = 3600  # `alehouse run` also notes that it is alive at each report of its health


class Behind(NamedTuple):
    """The boards to redraw after a start or an outage."""

    by_a_move: list[Subject]
    by_the_clock: list[Subject]  # these only show an old time


def _alive_key(shard: Shard) -> str:
    return f"alive:{shard.number}/{shard.count}"


def _note_alive(transaction: Transaction, shards: list[Shard]) -> None:
    for shard in shards:
        store_value(transaction, _alive_key(shard), str(transaction.now))


def _arm_shard(transaction: Transaction, shard: Shard, away_since: float | None) -> Behind:
    """With no `away_since`, the bot has been away since the process before this one ended."""
    now, is_start = transaction.now, away_since is None
    if away_since is None:
        away_since = min(now, float(stored_value(transaction, _alive_key(shard)) or 0))
    _note_alive(transaction, [shard])
    missed, found = boards_behind(transaction, shard), every_timer(transaction, shard)
    if not is_start and now - away_since < SHORTEST_OUTAGE_SECONDS:
        transaction.changes.alarms |= {timer.subject: timer.alarm_at for timer in found}
        return Behind(missed, [])
    timers.set_timers(transaction, *(timers.after_outage(each, away_since, now) for each in found))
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
        self._pulse: asyncio.Task[None] | None = None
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
        away_since = self._paused_at.get(shard, now) if shard in self._started else None
        delay = FIRST_RETRY_SECONDS
        while True:
            try:
                behind = await self._engine.write(NO_SERVER, _arm_shard, shard, away_since)
                break
            except (StorageError, Busy) as error:
                delay = await self._wait_out(error, delay)
        if self._pauses[shard] == pauses:  # or else the connection dropped again meanwhile
            self._started.add(shard)
            self._paused_at.pop(shard, None)
        return behind

    async def note_alive(self) -> None:
        """The next start counts the outage from the last time that this was called."""
        running = [shard for shard in self._started if shard not in self._paused_at]
        await self._engine.write(NO_SERVER, _note_alive, running)

    async def stop(self) -> None:
        self._is_stopped = True
        if self._pulse:
            self._pulse.cancel()
            await asyncio.wait([self._pulse])

    async def _keep_pulse(self) -> None:
        """While there are timers: now and then, and a last time when the bot stops."""
        try:
            while self._sleepers:
                await self._background.sleep(PULSE_SECONDS)
                with suppress(StorageError, Busy):
                    await self.note_alive()
        except asyncio.CancelledError:
            if self._is_stopped:
                with suppress(StorageError, Busy):
                    await self.note_alive()
            raise
        finally:
            self._pulse = None

    def _arm(self, changes: Changes) -> None:
        for subject, at in changes.alarms.items():
            if sleeper := self._sleepers.pop(subject, None):
                sleeper.cancel()
            if at is not None:
                self._sleepers[subject] = self._background.spawn(self._run(subject, at))
        if self._sleepers and not (self._pulse or self._is_stopped):
            self._pulse = self._background.spawn(self._keep_pulse())

    async def _run(self, subject: Subject, at: float) -> None:
        await self._background.sleep(max(0, at - self._engine.clock()))
        del self._sleepers[subject]
        is_paused = any(shard.holds(subject.server_id) for shard in self._paused_at)
        if not (is_paused or self._is_stopped or subject in self._retrying):
            await self._wake(subject)

    async def _wake(self, subject: Subject) -> None:
        step: Callable[[Transaction, Subject], None] = subjects.wake
        woken_at = self._engine.clock()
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
                step = partial(subjects.wake_after_outage, away_since=woken_at)
            except Exception:
                if step is subjects.give_up:
                    raise
                log.exception("Refunding broken %s", subject)
                step = subjects.give_up

    async def _wait_out(self, error: Exception, delay: int) -> int:
        log.error("A timer cannot reach the database (%s). Trying again in %s s.", error, delay)
        await self._background.sleep(delay)
        return min(delay * 2, LONGEST_RETRY_SECONDS)
