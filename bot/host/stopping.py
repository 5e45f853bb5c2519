"""Running until the host says stop."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

log = logging.getLogger(__name__)

STOP_SECONDS = 8  # Docker kills a process 10 s after asking it to stop
STRAGGLER_SECONDS = 2  # for threads that are still at work once all else has closed


def _leave_in(seconds: float) -> None:
    """End the process soon, even if a thread is deep in a backup or on a dead connection.

    Leaving is as safe as a crash: whatever anybody was told of has been committed.
    """

    def leave() -> None:
        log.warning("Stopped without waiting for work in hand. Nothing committed is lost.")
        os._exit(0)

    timer = threading.Timer(seconds, leave)
    timer.daemon = True
    timer.start()


def run_until_stopped(main: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Run `main` until SIGTERM or Ctrl+C. It is cancelled once, so its clean-up is undisturbed."""

    async def supervise() -> None:
        task = asyncio.create_task(main())

        def stop() -> None:
            if not task.cancelling():
                _leave_in(STOP_SECONDS)
                task.cancel()

        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # Windows, where asyncio.run handles Ctrl+C itself
                asyncio.get_running_loop().add_signal_handler(number, stop)
        try:
            await task
        except asyncio.CancelledError:
            _leave_in(STRAGGLER_SECONDS)

    asyncio.run(supervise())
