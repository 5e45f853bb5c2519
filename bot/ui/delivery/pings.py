"""Calling players to a board, and taking the call down once it is no longer true."""

import asyncio
import logging
from dataclasses import dataclass, field
from functools import partial

from bot.background import Background
from bot.engine import pings, subjects
from bot.engine.changes import Reminder
from bot.engine.runner import Engine
from bot.keyed import Keyed
from bot.ui.card import length
from bot.ui.cards import board_notes
from bot.ui.delivery.channels import Channels
from bot.ui.delivery.failures import DELIVERY_ERRORS, NO_ACCESS, cause, code_of
from bot.ui.delivery.slots import Slot
from bot.ui.delivery.traffic import TooLate, only_within

log = logging.getLogger(__name__)

LONGEST_MESSAGE = 2000
TRAVEL_SECONDS = 1  # a ping that leaves with less than this to go might arrive late


@dataclass(eq=False)
class _Call:
    reminder: Reminder
    slot: Slot  # which has the board as it is by now

    @property
    def line(self) -> str:
        return board_notes.ping(self.slot.board, self.reminder.call, self.slot.message_id)

    def seconds_to_leave(self, now: float) -> float:
        """0 or less if it is no longer true, or would not be when it arrived."""
        shown = self.slot.board.shown
        if shown.prompt != self.reminder.board.shown.prompt or not shown.awaited:
            return 0
        return (shown.deadline or 0) - TRAVEL_SECONDS - now


@dataclass
class _Queue:
    calls: list[_Call] = field(default_factory=list)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Pings:
    """A board has one at most. Those that wait for the same channel share a message."""

    def __init__(self, engine: Engine, background: Background, channels: Channels) -> None:
        self._engine = engine
        self._background = background
        self._channels = channels
        self._queues = Keyed(_Queue)
        self._to_take_down: set[int] = set()

    async def post(self, reminder: Reminder, slot: Slot) -> None:
        """A ping has a deadline, so it does not wait for a turn behind its channel's boards."""
        server_id, channel_id = slot.board.row.server_id, slot.board.row.channel_id
        queue, replaced = self._queues[server_id, channel_id], set[int]()
        queue.calls.append(call := _Call(reminder, slot))
        async with queue.lock:
            while call in queue.calls:
                await self._channels.room_in(channel_id)
                replaced |= await self._post_some(server_id, channel_id, queue)
        for ping_id in replaced:
            await self.take_down(server_id, channel_id, ping_id)

    async def take_down(self, server_id: int, channel_id: int, ping_id: int) -> None:
        """Remove a message's stale lines, and with the last of them the message."""
        if ping_id in self._to_take_down:
            return
        self._to_take_down.add(ping_id)
        async with self._channels.turn(server_id, channel_id):
            self._to_take_down.remove(ping_id)
            boards = await self._engine.read(server_id, pings.boards_called_by, ping_id)
            if standing := [board for board in boards if not board.has_stale_ping]:
                text = board_notes.still_awaited(standing)
                await self._channels.try_reword(channel_id, ping_id, text)
            else:
                await self._channels.try_delete(channel_id, ping_id)
            stale = [board.subject for board in boards if board.has_stale_ping]
            await self._engine.write(server_id, pings.mark_taken_down, ping_id, stale)

    async def _post_some(self, server_id: int, channel_id: int, queue: _Queue) -> set[int]:
        """One message, for as many calls as fit. Gives the ids of the pings that it replaces."""
        now = self._engine.clock()
        queue.calls = [call for call in queue.calls if call.seconds_to_leave(now) > 0]
        if not queue.calls:
            return set()
        calls = [queue.calls.pop(0)]
        room = LONGEST_MESSAGE - length(calls[0].line)
        while queue.calls and (room := room - length(queue.calls[0].line) - 1) >= 0:
            calls.append(queue.calls.pop(0))
        boards = [call.slot.board for call in calls]
        users = {user for board in boards for user in board.shown.awaited}
        try:
            with only_within(min(call.seconds_to_leave(now) for call in calls)):
                text = "\n".join(call.line for call in calls)
                ping_id = await self._channels.say(channel_id, text, sorted(users))
        except TooLate:
            queue.calls[:0] = calls  # some of them may have longer
            return set()
        except DELIVERY_ERRORS as error:
            log.warning("Could not remind the players in channel %s: %s", channel_id, cause(error))
            if code_of(error) == NO_ACCESS:  # a redraw finds out whether their clocks should wait
                for board in boards:
                    await self._engine.write(server_id, subjects.redraw, board.subject)
            return set()
        prompts = {board.subject: board.shown.prompt for board in boards}
        record = partial(self._engine.write, server_id, pings.mark_posted, ping_id, prompts)
        return await self._background.persist("Recording a ping", record)
