"""Running until the host says stop."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable, Coroutine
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


def _on_stop_signal(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    # SIGBREAK is Windows' own, for Ctrl+Break.
    for number in (signal.SIGTERM, signal.SIGINT, getattr(signal, "SIGBREAK", signal.SIGINT)):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # on Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))


def run_until_stopped(main: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Run `main` until SIGTERM or Ctrl+C. It is cancelled once, so its clean-up is undisturbed."""

    async def supervise() -> None:
        task = asyncio.create_task(main())

        def stop() -> None:
            if not task.cancelling():
                _leave_in(STOP_SECONDS)
                task.cancel()

        _on_stop_signal(stop)
        try:
            await task
        except asyncio.CancelledError:
            _leave_in(STRAGGLER_SECONDS)

    asyncio.run(supervise())
