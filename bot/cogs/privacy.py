"""`/privacy`: a member's data on this server."""

import asyncio

from discord.ext import commands

from bot.cogs.base import BaseCog, command, route, user_of
from bot.cogs.confirming import Dialogue, with_confirm
from bot.engine.admin import privacy
from bot.ui import button_ids as ids
from bot.ui.cards import privacy_cards
from bot.ui.client import Interaction, reply_to

FORGET = Dialogue(privacy.FORGET, with_confirm(ids.Forget, privacy_cards.forget_preview))
SECONDS_BETWEEN_TRIES = 2
MOST_TRIES = 400  # about as long as the answer can be edited


class Privacy(BaseCog, commands.GroupCog, group_name="privacy"):
    """See or erase what Alehouse holds about you"""

    @command("export")
    async def download(self, interaction: Interaction) -> None:
        """Download everything that Alehouse holds about you on this server"""
        data = await self.scan(interaction, privacy.export, user_of(interaction.user))
        currency = await self.currency(interaction)
        card = await asyncio.to_thread(privacy_cards.export_card, data, currency)
        await reply_to(interaction).private(card)

    @command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase your characters, purses and data on this server"""
        await FORGET.ask(self, interaction)

    @route(ids.Forget)
    async def confirm(self, interaction: Interaction, pressed: ids.Forget) -> None:
        if not await FORGET.answer(self, interaction, pressed):
            return
        reply = reply_to(interaction)
        # A long read, such as a GM's export, keeps the old rows in the database's log meanwhile.
        for tries in range(MOST_TRIES):
            if await self.engine.database.empty_log():
                await reply.show_outcome(privacy_cards.erased())
                return
            if tries == 0:
                await reply.show_outcome(privacy_cards.erasing())
            await self.client.background.sleep(SECONDS_BETWEEN_TRIES)
