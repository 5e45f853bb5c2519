"""`/match`, `Receipt` and `/recap`: the story of a match, or of an evening."""

import asyncio

from discord import app_commands

from bot.cogs.base import BaseCog, actor_of, command, route, show_own_copy
from bot.cogs.board_presses import board_route
from bot.engine.matches import receipts
from bot.engine.matches.recap import MOST_HOURS, USUAL_HOURS, recap_of, recap_of_last_play
from bot.ui import button_ids as ids
from bot.ui.card import Card
from bot.ui.cards import recap_cards
from bot.ui.client import Interaction, reply_to
from bot.ui.stories.story_card import story_card

_KEPT_PRIVATE = "-# Only you see this: a match can be posted only in its own channel."


class Stories(BaseCog):
    async def _story(self, interaction: Interaction, number: int, page: int = 1) -> Card:
        proof = await self.scan(interaction, receipts.proof_for, actor_of(interaction), number)
        return await asyncio.to_thread(story_card, proof, page)

    @command()
    @app_commands.describe(match="The number on its board", public="Post it in its own channel")
    async def match(self, interaction: Interaction, match: int, public: bool = False) -> None:
        """Read how a match went, move by move"""
        actor, reply = actor_of(interaction), reply_to(interaction)
        proof = await self.scan(interaction, receipts.proof_for, actor, match)
        card = await asyncio.to_thread(story_card, proof)
        if public and proof.board.channel_id == actor.channel_id:
            await reply.public(card)
        else:
            await reply.private(card.text(_KEPT_PRIVATE) if public else card)

    @board_route(ids.Receipt)
    async def receipt(self, interaction: Interaction, pressed: ids.Receipt) -> None:
        await reply_to(interaction).private(await self._story(interaction, pressed.match))

    @route(ids.StoryPage)
    async def turn_page(self, interaction: Interaction, pressed: ids.StoryPage) -> None:
        """Turn the page in the reader's own copy. A public story stays at its first page."""
        await show_own_copy(
            interaction, await self._story(interaction, pressed.match, pressed.page)
        )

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
        recap = await self.scan(interaction, recap_of, actor.channel_id, hours)
        card = await asyncio.to_thread(recap_cards.recap_card, recap)
        await (reply.public(card, recap_cards.summary(recap)) if public else reply.private(card))

    @route(ids.LookBack)
    async def look_back(self, interaction: Interaction, pressed: ids.LookBack) -> None:
        recap = await self.scan(interaction, recap_of_last_play, actor_of(interaction).channel_id)
        await show_own_copy(interaction, await asyncio.to_thread(recap_cards.recap_card, recap))
