"""Background tasks that sleep by an inn's clock, so that a test or a seed decides what runs."""

import asyncio
import itertools

from bot.concurrency.background import Background


class SteppedTime:
    def __init__(self, inn):
        self.inn = inn
        self.background = Background()
        self.background.sleep = self._sleep
        self.sleepers = {}
        self._fell_asleep = None
        self._order = itertools.count()

    async def _sleep(self, seconds):
        task, alarm = asyncio.current_task(), asyncio.get_running_loop().create_future()
        self.sleepers[task] = (self.inn.now + seconds, next(self._order), alarm)
        if self._fell_asleep and not self._fell_asleep.done():
            self._fell_asleep.set_result(None)
        try:
            await alarm
        finally:
            del self.sleepers[task]

    async def settle(self):
        """Wait until every background task is asleep."""
        while busy := [
            task
            for task in self.background.tasks
            if not task.done() and (task not in self.sleepers or self.sleepers[task][2].done())
        ]:
            self._fell_asleep = asyncio.get_running_loop().create_future()
            await asyncio.wait([*busy, self._fell_asleep], return_when=asyncio.FIRST_COMPLETED)

    async def advance(self, seconds):
        """Each sleeper wakes at its own time. Gives the number woken."""
        await self.settle()
        end, woken = self.inn.now + seconds, 0
        while due := [each for each in self.sleepers.values() if each[0] <= end]:
            at, _, alarm = min(due)
            self.inn.now = max(self.inn.now, at)
            alarm.set_result(None)
            woken += 1
            await self.settle()
        self.inn.now = end
        return woken

    async def jump(self, seconds):
        """Set the wall clock on, as after a suspension. Sleepers still have as long to sleep."""
        await self.settle()
        self.inn.now += seconds
        for task, (at, *rest) in self.sleepers.items():
            self.sleepers[task] = (at + seconds, *rest)
