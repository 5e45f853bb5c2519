"""Reading the books and correcting them: `/gm history`, `log`, `books`, `void` and `undo`."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from bot.cogs.base import actor_of, command, route, user_of
from bot.cogs.confirming import Dialogue, with_confirm
from bot.cogs.gm.base import REASON, GmCog
from bot.cogs.options import MembersCharacter
from bot.cogs.purse import turned_to
from bot.engine.admin import books, corrections
from bot.engine.economy import log, purses
from bot.ui import button_ids as ids
from bot.ui.card import GREY, Card
from bot.ui.cards import book_cards, log_cards, purse_cards
from bot.ui.cards.correction_cards import correction_preview, correction_text
from bot.ui.client import Interaction, reply_to
from bot.wording import say

VOID = Dialogue(corrections.VOID, with_confirm(ids.Void, correction_preview))
UNDO = Dialogue(corrections.UNDO, with_confirm(ids.Undo, correction_preview))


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
        page = await turned_to(self, interaction, pressed)
        card = purse_cards.statement_card(page, ids.GmHistory, currency)
        await reply_to(interaction).update(card)

    @command("log")
    async def show_log(self, interaction: Interaction) -> None:
        """See every GM action and payment, with who and why"""
        currency = await self.currency(interaction)
        page = await self.read(interaction, log.latest, None)
        await reply_to(interaction).private(log_cards.log_card(page, currency))

    @route(ids.GmLog)
    async def older_entries(self, interaction: Interaction, pressed: ids.GmLog) -> None:
        currency = await self.currency(interaction)
        page = await self.read(interaction, log.latest, pressed.before)
        await reply_to(interaction).update(log_cards.log_card(page, currency))

    @command("books")
    async def show_books(self, interaction: Interaction) -> None:
        """See the money supply, where it went this week, and an audit"""
        currency = await self.currency(interaction)
        found = await self.scan(interaction, books.open_books)
        card = await asyncio.to_thread(book_cards.books_card, found, currency)
        await reply_to(interaction).private(card)

    @route(ids.TillsPage)
    async def list_tills(self, interaction: Interaction, pressed: ids.TillsPage) -> None:
        tills, currency = (
            await self.scan(interaction, books.tills),
            await self.currency(interaction),
        )
        await reply_to(interaction).update(book_cards.tills_card(tills, pressed.page, currency))

    @command()
    @app_commands.describe(match="The number on its board", reason="Why: its story will say so")
    async def void(self, interaction: Interaction, match: int, reason: str) -> None:
        """Refund an open match, or reverse a finished one"""
        await VOID.ask(self, interaction, match, reason)

    @command()
    @app_commands.describe(entry="Its number, from /gm log or /gm history", reason=REASON)
    async def undo(self, interaction: Interaction, entry: int, reason: str) -> None:
        """Reverse a grant, take, payment or import"""
        await UNDO.ask(self, interaction, entry, reason)

    @route(ids.Void, ids.Undo)
    async def confirm_correction(self, interaction: Interaction, pressed: ids.Answer) -> None:
        currency = await self.currency(interaction)
        dialogue = VOID if isinstance(pressed, ids.Void) else UNDO
        undo = partial(corrections.confirm_undo, self.engine, actor_of(interaction), pressed.about)
        confirm = undo if dialogue is UNDO else None
        if done := await dialogue.answer(self, interaction, pressed, confirm):
            entry, correction = done
            changes = await asyncio.to_thread(correction_text, correction, currency, done=True)
            card = Card(f"### {say(entry.fact, currency)}\n{changes}", GREY)
            await reply_to(interaction).show_outcome(card)
            await self.check_log(interaction, entry)
