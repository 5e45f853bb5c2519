"""`/recap`."""

import asyncio

from discord import app_commands

from bot.cogs.base import BaseCog, actor_of, command
from bot.engine.matches.recap import MOST_HOURS, USUAL_HOURS, recap_of
from bot.ui.cards import recap_cards
from bot.ui.client import Interaction, reply_to


class Recaps(BaseCog):
    @command()
    @app_commands.describe(
        hours=f"How far to look back: 1 to {MOST_HOURS} ({USUAL_HOURS} unless given)",
        public="Post it for everybody here",
    )
    async def recap(
        self, interaction: Interaction, hours: int = USUAL_HOURS, public: bool = False
    ) -> None:
        """Sum up what was played in this channel lately"""
        actor, reply = actor_of(interaction), reply_to(interaction)
        recap = await self.engine.scan(actor.server_id, recap_of, actor.channel_id, hours)
        card = await asyncio.to_thread(recap_cards.recap_card, recap)
        await (reply.public(card, recap_cards.summary(recap)) if public else reply.private(card))
