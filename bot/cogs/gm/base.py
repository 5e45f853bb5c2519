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
from bot.ui.delivery import failures
from bot.ui.delivery.obstacles import how_to_add_bot, lacks_bot_user
from bot.wording import say

REASON = "Why, for the books"


class GmCog(BaseCog):
    async def admit(self, interaction: Interaction) -> None:
        """Refuse anybody but a GM. Asked at every press, since a role can be taken away."""
        actor = actor_of(interaction)
        if actor.manages_server:
            return
        role_id = (await self.read(interaction, settings.settings)).gm_role_id
        if role_id not in actor.role_ids:
            raise Refusal("not_a_gm" if role_id else "no_gm_role", role=role_id)

    async def entry_text(self, interaction: Interaction, entry: Entry) -> str:
        line = await self.read(interaction, log.line_for, entry)
        return log_cards.entry_text(line, await self.currency(interaction))

    async def check_log(self, interaction: Interaction, entry: Entry) -> None:
        """Tell the GM, after their answer, if the log channel has refused the entry's post."""
        reply = reply_to(interaction)
        reply.has_acted, reply.entry_number = True, entry.number
        channel_id = (await self.read(interaction, settings.settings)).log_channel_id
        if channel_id and (code := await self.publisher.courier.refusal_of(entry, channel_id)):
            fact = Fact("log_refused", channel=channel_id, fix=failures.how_to_mend(code))
            if lacks_bot_user(interaction):
                why = Fact("needs_bot_user", fix=how_to_add_bot(interaction))
                fact = Fact("log_needs_bot_user", why=why)
            await reply.private(say(fact, Currency()))
