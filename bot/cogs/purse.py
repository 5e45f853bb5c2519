"""A member's mina: looking at it, paying it, and claiming more."""

import discord
from discord import app_commands

from bot.cogs.base import BaseCog, answered, command, route, user_of
from bot.cogs.options import MembersCharacter, OwnCharacter
from bot.engine.economy import collecting, payments, purses
from bot.engine.people import limits
from bot.errors import Refusal
from bot.money import amount_of
from bot.store.records.people import Person
from bot.text import plain
from bot.ui import button_ids as ids
from bot.ui.card import Card
from bot.ui.cards import purse_cards
from bot.ui.cards.wage_cards import collection_card
from bot.ui.client import Interaction, reply_to
from bot.ui.names import side_by_side


async def turned_to(cog: BaseCog, interaction: Interaction, to: ids.History) -> purses.Statement:
    """Read the page of a statement that an Older or Newer button leads to."""
    older = to.way == "older"
    return await cog.read(interaction, purses.statement_page, to.character, to.cursor, older)


class Purse(BaseCog):
    async def cog_load(self) -> None:
        await super().cog_load()

        async def from_menu(interaction: Interaction, member: discord.Member) -> None:
            await answered(Purse._show_balance)(self, interaction, member)

        self.client.tree.add_command(app_commands.ContextMenu(name="Balance", callback=from_menu))

    async def _show_balance(
        self, interaction: Interaction, member: discord.Member | discord.User
    ) -> None:
        currency = await self.currency(interaction)
        own_limits, is_own = None, member.id == interaction.user.id
        if is_own:
            await self.welcome(interaction)
            own_limits = await self.read(interaction, limits.standing, member.id)
        holdings = await self.read(interaction, purses.holdings, user_of(member), is_own)
        card = purse_cards.balance_card(holdings, currency, own_limits)
        await reply_to(interaction).private(card)

    @command()
    @app_commands.describe(member="Whose purse (yours, unless you say)")
    async def balance(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """See a purse, privately"""
        await self._show_balance(interaction, member or interaction.user)

    @command(public=True)
    @app_commands.describe(
        member="Whom to pay",
        amount="How much, with up to two decimals",
        note="What it is for",
        character="Who pays (the one you play here, unless you say)",
        to_character="Who is paid (the one they play here, unless you say)",
    )
    async def pay(
        self,
        interaction: Interaction,
        member: discord.Member,
        amount: float,
        note: str | None = None,
        character: OwnCharacter | None = None,
        to_character: MembersCharacter | None = None,
    ) -> None:
        """Hand money to another character"""
        currency = await self.currency(interaction)
        paid = amount_of(amount)
        payment = await self.act(
            interaction, payments.pay, user_of(member), paid, note, character, to_character
        )
        payer, entry = payment.payer, payment.entry
        pair = [Person(each.name, each.member.user_id) for each in (payer, payment.payee)]
        text = f"🪙 {' pays '.join(side_by_side(pair))} {currency.amount(paid)}"
        text += f": {plain(entry.note)}" if entry.note else "."
        text += f"\n-# Entry {entry.number}"
        card = Card().text(text, payer.character.portrait, payer.character.name)
        unnamed = f"{interaction.user.mention} pays {member.mention} {currency.amount(paid)}."
        await reply_to(interaction).public(card, unnamed)

    @command()
    @app_commands.describe(character="Whose statement (the one you play here, unless you say)")
    async def history(
        self, interaction: Interaction, character: OwnCharacter | None = None
    ) -> None:
        """See everything that has gone in and out of your purse"""
        currency = await self.currency(interaction)
        await self.welcome(interaction)
        page = await self.read(interaction, purses.statement, user_of(interaction.user), character)
        await reply_to(interaction).private(purse_cards.statement_card(page, ids.History, currency))

    @route(ids.History)
    async def turn_page(self, interaction: Interaction, pressed: ids.History) -> None:
        currency = await self.currency(interaction)
        page = await turned_to(self, interaction, pressed)
        if page.owner.user_id != interaction.user.id:
            raise Refusal("statement_not_yours")
        await reply_to(interaction).update(purse_cards.statement_card(page, ids.History, currency))

    @command()
    @app_commands.describe(character="Who is paid (a wage goes where it last did, unless you say)")
    async def stipend(
        self, interaction: Interaction, character: OwnCharacter | None = None
    ) -> None:
        """Collect your allowance and wages, if this server pays any"""
        currency = await self.currency(interaction)
        done = await self.act(interaction, collecting.collect, character)
        await reply_to(interaction).private(collection_card(done, currency))

    @route(ids.Collect)
    async def collect(self, interaction: Interaction, _: ids.Collect) -> None:
        currency = await self.currency(interaction)
        done = await self.act(interaction, collecting.collect)
        await reply_to(interaction).update(collection_card(done, currency))
