"""Posting in a server's log channel."""

import logging

from bot.engine.admin import settings
from bot.engine.runner import Engine
from bot.ui.card import Card
from bot.ui.delivery import failures
from bot.ui.delivery.channels import Channels
from bot.ui.delivery.failures import DELIVERY_ERRORS, cause

log = logging.getLogger(__name__)


class GmLog:
    def __init__(self, engine: Engine, channels: Channels) -> None:
        self._engine = engine
        self._channels = channels

    async def post(self, server_id: int, content: str | Card) -> str | None:
        """Does nothing where there is no log channel. Gives the reason if it fails."""
        channel_id = (await self._engine.read(server_id, settings.settings)).log_channel_id
        return await self.post_in(channel_id, content) if channel_id else None

    async def post_in(self, channel_id: int, content: str | Card) -> str | None:
        card = Card(content) if isinstance(content, str) else content
        try:
            await self._channels.post(channel_id, card)
        except DELIVERY_ERRORS as error:
            log.warning("Could not post in log channel %s: %s", channel_id, cause(error))
            permission = failures.permission_behind(error)
            fix = f"Give me {permission} there" if permission else "Check it with `/gm setup`"
            if failures.code_of(error) in failures.THREAD_LOCKED:
                fix = "Unlock that thread"
            return f"I could not post this in <#{channel_id}>. {fix}."
        return None
