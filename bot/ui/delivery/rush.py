"""Noticing a rush of moves, and getting them all acknowledged before any is played or drawn."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.ui.delivery.reply import PATIENCE_SECONDS, Reply

MOST_UNACKNOWLEDGED = 50
LONGEST_WAIT_SECONDS = 3  # after this, acknowledgements are too late anyway


class Rush:
    """Holds back work on other threads, which would take the interpreter from the event loop."""

    def __init__(self) -> None:
        self._unacknowledged: set[Reply] = set()  # of moves that are not yet made
        self._deadline: asyncio.TimerHandle | None = None
        self._may_work = asyncio.Event()
        self._may_work.set()

    @property
    def is_on(self) -> bool:
        return len(self._unacknowledged) > MOST_UNACKNOWLEDGED

    async def wait_out(self) -> None:
        await self._may_work.wait()

    @asynccontextmanager
    async def admit(self, reply: Reply) -> AsyncIterator[None]:
        """Let a move be made: at once, or in a rush when all have been acknowledged."""
        loop = asyncio.get_running_loop()
        self._unacknowledged.add(reply)
        if self.is_on:
            reply.was_rushed = True
            if self._deadline is None:
                self._may_work.clear()
                self._deadline = loop.call_later(LONGEST_WAIT_SECONDS, self._may_work.set)
            try:
                await reply.defer()
            finally:
                self._count_out(reply)
            await self.wait_out()
        # A move that is kept waiting, as by a long job, acknowledges itself.
        timer = loop.call_later(PATIENCE_SECONDS, self._count_out, reply)
        try:
            yield
        finally:
            timer.cancel()
            self._count_out(reply)

    def _count_out(self, reply: Reply) -> None:
        self._unacknowledged.discard(reply)
        if self._deadline and not self.is_on:
            self._deadline.cancel()
            self._deadline = None
            self._may_work.set()
