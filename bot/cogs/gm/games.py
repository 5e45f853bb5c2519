"""`/gm game`: a server's own games."""

from functools import partial

import discord
from discord import app_commands

from bot.cogs.base import command, route, text_in
from bot.cogs.confirming import Dialogue, with_confirm
from bot.cogs.gm.base import GmCog
from bot.cogs.options import OwnGameName, game_suggestions
from bot.concurrency import capped_process
from bot.engine.admin import own_games
from bot.engine.core import confirmations, drafts
from bot.errors import Busy, Refusal
from bot.facts import Fact
from bot.games.own.book import BOOK
from bot.games.own.cards import LONGEST_CARD, BankedCard
from bot.games.own.definitions import definition_of
from bot.games.own.odds import odds_by_bet
from bot.games.own.reading import read_card, tidied
from bot.text.names import find_loosely
from bot.ui import button_ids as ids
from bot.ui import forms
from bot.ui.card import Card, length
from bot.ui.cards import own_game_cards
from bot.ui.client import Interaction, reply_to

ADDING = Dialogue(own_games.ADDING, own_game_cards.preview)
REMOVING = Dialogue(own_games.REMOVING, with_confirm(ids.RemoveGame, own_game_cards.removal))
LONGEST_ODDS_SECONDS = 6
LARGEST_FILE_BYTES = 16 * LONGEST_CARD  # in any encoding, and with room to say what to cut


async def _cards(interaction: Interaction) -> dict[str, str]:
    """The server's cards, and those of the book's that it has not made its own."""
    assert interaction.guild_id is not None
    own = await interaction.client.engine.read(interaction.guild_id, own_games.cards)
    return own | {name: BOOK[name] for name in BOOK if not find_loosely(name, list(own))}


async def _card_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return game_suggestions(typed, await _cards(interaction))


async def _text_of(file: discord.Attachment) -> str:
    if file.size > LARGEST_FILE_BYTES:
        raise Refusal("card_file_too_large", most=LONGEST_CARD)
    if (text := await text_in(file)) is None:
        raise Refusal("card_file_unreadable")
    return text


class GameCommands(GmCog):
    game = app_commands.Group(name="game", description="This server's own dice games")

    @command("add", group=game)
    @app_commands.rename(source="from")
    @app_commands.describe(
        source="A card to start from: one of the book's, or one of this server's to edit",
        file="A card in a text file",
    )
    @app_commands.autocomplete(source=_card_names)
    async def add_game(
        self,
        interaction: Interaction,
        source: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Write a dice game of your own, on a card of a few lines"""
        if source and file:
            raise Refusal("card_from_two_places")
        if file:
            await reply_to(interaction).private(await self._try(interaction, await _text_of(file)))
            return
        cards = await _cards(interaction) if source else BOOK
        name = find_loosely(source, list(cards)) if source else next(iter(cards))
        if name is None:
            raise Refusal("no_such_card", typed=source)
        await reply_to(interaction).form(forms.card_form(cards[name]))

    @route(ids.EditCard)
    async def edit_card(self, interaction: Interaction, pressed: ids.EditCard) -> None:
        user_id = interaction.user.id
        text = await self.read(
            interaction, drafts.text_of, user_id, pressed.preview, own_games.ADDING
        )
        await reply_to(interaction).form(forms.card_form(text))

    @route(ids.CardForm)
    async def read_form(self, interaction: Interaction, pressed: ids.CardForm) -> None:
        answer, reply = (
            await self._try(interaction, forms.card_in(interaction)),
            reply_to(interaction),
        )
        await (reply.update(answer) if interaction.message else reply.private(answer))

    async def _try(self, interaction: Interaction, typed: str) -> Card:
        """Give a card's preview, or else its faults. Either way it is kept, to be edited."""
        text = tidied(typed)
        try:
            definition = await self._define(interaction, text)
            asked = await self.write(
                interaction, confirmations.ask, own_games.ADDING, text, definition
            )
        except Busy:
            raise
        except Refusal as refusal:
            if length(text) > forms.LONGEST_FIELD:
                raise  # it came in a file, which its GM still has
            kept = await self.write(interaction, drafts.keep, text)
            return own_game_cards.refused(refusal.fact, kept, await self.currency(interaction))
        return await ADDING.card(self, interaction, asked)

    async def _define(self, interaction: Interaction, text: str) -> str:
        card = read_card(text, await self.currency(interaction))
        if not isinstance(card, BankedCard):
            return definition_of(card, {})
        async with self.client.uploads.take(interaction.guild_id):
            work, too_much = partial(odds_by_bet, card), Fact("card_too_large")
            odds = await capped_process.call_within(LONGEST_ODDS_SECONDS, too_much, work)
        return definition_of(card, odds)

    @route(ids.AddGame)
    async def answer_game(self, interaction: Interaction, pressed: ids.AddGame) -> None:
        if done := await ADDING.answer(self, interaction, pressed):
            entry, plan = done
            await reply_to(interaction).show_outcome(own_game_cards.added(plan))
            await self.check_log(interaction, entry)

    @command("remove", group=game)
    @app_commands.describe(game="Which of this server's games")
    async def remove_game(self, interaction: Interaction, game: OwnGameName) -> None:
        """Remove one of this server's games, and close its tables"""
        name = await self.game_named(interaction, game)
        done = await self.write(interaction, own_games.remove_or_ask, name)
        if isinstance(done, confirmations.Asked):
            await REMOVING.show(self, interaction, done)
            return
        reply_to(interaction).has_acted = True
        await reply_to(interaction).private(own_game_cards.removed(done))
        await self.check_log(interaction, done.entry)

    @route(ids.RemoveGame)
    async def answer_removal(self, interaction: Interaction, pressed: ids.RemoveGame) -> None:
        if done := await REMOVING.answer(self, interaction, pressed):
            await reply_to(interaction).show_outcome(own_game_cards.removed(done))
            await self.check_log(interaction, done.entry)
