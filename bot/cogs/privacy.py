"""`/privacy`: a member's data on this server."""

import asyncio

from discord.ext import commands

from bot.cogs.base import BaseCog, actor_of, command, route
from bot.engine.admin import privacy
from bot.ui import button_ids as ids
from bot.ui.card import GREY, Card
from bot.ui.cards import privacy_cards
from bot.ui.client import Interaction, reply_to


class Privacy(BaseCog, commands.GroupCog, group_name="privacy"):
    """See or erase what Alehouse holds about you"""

    @command("export")
    async def download(self, interaction: Interaction) -> None:
        """Download everything that Alehouse holds about you on this server"""
        actor = actor_of(interaction)
        data = await self.engine.scan(actor.server_id, privacy.export, actor.user.id)
        card = await asyncio.to_thread(
            privacy_cards.export_card, data, await self.currency(interaction)
        )
        await reply_to(interaction).private(card)

    @command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase your characters, purses and data on this server"""
        preview_id, names, total = await self.act(interaction, privacy.preview_forget)
        card = privacy_cards.forget_preview(
            names, total, preview_id, await self.currency(interaction)
        )
        await reply_to(interaction).private(card)

    @route(ids.Forget)
    async def confirm(self, interaction: Interaction, pressed: ids.Forget) -> None:
        if not pressed.is_yes:
            await self.discard(interaction, "forget", pressed.about)
            return
        await self.act(interaction, privacy.forget, pressed.about)
        await self.engine.database.empty_log()
        await reply_to(interaction).conclude(
            Card("Your data on this server has been erased.", GREY)
        )
