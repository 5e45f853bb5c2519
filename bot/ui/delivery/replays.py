"""Knowing an interaction that Discord has given up on, such as one replayed after a resume."""

import logging

import discord

from bot.ui.delivery.reply import Reply

log = logging.getLogger(__name__)

FIRST_RESPONSE_SECONDS = 3


class Replays:
    """Finds interactions whose members were told that they failed, which must then do nothing.

    The age in an id only raises the suspicion, since this machine's clock may be wrong. Discord
    has the last word, by taking or refusing an acknowledgement.
    """

    def __init__(self) -> None:
        self.clock_lead = 0.0  # how far this machine's clock is ahead of Discord's, in seconds

    async def has_expired(self, interaction: discord.Interaction, reply: Reply) -> bool:
        age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        self.clock_lead = min(self.clock_lead, age)  # nothing arrives before it is sent
        if age - self.clock_lead <= FIRST_RESPONSE_SECONDS:
            return False
        await reply.defer()
        if interaction.response.is_done():
            self.clock_lead = age
            return False
        if reply.is_too_late:
            log.info("Ignored an interaction that came %d s late", age - self.clock_lead)
        return reply.is_too_late
