"""`/tavern deposit`, `/tavern withdraw` and `/tavern key`."""

import discord
from discord import app_commands

from bot.cogs.base import BaseCog, command, user_of
from bot.cogs.options import WHICH_TAVERN, OwnCharacter, TavernName
from bot.engine.economy import log
from bot.engine.taverns import keeping
from bot.money import amount_of
from bot.text import plain
from bot.ui.cards import log_cards
from bot.ui.client import Interaction, reply_to
from bot.ui.names import bold, named


class TillCommands(BaseCog):
    @command(public=True)
    @app_commands.describe(
        amount="How much",
        character="Who pays (the one you play here, unless you say)",
        tavern=WHICH_TAVERN,
    )
    async def deposit(
        self,
        interaction: Interaction,
        amount: float,
        character: OwnCharacter | None = None,
        tavern: TavernName | None = None,
    ) -> None:
        """Pay into a tavern's till"""
        currency, paid = await self.currency(interaction), amount_of(amount)
        entry, paid_to, guest = await self.act(
            interaction, keeping.deposit, tavern, paid, character
        )
        text = f"🪙 {named(guest.name)} pays {currency.amount(paid)} into {bold(paid_to.name)}."
        unnamed = f"{interaction.user.mention} pays {currency.amount(paid)} into a till."
        await reply_to(interaction).public(f"{text}\n-# Entry {entry.number}", unnamed)

    @command(public=True)
    @app_commands.describe(
        amount="How much",
        member="Who is paid (you, unless you say)",
        note="What for",
        tavern=WHICH_TAVERN,
    )
    async def withdraw(
        self,
        interaction: Interaction,
        amount: float,
        member: discord.Member | None = None,
        note: str | None = None,
        tavern: TavernName | None = None,
    ) -> None:
        """Pay out of a tavern's till (keyholders)"""
        currency, paid = await self.currency(interaction), amount_of(amount)
        to = user_of(member or interaction.user)
        entry, payer, guest = await self.act(interaction, keeping.withdraw, tavern, paid, to, note)
        text = f"🪙 {bold(payer.name)} pays {named(guest.name)} {currency.amount(paid)}"
        text += f": {plain(entry.note)}" if entry.note else "."
        unnamed = f"A till pays <@{to.id}> {currency.amount(paid)}."
        await reply_to(interaction).public(f"{text}\n-# Entry {entry.number}", unnamed)

    @command()
    @app_commands.describe(member="Whose key", remove="Take it back", tavern=WHICH_TAVERN)
    async def key(
        self,
        interaction: Interaction,
        member: discord.User,
        remove: bool = False,
        tavern: TavernName | None = None,
    ) -> None:
        """Give a key to your tavern's till, or take one back"""
        if remove:
            entry = await self.act(interaction, keeping.take_key, tavern, member.id)
        else:
            entry = await self.act(interaction, keeping.give_key, tavern, user_of(member))
        line = await self.read(interaction, log.line_for, entry)
        await reply_to(interaction).private(
            log_cards.entry_text(line, await self.currency(interaction))
        )
