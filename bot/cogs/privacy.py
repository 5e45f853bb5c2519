"""`/privacy`: a member's data on this server."""

import asyncio
from functools import partial

from discord.ext import commands

from bot.cogs.base import BaseCog, command, route, user_of
from bot.cogs.confirming import Dialogue, with_confirm
from bot.engine.admin import privacy
from bot.errors import StorageError
from bot.ui import button_ids as ids
from bot.ui.card import Card
from bot.ui.cards import privacy_cards
from bot.ui.client import Interaction, reply_to

FORGET = Dialogue(privacy.FORGET, with_confirm(ids.Forget, privacy_cards.forget_preview))
SECONDS_BETWEEN_TRIES = 2
EDITABLE_SECONDS = 14 * 60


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
        currency, reply = await self.currency(interaction), reply_to(interaction)
        if not (done := await FORGET.answer(self, interaction, pressed)):
            return
        card = partial(privacy_cards.forgotten, done, currency)
        is_off_disk = await self._empty_log()
        if not is_off_disk:
            self.client.background.spawn(self._finish(interaction, card(is_off_disk=True)))
        await reply.show_outcome(card(is_off_disk=is_off_disk))

    async def _empty_log(self) -> bool:
        """A long read, such as a GM's export, keeps the old rows in the database's log."""
        try:
            return await self.engine.database.empty_log()
        except StorageError:
            return False

    async def _finish(self, interaction: Interaction, erased: Card) -> None:
        """Empty the log however long that takes, and say so if the answer can still be edited."""
        reply, last_edit = reply_to(interaction), self.engine.clock() + EDITABLE_SECONDS
        while True:
            await self.client.background.sleep(SECONDS_BETWEEN_TRIES)
            if await self._empty_log():
                break
        if self.engine.clock() < last_edit:
            await reply.show_outcome(erased)
