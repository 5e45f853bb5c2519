"""What every `/gm` command and button shares: the check, and the log."""

import discord

from bot.cogs.base import BaseCog
from bot.engine.admin import settings
from bot.engine.economy import log
from bot.errors import Refusal
from bot.store.records import Entry
from bot.ui.cards.log_cards import entry_text
from bot.ui.client import Interaction, reply_to

REASON = "Why, for the books"


class GmCog(BaseCog):
    async def admit(self, interaction: Interaction) -> None:
        """Asked afresh each time, since a role can be taken away while a preview is open."""
        if interaction.permissions.manage_guild:
            return
        role_id = (await self.read(interaction, settings.settings)).gm_role_id
        user = interaction.user
        if not (role_id and isinstance(user, discord.Member) and user.get_role(role_id)):
            role = f"the <@&{role_id}> role" if role_id else "a GM role, named with `/gm setup`"
            raise Refusal(f"That is for GMs. You need Manage Server, or {role}.")

    async def log(self, interaction: Interaction, entry: Entry, more: str = "") -> None:
        """Call this after answering."""
        text = f"{entry_text(log.LogLine(entry, interaction.user.id))}\n{more}".rstrip()
        if problem := await self.publisher.tell_gms(entry.server_id, text):
            await reply_to(interaction).private(f"That is done and recorded, but {problem}")
