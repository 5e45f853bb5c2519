"""Running until the host says stop."""

import asyncio
import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any


def run_until_stopped(main: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """SIGTERM or Ctrl+C cancels `main`, once, so that its clean-up runs undisturbed."""

    async def supervise() -> None:
        task = asyncio.create_task(main())
        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # Windows, where asyncio.run handles Ctrl+C itself
                asyncio.get_running_loop().add_signal_handler(
                    number, lambda: task.cancelling() or task.cancel()
                )
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(supervise())
