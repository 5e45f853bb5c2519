"""`/help` and `/rules`."""

import asyncio

from discord import app_commands

from bot.cogs.base import BaseCog, actor_of, chosen_in, command, route, show_own_copy
from bot.cogs.board_presses import board_route
from bot.cogs.options import GameName
from bot.engine.admin import own_games
from bot.engine.core.places import house_rules_here
from bot.engine.matches import offers, receipts
from bot.engine.matches.view import dealer_here
from bot.engine.tables import betting
from bot.errors import Refusal
from bot.ui import button_ids as ids
from bot.ui.card import Card
from bot.ui.cards import guide_cards, help_cards, own_game_cards
from bot.ui.client import Interaction, reply_to


class Guide(BaseCog):
    async def _rules(self, interaction: Interaction, game: str | None) -> Card:
        channel_id = actor_of(interaction).channel_id
        house = await self.read(interaction, house_rules_here)
        if game:
            offer = await self.read(interaction, offers.offer_at, channel_id, game)
            return await asyncio.to_thread(guide_cards.rules_card, offer, house)
        here = await self.read(interaction, offers.offers_at, channel_id)
        return await asyncio.to_thread(guide_cards.overview_card, here, house)

    @command()
    @app_commands.describe(game="How to play one game")
    async def rules(self, interaction: Interaction, game: GameName | None = None) -> None:
        """Read the rules, limits and odds in force here"""
        name = game and await self.game_named(interaction, game)
        await reply_to(interaction).private(await self._rules(interaction, name))

    @route(ids.RulesMenu)
    async def rules_menu(self, interaction: Interaction, pressed: ids.RulesMenu) -> None:
        name = await self.game_named(interaction, "".join(chosen_in(interaction)))
        await reply_to(interaction).update(await self._rules(interaction, name))

    @route(ids.ShowCard)
    async def show_card(self, interaction: Interaction, pressed: ids.ShowCard) -> None:
        name = await self.game_named(interaction, pressed.game)
        cards = await self.read(interaction, own_games.cards)
        card = own_game_cards.as_written(name, cards.get(name, ""), ids.Rules(name))
        await reply_to(interaction).update(card)

    @route(ids.Rules)
    async def rules_button(self, interaction: Interaction, pressed: ids.Rules) -> None:
        await show_own_copy(interaction, await self._rules(interaction, pressed.game))

    async def _rules_of_match(self, interaction: Interaction, pressed: ids.MatchRules) -> Card:
        actor, number = actor_of(interaction), pressed.match
        match = await self.read(interaction, receipts.view_for, actor, number)
        if match.terms is None:
            raise Refusal("match_damaged", match=number)
        if pressed.page == "fine-print":
            return guide_cards.fine_print_card(match)
        text = await self.read(interaction, own_games.card_of, match.game)
        if pressed.page == "card" and text:
            return own_game_cards.as_written(match.game.name, text, ids.MatchRules(number))
        return await asyncio.to_thread(guide_cards.match_rules_card, match, bool(text))

    @board_route(ids.MatchRules)
    async def match_rules(self, interaction: Interaction, pressed: ids.MatchRules) -> None:
        await show_own_copy(interaction, await self._rules_of_match(interaction, pressed))

    @board_route(ids.TableRules)
    async def table_rules(self, interaction: Interaction, pressed: ids.TableRules) -> None:
        user_id = interaction.user.id
        game, number = await self.read(interaction, betting.round_for, user_id, pressed.table)
        if number:
            card = await self._rules_of_match(interaction, ids.MatchRules(number))
        else:
            card = await self._rules(interaction, game)
        await show_own_copy(interaction, card)

    @route(ids.FinePrint)
    async def fine_print(self, interaction: Interaction, pressed: ids.FinePrint) -> None:
        channel_id = actor_of(interaction).channel_id
        offer = await self.read(interaction, offers.offer_at, channel_id, pressed.game)
        await reply_to(interaction).update(guide_cards.fine_print_card(offer))

    async def _help(self, interaction: Interaction, topic: str) -> Card:
        house = await self.read(interaction, house_rules_here)
        dealer, currency = (
            await self.read(interaction, dealer_here),
            await self.currency(interaction),
        )
        own = list(await self.read(interaction, own_games.cards))
        return help_cards.help_card(topic, house, dealer, currency, self.client.command_ids, own)

    @command()
    async def help(self, interaction: Interaction) -> None:
        """New here? Start with this"""
        await reply_to(interaction).private(await self._help(interaction, help_cards.FIRST_SCREEN))

    @route(ids.Help)
    async def help_button(self, interaction: Interaction, pressed: ids.Help) -> None:
        await reply_to(interaction).update(await self._help(interaction, pressed.topic))
