"""Calling players to a board, and taking the call down once it is no longer true."""

import logging

from bot.engine import subjects
from bot.engine.changes import Board, Reminder
from bot.engine.runner import Engine
from bot.ui.cards import board_notes
from bot.ui.delivery.channels import Channels
from bot.ui.delivery.failures import DELIVERY_ERRORS, cause

log = logging.getLogger(__name__)


class Pings:
    """A board has one at most. Call these while holding its slot."""

    def __init__(self, engine: Engine, channels: Channels) -> None:
        self._engine = engine
        self._channels = channels

    async def post(self, reminder: Reminder, newest: Board, message_id: int | None) -> None:
        row, shown = newest.row, newest.shown
        if shown.prompt != reminder.board.shown.prompt or not shown.awaited:
            return
        text = board_notes.ping(newest, reminder.call, message_id)
        try:
            ping_id = await self._channels.say(row.channel_id, text, shown.awaited)
        except DELIVERY_ERRORS as error:
            log.warning("Could not remind the players of %s: %s", row.subject, cause(error))
            return
        await self._swap(newest, ping_id)

    async def remove_if_stale(self, board: Board) -> None:
        if board.has_stale_ping:
            await self._swap(board, None)

    async def _swap(self, board: Board, new_id: int | None) -> None:
        row, old_id = board.row, board.row.ping_id
        if old_id:
            await self._channels.try_delete(row.channel_id, old_id)
        row.ping_id, row.ping_prompt = new_id, board.shown.prompt if new_id else None
        await self._engine.write(
            row.server_id, subjects.swap_ping, row.subject, old_id, new_id, row.ping_prompt
        )
