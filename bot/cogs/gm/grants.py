"""`/gm grant` and `/gm take`."""

import discord
from discord import app_commands

from bot.cogs.base import MembersCharacter, command, user_of
from bot.cogs.gm.base import REASON, GmCog
from bot.engine.economy import payments
from bot.errors import Refusal
from bot.money import amount_of, mina
from bot.text import counted
from bot.ui.client import Interaction, reply_to

_AMOUNT = "Mina, with up to two decimals"
_CHARACTER = "Which of their characters (the active one, unless you say)"
_NO_INTENT = (
    "I cannot list a role's members, so nobody was paid. Ask the host to turn on the Server "
    "Members intent and set `members_intent = true`, or grant to one `member` at a time."
)


class GrantCommands(GmCog):
    async def _report(self, interaction: Interaction, done: payments.Adjustment, way: str) -> None:
        entry, whose = done.entry, f"**{done.guest.name}**, who now has {mina(done.balance)}."
        await reply_to(interaction).private(
            f"{entry.detail} {way} {whose}\n-# Entry {entry.number}"
        )
        await self.log(interaction, entry, f"{way.capitalize()} {whose}")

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
        member: discord.Member | None = None,
        role: discord.Role | None = None,
        character: MembersCharacter | None = None,
        reason: str | None = None,
    ) -> None:
        """Bring mina into the world, for a member or a whole role"""
        if member and not role:
            done = await self.act(
                interaction, payments.grant, user_of(member), amount_of(amount), character, reason
            )
            await self._report(interaction, done, "to")
        elif role and not member and not character:
            await self._grant_to_role(interaction, role, amount_of(amount), reason)
        else:
            raise Refusal("Give either a `member` (and perhaps their `character`), or a `role`.")

    async def _grant_to_role(
        self, interaction: Interaction, role: discord.Role, amount: int, reason: str | None
    ) -> None:
        if not self.client.intents.members:
            raise Refusal(_NO_INTENT)
        try:
            users = [
                user_of(member)
                async for member in role.guild.fetch_members(limit=None)
                if not member.bot and (role.is_default() or member.get_role(role.id))
            ]
        except discord.Forbidden:
            raise Refusal(_NO_INTENT) from None
        if not users:
            raise Refusal(f"No member has {role.mention}, so nobody was paid.")
        done = await self.act(interaction, payments.grant_to_all, users, amount, reason)
        total = f"{mina(amount * done.paid)} in all, to {role.mention}."
        total += f" Left out {counted(done.too_full, 'full purse')}." * bool(done.too_full)
        await reply_to(interaction).private(
            f"{done.entry.detail}: {total}\n-# Entry {done.entry.number}"
        )
        await self.log(interaction, done.entry, total)

    @command()
    @app_commands.describe(amount=_AMOUNT, member="From whom", character=_CHARACTER, reason=REASON)
    async def take(
        self,
        interaction: Interaction,
        amount: float,
        member: discord.Member,
        character: MembersCharacter | None = None,
        reason: str | None = None,
    ) -> None:
        """Take mina out of the world"""
        done = await self.act(
            interaction, payments.take, user_of(member), amount_of(amount), character, reason
        )
        await self._report(interaction, done, "from")
