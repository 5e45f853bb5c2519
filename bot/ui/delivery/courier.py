"""Sending what waits in the outbox: each channel's in order, and once."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bot.concurrency.background import Background
from bot.concurrency.per_key import PerKey
from bot.engine import messages
from bot.engine.core import outbox
from bot.engine.core.changes import Board
from bot.engine.core.pings import Call
from bot.engine.core.runner import Engine
from bot.engine.messages import Batch, Sent
from bot.engine.scheduler import Shard
from bot.engine.tables import planning
from bot.errors import Busy, StorageError
from bot.store.records.money import Entry
from bot.store.records.outbox import Message
from bot.store.records.subjects import Subject
from bot.ui.card import LONGEST_CONTENT, length
from bot.ui.cards import board_notes
from bot.ui.cards.letters import Letter, letter_for
from bot.ui.delivery import failures
from bot.ui.delivery.channels import Channels
from bot.ui.delivery.failures import DELIVERY_ERRORS, cause, code_of
from bot.ui.delivery.traffic import TooLate, only_within

log = logging.getLogger(__name__)

# The last is repeated until the message goes stale.
RETRY_SECONDS = (10, 30, 120, 300)


@dataclass
class _Queue:
    """One channel's."""

    server_id: int = 0
    channel_id: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    rounds_begun: int = 0
    failures: int = 0  # running
    retry: asyncio.Task[None] | None = None


class _Parcel(NamedTuple):
    """What goes next, as one message."""

    carried: list[Message]
    write: Callable[..., Letter]
    seconds_to_leave: float
    links: dict[Subject, int | None]


def _nonce(carried: list[Message]) -> str:
    both = "".join(message.nonce for message in carried)
    return hashlib.sha256(both.encode()).hexdigest()[: outbox.LONGEST_NONCE]


class Courier:
    """A passing failure is tried again, and a lasting one drops the message."""

    def __init__(
        self,
        engine: Engine,
        background: Background,
        channels: Channels,
        message_id_of: Callable[[Board], int | None],
        wait_for_board: Callable[[Board], bool],
    ) -> None:
        """`wait_for_board` says whether a board is moving, and if so sends again afterwards."""
        self._engine = engine
        self._background = background
        self._channels = channels
        self._message_id_of = message_id_of
        self._wait_for_board = wait_for_board
        self._queues = PerKey(_Queue)
        self._refusals: dict[int, tuple[Message, int]] = {}  # each channel's last, and its code

    def send_later(self, server_id: int, channel_id: int) -> "asyncio.Task[None]":
        queue = self._queues[channel_id]
        queue.server_id, queue.channel_id = server_id, channel_id
        return self._background.spawn(self._make_round(queue, queue.rounds_begun))

    async def flush(self, server_id: int, channel_id: int) -> None:
        """Wait while whatever is there has a try."""
        await asyncio.wait([self.send_later(server_id, channel_id)])

    async def refusal_of(self, entry: Entry, channel_id: int) -> int | None:
        """Wait for an entry's post in the log, and give Discord's code if that is refused."""
        await self.flush(entry.server_id, channel_id)
        message, code = self._refusals.get(channel_id, (None, None))
        if message is None or message.topic != outbox.LOG_ENTRY:
            return None
        return code if message.values["number"] >= entry.number else None

    async def catch_up(self, shard: Shard) -> None:
        """Send what a stop or an outage left waiting."""
        find = partial(messages.places_waiting, self._engine, shard)
        for place in await self._background.persist("Opening the outbox", find):
            self.send_later(*place)

    async def _make_round(self, queue: _Queue, rounds_before: int) -> None:
        async with queue.lock:
            if queue.rounds_begun > rounds_before:
                return  # one has begun and ended since this was asked for
            queue.rounds_begun += 1
            try:
                while await self._send_next(queue.server_id, queue.channel_id):
                    queue.failures = 0
            except (*DELIVERY_ERRORS, StorageError, Busy) as error:
                log.warning("Could not post in channel %s yet: %s", queue.channel_id, cause(error))
                queue.retry = queue.retry or self._background.spawn(self._retry(queue))

    async def _retry(self, queue: _Queue) -> None:
        await self._background.sleep(RETRY_SECONDS[min(queue.failures, len(RETRY_SECONDS) - 1)])
        queue.retry, queue.failures = None, queue.failures + 1
        await self._make_round(queue, queue.rounds_begun)

    async def _send_next(self, server_id: int, channel_id: int) -> bool:
        """Send or drop the channel's next message. Gives whether any more wait."""
        await self._channels.room_in(channel_id)  # first, so that calls gather meanwhile
        # By the writer, so that it is in order with the commits that record where boards are.
        batch = await self._engine.write(server_id, messages.next_batch, channel_id)
        batch = await messages.read_at_length(self._engine, batch)
        pairs = zip(batch.messages, batch.contents, strict=True)
        if stale := [message for message, content in pairs if content is None]:
            return await self._remove(stale)
        if not batch.messages:
            return False
        if batch.messages[0].topic == outbox.CALL and self._wait_for_board(batch.contents[0].board):
            return False
        carried = batch.messages[:1]
        try:
            carried, write, seconds, links = self._prepare(batch)
            with only_within(seconds):
                sent = await self._channels.send(channel_id, write, _nonce(carried))
        except TooLate:
            return True
        except DELIVERY_ERRORS as error:
            if failures.is_passing(error):
                raise
            if code_of(error) == failures.UNKNOWN_MESSAGE:  # it did arrive before, and was deleted
                return await self._remove(carried)
            log.warning("Could not post in channel %s: %s", channel_id, cause(error))
            self._refusals[channel_id] = carried[-1], code_of(error) or -1
            if code_of(error) == failures.UNKNOWN_CHANNEL:  # a void can reopen a tournament there
                await self._engine.write(server_id, planning.drop_place, channel_id)
            is_gone = code_of(error) in (failures.UNKNOWN_CHANNEL, failures.UNKNOWN_SERVER)
            return await self._remove(carried, refused=not is_gone)
        except Exception:  # or it would hold up all behind it
            log.exception("Dropping a message for channel %s that cannot be worded", channel_id)
            return await self._remove(carried)
        return await self._remove(carried, sent._replace(links=links))

    def _prepare(self, batch: Batch) -> _Parcel:
        first = batch.messages[0]
        if first.topic != outbox.CALL:
            write = partial(letter_for, first.topic, batch.content, batch.currency)
            return _Parcel(batch.messages, write, messages.STALE_SECONDS, {})
        links = {call.board.subject: self._message_id_of(call.board) for call in batch.contents}

        def write_for(calls: list[Call], *, names: bool) -> Letter:
            latest = {call.board.subject: call for call in calls}  # one line for each board
            lines = [
                board_notes.ping(call.board, call.asks, links[subject], names=names)
                for subject, call in latest.items()
            ]
            users = {user for call in calls for user in call.board.shown.awaited}
            return Letter("\n".join(lines), sorted(users))

        calls = batch.contents[:1]
        for call in batch.contents[1:]:
            text = str(write_for([*calls, call], names=True).content)
            if length(text) > LONGEST_CONTENT or self._wait_for_board(call.board):
                break
            calls.append(call)
        seconds = min(call.stale_at for call in calls) - self._engine.clock()
        return _Parcel(batch.messages[: len(calls)], partial(write_for, calls), seconds, links)

    async def _remove(
        self, done: list[Message], sent: Sent | None = None, *, refused: bool = False
    ) -> bool:
        remove = partial(
            self._engine.write, done[0].server_id, messages.remove, done, sent, refused
        )
        return await self._background.persist("Recording a message", remove)
