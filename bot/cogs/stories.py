"""`/match` and `Receipt`: the story of a match."""

import asyncio

from discord import app_commands

from bot.cogs.base import BaseCog, actor_of, command, route
from bot.engine.matches import receipts
from bot.ui import button_ids as ids
from bot.ui.card import Card
from bot.ui.client import Interaction, reply_to
from bot.ui.stories.story_card import story_card


class Stories(BaseCog):
    async def _story(self, interaction: Interaction, number: int, page: int = 1) -> Card:
        actor = actor_of(interaction)
        proof = await self.engine.scan(actor.server_id, receipts.proof_of, actor.user.id, number)
        return await asyncio.to_thread(story_card, proof, page)

    @command()
    @app_commands.describe(match="The number on its board", public="Show it to the whole channel")
    async def match(self, interaction: Interaction, match: int, public: bool = False) -> None:
        """Read how a match went, move by move"""
        reply, card = reply_to(interaction), await self._story(interaction, match)
        await (reply.public(card) if public else reply.private(card))

    @route(ids.Receipt)
    async def receipt(self, interaction: Interaction, pressed: ids.Receipt) -> None:
        await reply_to(interaction).private(await self._story(interaction, pressed.match))

    @route(ids.StoryPage)
    async def turn_page(self, interaction: Interaction, pressed: ids.StoryPage) -> None:
        """A public story stays at its first page, and each reader goes on in their own copy."""
        reply = reply_to(interaction)
        card = await self._story(interaction, pressed.match, pressed.page)
        is_own = interaction.message is not None and interaction.message.flags.ephemeral
        await (reply.update(card) if is_own else reply.private(card))
