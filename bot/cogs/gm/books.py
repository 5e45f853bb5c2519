"""`/gm history`, `/gm log` and `/gm books`."""

import asyncio

import discord
from discord import app_commands

from bot.cogs.base import MembersCharacter, actor_of, command, route, user_of
from bot.cogs.gm.base import GmCog
from bot.engine.admin import books
from bot.engine.economy import log, purses
from bot.ui import button_ids as ids
from bot.ui.cards import book_cards, log_cards, purse_cards
from bot.ui.client import Interaction, reply_to


class BookCommands(GmCog):
    @command()
    @app_commands.describe(
        member="Whose statement",
        character="Which of their characters (the one they play here, unless you say)",
    )
    async def history(
        self,
        interaction: Interaction,
        member: discord.User,
        character: MembersCharacter | None = None,
    ) -> None:
        """See a member's statement, open stakes and other characters"""
        currency = await self.currency(interaction)
        statement = await self.read(interaction, purses.statement, user_of(member), character)
        holdings = await self.read(interaction, purses.holdings, user_of(member), as_stored=True)
        card = purse_cards.statement_card(statement, ids.GmHistory, currency)
        if elsewhere := book_cards.elsewhere(holdings, statement.owner.name, currency):
            card.divider().lines(elsewhere.splitlines())
        await reply_to(interaction).private(card)

    @route(ids.GmHistory)
    async def turn_page(self, interaction: Interaction, pressed: ids.GmHistory) -> None:
        currency = await self.currency(interaction)
        page = await self.read(
            interaction,
            purses.statement_page,
            pressed.character,
            pressed.cursor,
            pressed.way == "older",
        )
        await reply_to(interaction).update(
            purse_cards.statement_card(page, ids.GmHistory, currency)
        )

    @command("log")
    async def show_log(self, interaction: Interaction) -> None:
        """See every GM action and payment, with who and why"""
        currency = await self.currency(interaction)
        await reply_to(interaction).private(
            log_cards.log_card(await self.read(interaction, log.latest, None), currency)
        )

    @route(ids.GmLog)
    async def older_entries(self, interaction: Interaction, pressed: ids.GmLog) -> None:
        currency = await self.currency(interaction)
        page = await self.read(interaction, log.latest, pressed.before)
        await reply_to(interaction).update(log_cards.log_card(page, currency))

    @command("books")
    async def show_books(self, interaction: Interaction) -> None:
        """See the money supply, the house's take, and an audit"""
        currency = await self.currency(interaction)
        found = await self.engine.scan(actor_of(interaction).server_id, books.open_books)
        await reply_to(interaction).private(
            await asyncio.to_thread(book_cards.books_card, found, currency)
        )
