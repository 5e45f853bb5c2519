"""Saying that something went through, when Discord has told its member that it failed."""

import logging
from contextlib import suppress

from bot.engine.transaction import Actor
from bot.errors import AlehouseError
from bot.facts import Fact
from bot.money import Currency
from bot.ui.delivery.channels import Channels
from bot.ui.delivery.failures import DELIVERY_ERRORS, cause
from bot.ui.delivery.gm_log import GmLog
from bot.wording import say

log = logging.getLogger(__name__)


class LostAnswers:
    def __init__(self, channels: Channels, gm_log: GmLog) -> None:
        self._channels = channels
        self._gm_log = gm_log

    async def tell(self, actor: Actor, entry_number: int | None) -> None:
        """The answer may have been private, so none of it is given."""
        text = f"<@{actor.user.id}> {say(Fact('answer_was_lost'), Currency())}"
        if entry_number:
            text += " " + say(Fact("entry_was_made", entry=entry_number), Currency())
        try:
            await self._channels.say(actor.channel_id, text, [actor.user.id])
        except DELIVERY_ERRORS as error:
            log.warning(
                "Could not say that interaction %s went through: %s",
                actor.interaction_id,
                cause(error),
            )
            with suppress(AlehouseError):
                await self._gm_log.post(actor.server_id, f"In <#{actor.channel_id}>: {text}")
