"""`/gm character`: giving, hiding, and the characters who wait for a member."""

import discord
from discord import app_commands

from bot.cogs.base import actor_of, command, route, user_of
from bot.cogs.confirming import Dialogue, with_confirm
from bot.cogs.gm.base import REASON, GmCog
from bot.cogs.options import MembersCharacter, UnclaimedCharacter
from bot.engine.admin import settings
from bot.engine.economy import log
from bot.engine.moving_in import cast, claims, removing
from bot.errors import Refusal
from bot.store.records.money import Entry
from bot.text import counted
from bot.ui import button_ids as ids
from bot.ui.card import GREY, Card
from bot.ui.cards import cast_cards
from bot.ui.client import Interaction, reply_to

REMOVE = Dialogue(removing.REMOVE, with_confirm(ids.RemoveRow, cast_cards.removal_preview))
REMOVE_REQUESTED = Dialogue(
    removing.REMOVE_REQUESTED, with_confirm(ids.RemoveRows, cast_cards.removals_preview)
)
_WHOSE = {
    "member": "Whose characters",
    "character": "Which one (all that they have or will have, unless you say)",
    "reason": REASON,
}


class CharacterCommands(GmCog):
    character = app_commands.Group(name="character", description="Look after the cast")

    @command(group=character)
    @app_commands.describe(
        name="An unclaimed character, or one of `member`'s",
        to="Their new member",
        member="Who has them now (leave this out for an unclaimed character)",
        reason=REASON,
    )
    async def give(
        self,
        interaction: Interaction,
        name: UnclaimedCharacter,
        to: discord.User,
        member: discord.User | None = None,
        reason: str | None = None,
    ) -> None:
        """Give a character to another member, with their purse and statement"""
        currency, owner = await self.currency(interaction), user_of(member) if member else None
        gift = await self.act(interaction, cast.give, name, user_of(to), owner, reason)
        await reply_to(interaction).private(cast_cards.gift_card(gift, currency))
        await self.check_log(interaction, gift.entry)

    async def _answer_with(self, interaction: Interaction, entry: Entry) -> None:
        await reply_to(interaction).private(await self.entry_text(interaction, entry))
        await self.check_log(interaction, entry)

    @command(group=character)
    @app_commands.describe(**_WHOSE)
    async def hide(
        self,
        interaction: Interaction,
        member: discord.User,
        character: MembersCharacter | None = None,
        reason: str | None = None,
    ) -> None:
        """Keep characters off leaderboards and out of other members' /balance and /profile"""
        user = user_of(member)
        entry = await self.act(interaction, cast.set_hidden, user, character, True, reason)
        await self._answer_with(interaction, entry)

    @command(group=character)
    @app_commands.describe(**_WHOSE)
    async def show(
        self,
        interaction: Interaction,
        member: discord.User,
        character: MembersCharacter | None = None,
        reason: str | None = None,
    ) -> None:
        """Stop hiding characters"""
        user = user_of(member)
        entry = await self.act(interaction, cast.set_hidden, user, character, False, reason)
        await self._answer_with(interaction, entry)

    async def _unclaimed(self, interaction: Interaction, number: int) -> Card:
        page = await self.scan(interaction, claims.page, number)
        return cast_cards.unclaimed_card(page, await self.currency(interaction))

    @command(group=character)
    @app_commands.describe(remove="A row that was never a character, to take out after a preview")
    async def unclaimed(
        self, interaction: Interaction, remove: UnclaimedCharacter | None = None
    ) -> None:
        """List the unclaimed characters, and approve or refuse claims"""
        if remove:
            asked = await self.act(interaction, removing.ask_to_remove, remove)
            await REMOVE.show(self, interaction, asked)
        else:
            await reply_to(interaction).private(await self._unclaimed(interaction, 0))

    @route(ids.UnclaimedPage)
    async def turn_unclaimed(self, interaction: Interaction, pressed: ids.UnclaimedPage) -> None:
        await reply_to(interaction).update(await self._unclaimed(interaction, pressed.page))

    @route(ids.AnswerCall, ids.AnswerClaim)
    async def answer_claim(
        self, interaction: Interaction, pressed: ids.AnswerCall | ids.AnswerClaim
    ) -> None:
        """Approve or refuse a claim, from its post in the log or from the list of the unclaimed."""
        entry = await self.act(
            interaction,
            claims.answer,
            pressed.member,
            pressed.character,
            approved=pressed.answer != "no",
            anyway=pressed.answer == "anyway",
            from_post=isinstance(pressed, ids.AnswerCall),
        )
        text = await self.entry_text(interaction, entry)
        if isinstance(pressed, ids.AnswerCall):
            card = Card(text)
        else:
            card = (await self._unclaimed(interaction, pressed.page)).headed(text)
        await (reply := reply_to(interaction)).show_outcome(card)
        server = await self.read(interaction, settings.settings)
        is_in_log = server.log_channel_id == interaction.channel_id
        if reply.is_lost and is_in_log and isinstance(pressed, ids.AnswerCall):
            await self.engine.write(entry.server_id, log.post, entry)  # its post was to show it
        await self.check_log(interaction, entry)

    @route(ids.ApproveMatching)
    async def approve_matching(
        self, interaction: Interaction, pressed: ids.ApproveMatching
    ) -> None:
        found = await self.scan(interaction, claims.clear_claims, pressed.until / 1000)
        actor, entries = actor_of(interaction), []
        for start in range(0, len(found), claims.APPROVED_AT_ONCE):
            some = found[start : start + claims.APPROVED_AT_ONCE]
            entries += await self.engine.write(
                actor.server_id, claims.approve_matching, actor, some
            )
            reply_to(interaction).has_acted = True
        if not entries:
            raise Refusal("no_matching_claims")
        card = await self._unclaimed(interaction, 0)
        await reply_to(interaction).show_outcome(
            card.headed(f"Approved {counted(len(entries), 'claim')}.")
        )

    @route(ids.AskToRemove)
    async def ask_to_remove(self, interaction: Interaction, pressed: ids.AskToRemove) -> None:
        await REMOVE_REQUESTED.ask(self, interaction, pressed.entry)

    @route(ids.RemoveRow, ids.RemoveRows)
    async def confirm_removal(self, interaction: Interaction, pressed: ids.Answer) -> None:
        dialogue = REMOVE if isinstance(pressed, ids.RemoveRow) else REMOVE_REQUESTED
        if entry := await dialogue.answer(self, interaction, pressed):
            card = Card(await self.entry_text(interaction, entry), GREY)
            await reply_to(interaction).show_outcome(card)
            await self.check_log(interaction, entry)
