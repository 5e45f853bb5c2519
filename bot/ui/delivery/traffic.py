"""The order in which requests leave: acknowledgements first, the rest as Discord allows."""

import asyncio
import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import SimpleNamespace

import aiohttp

log = logging.getLogger(__name__)

MOST_CONNECTIONS = 200  # unlimited, a rush of clicks would exhaust a host's file descriptors
MOST_FOR_MESSAGES = 100  # the other connections are kept for acknowledgements
REQUESTS_PER_SECOND = 40  # Discord allows 50, and bans bots that keep exceeding it
BACKGROUND_PER_SECOND = 30  # which leaves some of those for answering members

_CHANNEL = re.compile(r"/channels/(\d+)")
_last_moment: ContextVar[float | None] = ContextVar("last_moment", default=None)
_gives_way = ContextVar("gives_way", default=False)


class TooLate(Exception):
    """The request was not sent."""


class AskedToWait(Exception):
    """The request was refused with 429. Its channel's next turn comes after the wait."""


@contextmanager
def without_waiting() -> Iterator[None]:
    """Raise `AskedToWait` for a channel's 429, where discord.py would wait with our lock held."""
    before = _gives_way.set(True)
    try:
        yield
    finally:
        _gives_way.reset(before)


@contextmanager
def only_within(seconds: float) -> Iterator[None]:
    """Raise `TooLate` if a request cannot leave in time. One that has left is never cut short."""
    before = _last_moment.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _last_moment.reset(before)


class Pace:
    """Evenly spaced, after a few at once. A quota for each second would let two through as one."""

    def __init__(self, per_second: int, at_once: int = 5) -> None:
        self._step = 1 / per_second
        self._head_start = (at_once - 1) * self._step
        self._next_at = 0.0

    async def keep(self) -> None:
        now = time.monotonic()
        at = max(self._next_at, now - self._head_start)
        self._next_at = at + self._step
        if at > now:
            await asyncio.sleep(at - now)


class Pauses:
    def __init__(self) -> None:
        self._until: dict[int, float] = {}

    def begin(self, channel_id: int, seconds: float) -> None:
        now = time.monotonic()
        self._until = {each: at for each, at in self._until.items() if at > now}
        self._until[channel_id] = now + seconds

    async def wait_out(self, channel_id: int) -> None:
        while (seconds := self._until.get(channel_id, 0) - time.monotonic()) > 0:
            log.debug("Channel %s has room again in %.1f s", channel_id, seconds)
            await asyncio.sleep(seconds)


class Traffic:
    """Sees each try of each request, through aiohttp's trace.

    That is after discord.py has waited for any rate limit, so nothing here is held meanwhile.
    """

    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._leaving)
        self.trace.on_request_end.append(self._answered)
        self.trace.on_request_exception.append(self._ended)
        self._pace = Pace(REQUESTS_PER_SECOND)
        self._background_pace = Pace(BACKGROUND_PER_SECOND)
        self._has_seen_any = False
        self._connections = asyncio.Semaphore(MOST_FOR_MESSAGES)
        self.full_channels = Pauses()  # a request would wait, or be kept afterwards
        self.refused_channels = Pauses()  # by a limit that no header foretells, as on old messages

    async def keep_background_pace(self) -> None:
        if self._has_seen_any:  # the demo's Discord is not reached by HTTP, and has no limits
            await self._background_pace.keep()

    async def _leaving(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        path, self._has_seen_any = sent.url.raw_path, True
        request.channel = _CHANNEL.search(path)
        request.holds_connection = False
        if request.channel or "/webhooks/" in path:
            if request.channel:
                await self._pace.keep()
            await self._connections.acquire()
            if (last_moment := _last_moment.get()) and time.monotonic() > last_moment:
                self._connections.release()
                raise TooLate
            request.holds_connection = True

    async def _answered(
        self, _: object, request: SimpleNamespace, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        await self._ended(_, request, ended)
        if not request.channel:
            return
        channel_id, headers = int(request.channel[1]), ended.response.headers
        # Whoever takes the last request is kept by discord.py until the limit resets.
        if headers.get("X-RateLimit-Remaining") in ("0", "1"):
            self.full_channels.begin(channel_id, float(headers["X-RateLimit-Reset-After"]))
        is_for_channel = headers.get("X-RateLimit-Scope") in ("user", "shared")
        if ended.response.status == 429 and is_for_channel and _gives_way.get():
            self.refused_channels.begin(channel_id, float(headers["Retry-After"]))
            ended.response.release()
            raise AskedToWait

    async def _ended(self, _: object, request: SimpleNamespace, __: object) -> None:
        if request.holds_connection:
            request.holds_connection = False
            self._connections.release()
