"""Tasks that nobody awaits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from bot.errors import AlehouseError, Busy, StorageError

log = logging.getLogger(__name__)

T = TypeVar("T")

FIRST_RETRY_SECONDS = 10
LONGEST_RETRY_SECONDS = 300


class Background:
    """Keeps tasks alive, logs their failures, and ends them when the bot stops."""

    def __init__(self) -> None:
        self.sleep: Callable[[float], Awaitable[object]] = asyncio.sleep  # the demo replaces it
        self.tasks: set[asyncio.Task[None]] = set()
        self._is_closed = False

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._finished)
        if self._is_closed:
            task.cancel()
        return task

    async def persist(self, what: str, attempt: Callable[[], Awaitable[T]]) -> T:
        """Try until the database lets it through. It must be safe to do twice."""
        delay = FIRST_RETRY_SECONDS
        while True:
            try:
                return await attempt()
            except (StorageError, Busy) as error:
                log.error(
                    "%s cannot use the database (%s). Trying again in %s s.", what, error, delay
                )
            await self.sleep(delay)
            delay = min(delay * 2, LONGEST_RETRY_SECONDS)

    async def close(self) -> None:
        """Cancel every task. Their work is in the database, and is taken up at the next start."""
        self._is_closed = True
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, AlehouseError):
            log.error("Background work could not use the database: %s", error)
        elif error:
            log.error("Background work failed", exc_info=error)
