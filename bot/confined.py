"""Reading uploads one at a time, each in a process of its own, under caps on memory and time.

A small upload can ask a decoder for gigabytes, in more ways than could be checked beforehand.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import ParamSpec, TypeVar

from bot.errors import Refusal
from bot.facts import Fact
from bot.keyed import Keyed

P = ParamSpec("P")
T = TypeVar("T")

MOST_MEMORY_BYTES = 250_000_000
LONGEST_SECONDS = 180
_BUG = 1  # Python's exit code for an uncaught exception


class Turns:
    """One at a time, so that the cap on each is the cap on all. Servers take it in turn."""

    def __init__(self) -> None:
        self._anybody = asyncio.Lock()
        self._by_server = Keyed(asyncio.Lock)

    @asynccontextmanager
    async def take(self, server_id: int | None) -> AsyncIterator[None]:
        async with self._by_server[server_id], self._anybody:
            yield


async def call(too_much: Fact, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Gives what the function does, refusals included. Past a cap, refuses with `too_much`."""
    request = pickle.dumps((function, args, kwargs))
    with await asyncio.to_thread(_start) as process:
        try:
            output, errors = await asyncio.to_thread(process.communicate, request, LONGEST_SECONDS)
        except subprocess.TimeoutExpired:
            raise Refusal(too_much.kind) from None
        finally:
            process.kill()
    if process.returncode == _BUG:
        raise RuntimeError(errors.decode(errors="replace"))
    if process.returncode:  # a library in C or Rust aborts when it is refused memory
        raise Refusal(too_much.kind)
    result: T
    result, refused = await asyncio.to_thread(pickle.loads, output)
    if refused:
        raise Refusal(refused.kind, **refused.values)
    return result


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def _serve() -> None:
    if sys.platform == "linux":  # others have no such cap, or ignore it
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    function, args, kwargs = pickle.load(sys.stdin.buffer)
    answer = pickle.Pickler(sys.stdout.buffer)
    answer.fast = True  # a note of every object written would take a third as much memory again
    try:
        answer.dump((function(*args, **kwargs), None))
    except Refusal as refusal:
        answer.dump((None, refusal.fact))
    except MemoryError:
        os.abort()


if __name__ == "__main__":
    _serve()
