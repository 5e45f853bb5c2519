"""Reading uploads one at a time, each in a process of its own, under caps on memory and time.

A small upload can ask a decoder for gigabytes, in more ways than could be checked beforehand.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import ParamSpec, TypeVar

import psutil

from bot.concurrency.heap import give_back_free_memory
from bot.concurrency.per_key import PerKey
from bot.concurrency.short_turns import SHORT_TURNS
from bot.errors import Refusal
from bot.facts import Fact

P = ParamSpec("P")
T = TypeVar("T")

MOST_MEMORY_BYTES = 250_000_000
LONGEST_SECONDS = 180
_WATCH_SECONDS = 0.005  # a reader can take only a few megabytes in this time
_BUG = 1  # Python's exit code for an uncaught exception
_OUT_OF_MEMORY = 2


class Turns:
    """Lets one upload be read at a time, server by server, so the cap on each caps them all."""

    def __init__(self) -> None:
        self._anybody = asyncio.Lock()
        self._by_server = PerKey(asyncio.Lock)

    @asynccontextmanager
    async def take(self, server_id: int | None) -> AsyncIterator[None]:
        async with self._by_server[server_id], self._anybody:
            with SHORT_TURNS:
                yield


async def call(too_much: Fact, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Call the function in its own process. Past a cap, refuse with `too_much`."""
    return await call_within(LONGEST_SECONDS, too_much, partial(function, *args, **kwargs))


async def call_within(seconds: float, too_much: Fact, function: Callable[[], T]) -> T:
    request = pickle.dumps(function)
    with await asyncio.to_thread(_start) as process:
        try:
            output, errors = await asyncio.to_thread(_exchange, process, request, seconds)
        finally:
            process.kill()
    if process.returncode == _BUG and errors:  # on Windows, a killed process has that code too
        raise RuntimeError(errors.decode(errors="replace"))
    if process.returncode:
        raise Refusal(too_much.kind)
    result: T
    result, refused = await asyncio.to_thread(pickle.loads, output)
    if refused:
        raise Refusal(refused.kind, **refused.values)
    return result


def _start() -> subprocess.Popen[bytes]:
    give_back_free_memory()  # the last upload's, which would otherwise add to this one's
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def _exchange(
    process: subprocess.Popen[bytes], request: bytes, seconds: float
) -> tuple[bytes, bytes]:
    # The reader says its own id, since on Windows a virtual environment starts it by a launcher.
    if process.stdout and (reader_id := process.stdout.readline()):
        threading.Thread(target=_keep_caps, args=[int(reader_id), seconds], daemon=True).start()
    return process.communicate(request)


def _keep_caps(reader_id: int, seconds: float) -> None:
    """Watch the reader until it ends, and kill it if it passes a cap."""
    deadline = time.monotonic() + seconds
    with suppress(psutil.NoSuchProcess):
        reader = psutil.Process(reader_id)
        while _memory_bytes(reader) <= MOST_MEMORY_BYTES and time.monotonic() < deadline:
            time.sleep(_WATCH_SECONDS)
        reader.kill()


def _memory_bytes(process: psutil.Process) -> int:
    memory = process.memory_info()
    return memory.rss - getattr(memory, "shared", 0)  # only Linux tells libraries apart


def _serve() -> None:
    print(os.getpid(), flush=True)
    function = pickle.load(sys.stdin.buffer)
    answer = pickle.Pickler(sys.stdout.buffer)
    answer.fast = True  # a note of every object written would take a third as much memory again
    try:
        answer.dump((function(), None))
    except Refusal as refusal:
        answer.dump((None, refusal.fact))
    except MemoryError:  # it asked for more at once than the machine has
        sys.exit(_OUT_OF_MEMORY)


if __name__ == "__main__":
    _serve()
