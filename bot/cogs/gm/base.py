"""What every `/gm` command and button shares: the check, and the log."""

from bot.cogs.base import BaseCog, actor_of
from bot.engine.admin import settings
from bot.engine.economy import log
from bot.errors import Refusal
from bot.facts import Fact
from bot.money import Currency
from bot.store.records.money import Entry
from bot.ui.cards import log_cards
from bot.ui.client import Interaction, reply_to
from bot.ui.delivery.obstacles import how_to_add_bot, lacks_bot_user
from bot.wording import say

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

    async def entry_text(self, interaction: Interaction, entry: Entry) -> str:
        line = await self.read(interaction, log.line_for, entry)
        return log_cards.entry_text(line, await self.currency(interaction))

    async def log(
        self, interaction: Interaction, entry: Entry, more: str = "", also_in: int | None = None
    ) -> None:
        """Call this after answering."""
        reply = reply_to(interaction)
        reply.has_acted, reply.entry_number = True, entry.number
        text = f"{await self.entry_text(interaction, entry)}\n{more}".rstrip()
        if also_in:
            await self.client.gm_log.post_in(also_in, text)
        if problem := await self.client.gm_log.post(entry.server_id, text):
            if lacks_bot_user(interaction):
                fact = Fact("needs_bot_user", fix=how_to_add_bot(interaction))
                problem = f"I could not post it in the log channel. {say(fact, Currency())}"
            await reply.private(f"That is done and recorded, but {problem}")
