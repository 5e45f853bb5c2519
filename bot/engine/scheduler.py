"""One sleeping task for each timer in the database."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from bot.concurrency.background import Background
from bot.engine.core import subjects
from bot.engine.core.changes import Changes
from bot.engine.core.runner import Engine
from bot.engine.core.transaction import Transaction
from bot.engine.matches import clock
from bot.errors import Busy, StorageError
from bot.store.queries.subjects import (
    boards_behind,
    every_alarm,
    give_time_back,
    outdate_clocks_shown,
    untimed_matches,
)
from bot.store.queries.upkeep import store_value, stored_value
from bot.store.records.subjects import CLOCK, Alarm, Subject
from bot.store.scope import NO_SERVER
from bot.store.shards import Shard

__all__ = ["Behind", "Scheduler", "Shard"]

log = logging.getLogger(__name__)

MOST_WAKING = 50  # timers that run out together must leave room in the write queue for players
# A timer that wakes this far from its time has slept through a suspension, or a clock being set.
ASTRAY_SECONDS = 5
# Discord asks bots to reconnect many times a day. That is no outage.
SHORTEST_OUTAGE_SECONDS = 10
PULSE_SECONDS = 3600  # `alehouse run` also notes that it is alive at each report of its health


_Step = Callable[[Transaction, Subject, str], None]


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
    """Arm a shard's timers. With no `away_since`, the outage began as the last process ended."""
    now, is_start = transaction.now, away_since is None
    if away_since is None:
        away_since = min(now, float(stored_value(transaction, _alive_key(shard)) or 0))
    _note_alive(transaction, [shard])
    missed, outdated = boards_behind(transaction, shard), []
    if is_start or not 0 <= now - away_since < SHORTEST_OUTAGE_SECONDS:
        give_time_back(transaction, shard, away_since, now)
        outdate_clocks_shown(transaction, shard)
        known = set(missed)
        outdated = [each for each in boards_behind(transaction, shard) if each not in known]
    transaction.changes.alarms |= every_alarm(transaction, shard)
    return Behind(missed, outdated)


def _rewind(transaction: Transaction, subject: Subject, _purpose: str) -> None:
    clock.rewind(transaction, subject.number)


class Scheduler:
    def __init__(self, engine: Engine, background: Background) -> None:
        self._engine = engine
        self._background = background
        self._sleepers: dict[Alarm, asyncio.Task[None]] = {}
        self._paused_at: dict[Shard, float] = {}
        self._pauses: Counter[Shard] = Counter()
        self._started: set[Shard] = set()
        self._retrying: set[Alarm] = set()
        self._pulse: asyncio.Task[None] | None = None
        self._is_stopped = False
        self._waking = asyncio.Semaphore(MOST_WAKING)
        engine.listeners.append(self._arm)

    def pause(self, shard: Shard, seconds_ago: float = 0) -> None:
        """Stop a shard's clocks, from when its players could no longer press anything."""
        self._paused_at.setdefault(shard, self._engine.clock() - seconds_ago)
        self._pauses[shard] += 1

    async def resume(self, shard: Shard) -> Behind:
        """Run a shard's timers, after a start or an outage."""
        now, pauses = self._engine.clock(), self._pauses[shard]
        away_since = self._paused_at.get(shard, now) if shard in self._started else None
        self._paused_at.setdefault(shard, now)  # no clock runs out before it has its time back
        arm = partial(self._engine.write, NO_SERVER, _arm_shard, shard, away_since)
        behind = await self._background.persist("Starting the clocks", arm)
        if self._pauses[shard] == pauses:  # or else the connection dropped again meanwhile
            self._started.add(shard)
            self._paused_at.pop(shard, None)
        if away_since is None:
            self._background.spawn(self._time_the_untimed(shard))
        return behind

    async def note_alive(self) -> None:
        """Store the time from which the next start will count the outage."""
        running = [shard for shard in self._started if shard not in self._paused_at]
        await self._engine.write(NO_SERVER, _note_alive, running)

    async def stop(self) -> None:
        self._is_stopped = True
        if self._pulse:
            self._pulse.cancel()
            await asyncio.wait([self._pulse])

    async def _time_the_untimed(self, shard: Shard) -> None:
        find = partial(self._engine.scan, NO_SERVER, untimed_matches, shard)
        for subject in await self._background.persist("Checking the clocks", find):
            log.warning("Giving a timer to %s, which had none", subject)
            self._background.spawn(self._insist(Alarm(subject, CLOCK), _rewind, _rewind))

    async def _keep_pulse(self) -> None:
        """Note that the bot is alive, now and then while there are timers, and as it stops."""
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
        for alarm, at in changes.alarms.items():
            if sleeper := self._sleepers.pop(alarm, None):
                sleeper.cancel()
            if at is not None:
                self._sleepers[alarm] = self._background.spawn(self._run(alarm, at))
        if self._sleepers and not (self._pulse or self._is_stopped):
            self._pulse = self._background.spawn(self._keep_pulse())

    async def _run(self, alarm: Alarm, at: float) -> None:
        now = self._engine.clock()
        at = max(at, now)
        await self._background.sleep(at - now)
        del self._sleepers[alarm]
        is_paused = any(shard.holds(alarm.subject.server_id) for shard in self._paused_at)
        if not (is_paused or self._is_stopped or alarm in self._retrying):
            await self._wake(alarm, at)

    async def _wake(self, alarm: Alarm, at: float) -> None:
        after_outage = partial(subjects.wake_after_outage, away_since=at)
        is_astray = abs(self._engine.clock() - at) > ASTRAY_SECONDS
        try:
            await self._insist(alarm, after_outage if is_astray else subjects.wake, after_outage)
        except Exception:
            log.exception("Refunding broken %s", alarm.subject)
            await self._insist(alarm, subjects.give_up, subjects.give_up)

    async def _insist(self, alarm: Alarm, first: _Step, later: _Step) -> None:
        server_id, steps = alarm.subject.server_id, chain([first], repeat(later))

        async def attempt() -> None:
            self._retrying.discard(alarm)
            try:
                # First, so that a held server takes none of the others' places.
                await self._engine.long_jobs.until_free(server_id)
                async with self._waking:
                    await self._engine.write(server_id, next(steps), *alarm)
            except (StorageError, Busy):
                # A commit in doubt sets an alarm, which must not start a second round of tries.
                self._retrying.add(alarm)
                raise

        await self._background.persist("A timer", attempt)
