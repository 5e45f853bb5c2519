"""`/gm grant` and `/gm take`."""

import discord
from discord import app_commands

from bot.cogs.base import command, user_of
from bot.cogs.gm.base import REASON, GmCog
from bot.cogs.options import MembersCharacter
from bot.engine.economy import payments
from bot.errors import Refusal
from bot.money import amount_of
from bot.ui.client import Interaction, reply_to
from bot.ui.delivery.obstacles import check_has_bot_user
from bot.ui.names import bold
from bot.wording import say

_AMOUNT = "How much, with up to two decimals"
_CHARACTER = "Which of their characters (the one they play here, unless you say)"


class GrantCommands(GmCog):
    async def _report(self, interaction: Interaction, done: payments.Adjustment, way: str) -> None:
        currency = await self.currency(interaction)
        entry = done.entry
        whose = f"{bold(done.guest.name)}, who now has {currency.amount(done.balance)}."
        text = f"{say(entry.fact, currency)} {way} {whose}"
        await reply_to(interaction).private(f"{text}\n-# Entry {entry.number}")
        await self.check_log(interaction, entry)

    @command()
    @app_commands.describe(
        amount=_AMOUNT,
        member="Whom to pay",
        role="Or pay everybody with this role",
        character=_CHARACTER,
        reason=REASON,
    )
    async def grant(
        self,
        interaction: Interaction,
        amount: float,
        member: discord.User | None = None,
        role: discord.Role | None = None,
        character: MembersCharacter | None = None,
        reason: str | None = None,
    ) -> None:
        """Bring money into the world, for a member or a whole role"""
        if member and not role:
            user, paid = user_of(member), amount_of(amount)
            done = await self.act(interaction, payments.grant, user, paid, character, reason)
            await self._report(interaction, done, "to")
        elif role and not member and not character:
            await self._grant_to_role(interaction, role, amount_of(amount), reason)
        else:
            raise Refusal("grant_needs_one_target")

    async def _grant_to_role(
        self, interaction: Interaction, role: discord.Role, amount: int, reason: str | None
    ) -> None:
        currency = await self.currency(interaction)
        check_has_bot_user(interaction)
        if not self.client.intents.members:
            raise Refusal("cannot_list_members")
        try:
            users = [
                user_of(member)
                async for member in role.guild.fetch_members(limit=None)
                if not member.bot and (role.is_default() or member.get_role(role.id))
            ]
        except discord.Forbidden:
            raise Refusal("cannot_list_members") from None
        if not users:
            raise Refusal("role_is_empty", role=role.id)
        done = await self.act(interaction, payments.grant_to_all, users, amount, reason, role.id)
        text = f"{say(done.entry.fact, currency)}: {say(done.total, currency)}"
        await reply_to(interaction).private(f"{text}\n-# Entry {done.entry.number}")
        await self.check_log(interaction, done.entry)

    @command()
    @app_commands.describe(amount=_AMOUNT, member="From whom", character=_CHARACTER, reason=REASON)
    async def take(
        self,
        interaction: Interaction,
        amount: float,
        member: discord.User,
        character: MembersCharacter | None = None,
        reason: str | None = None,
    ) -> None:
        """Take money out of the world"""
        user, taken = user_of(member), amount_of(amount)
        done = await self.act(interaction, payments.take, user, taken, character, reason)
        await self._report(interaction, done, "from")
