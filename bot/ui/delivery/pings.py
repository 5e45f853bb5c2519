"""Keeping a ping true, and taking it down once it cannot be."""

from functools import partial

from bot.engine.core import pings
from bot.engine.core.runner import Engine
from bot.ui.cards import board_notes
from bot.ui.delivery.channels import Channels


class StalePings:
    def __init__(self, engine: Engine, channels: Channels) -> None:
        self._engine = engine
        self._channels = channels
        self._to_revise: set[int] = set()

    async def revise(self, server_id: int, channel_id: int, ping_id: int) -> None:
        """Mend a message's links, and remove its stale lines, and with the last of them itself."""
        if ping_id in self._to_revise:
            return
        self._to_revise.add(ping_id)
        async with self._channels.turn(server_id, channel_id):
            self._to_revise.remove(ping_id)
            boards = await self._engine.read(server_id, pings.boards_called_by, ping_id)
            if standing := [board for board in boards if not board.has_stale_ping]:
                write = partial(board_notes.still_awaited, standing)
                await self._channels.try_reword(channel_id, ping_id, write)
            else:
                await self._channels.try_delete(channel_id, ping_id)
            stale = [board.subject for board in boards if board.has_stale_ping]
            await self._engine.write(server_id, pings.mark_taken_down, ping_id, stale)
