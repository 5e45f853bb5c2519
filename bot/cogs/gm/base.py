"""What every `/gm` command and button shares: the check, and the log."""

from bot.cogs.base import BaseCog, actor_of
from bot.engine.admin import settings
from bot.engine.economy import log
from bot.errors import Refusal
from bot.store.records import Entry
from bot.ui.cards import log_cards
from bot.ui.client import Interaction, reply_to

REASON = "Why, for the books"


class GmCog(BaseCog):
    async def admit(self, interaction: Interaction) -> None:
        """Asked afresh each time, since a role can be taken away while a preview is open."""
        actor = actor_of(interaction)
        if actor.manages_server:
            return
        role_id = (await self.read(interaction, settings.settings)).gm_role_id
        if role_id not in actor.role_ids:
            raise Refusal("not_a_gm" if role_id else "no_gm_role", role=role_id)

    async def log(
        self, interaction: Interaction, entry: Entry, more: str = "", also_in: int | None = None
    ) -> None:
        """Call this after answering."""
        line = await self.read(interaction, log.line_for, entry)
        text = f"{log_cards.entry_text(line, await self.currency(interaction))}\n{more}".rstrip()
        if also_in:
            await self.client.gm_log.post_in(also_in, text)
        if problem := await self.client.gm_log.post(entry.server_id, text):
            await reply_to(interaction).private(f"That is done and recorded, but {problem}")
