"""`/privacy`: a member's data on this server."""

import asyncio

from discord.ext import commands

from bot.cogs.base import BaseCog, actor_of, command, route
from bot.engine.admin import privacy
from bot.money import mina
from bot.rosters import export
from bot.text import clip, listed, plain
from bot.ui import button_ids as ids
from bot.ui.card import GREY, Card
from bot.ui.client import Interaction, reply_to


class Privacy(BaseCog, commands.GroupCog, group_name="privacy"):
    """See or erase what Alehouse holds about you"""

    @command("export")
    async def download(self, interaction: Interaction) -> None:
        """Download everything that Alehouse holds about you on this server"""
        actor = actor_of(interaction)
        data = await self.engine.scan(actor.server_id, privacy.export, actor.user.id)
        file = await asyncio.to_thread(export.fitted, export.File("my-alehouse-data.json", data))
        await reply_to(interaction).private(Card("Your data on this server.").file(*file))

    @command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase your characters, purses and data on this server"""
        preview_id, names, total = await self.act(interaction, privacy.preview_forget)
        card = Card(
            "### Erase your data on this "
            f"server?\n{listed([plain(clip(name, 32)) for name in names])} "
            f"will be gone for good, with {mina(total)}. So will your id, portraits, notes and "
            "luck phrases. The ledger keeps its amounts, with no name on them.\n"
            "-# A keyed hash of your id stays, so that coming back earns no second starting purse, "
            "and so does the end time of any break. A loss cap becomes a day's break. "
            "Messages already posted are not changed."
        )
        await reply_to(interaction).private(card.confirmation(ids.Forget, preview_id))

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
