"""The buttons on a table's board, and `/table`, with which staff deal and bank."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.base import BaseCog, actor_of, chosen_in, command
from bot.cogs.board_presses import board_route
from bot.cogs.games.base import GameCog
from bot.cogs.options import BankedGameName, OwnCharacter, TableGameName
from bot.engine.matches import offers
from bot.engine.matches.create import MatchRequest
from bot.engine.tables import betting, staff
from bot.engine.tables.shifts import MOST_CUT
from bot.money import Currency
from bot.store.records.subjects import TABLE
from bot.ui import button_ids as ids
from bot.ui import forms
from bot.ui.boards import stakes
from bot.ui.client import Interaction, reply_to
from bot.wording import say


class TableButtons(GameCog):
    @board_route(ids.Bet)
    async def bet(self, interaction: Interaction, pressed: ids.Bet) -> None:
        seen = betting.Seen(pressed.terms, pressed.rounds_begun)
        action = self.act(interaction, betting.bet, pressed.table, pressed.stake, seen)
        await self.redraw(interaction, TABLE, pressed.table, action)

    @board_route(ids.BetOn, ids.BetMenu)
    async def bet_on(self, interaction: Interaction, pressed: ids.BetMenu) -> None:
        place = (
            pressed.place
            if isinstance(pressed, ids.BetOn)
            else int("".join(chosen_in(interaction)) or -1)
        )
        seen = betting.Seen(pressed.terms, pressed.rounds_begun)
        action = self.act(interaction, betting.bet, pressed.table, None, seen, place)
        await self.redraw(interaction, TABLE, pressed.table, action)

    @board_route(ids.OtherBet)
    async def other_bet(self, interaction: Interaction, pressed: ids.OtherBet) -> None:
        await self.rehearse(interaction, betting.try_any_bet, pressed.table)
        user_id = interaction.user.id
        shown, usual = await self.read(interaction, betting.usual_bet, user_id, pressed.table)
        assert shown.offer and shown.stakes
        form_id = ids.BetForm(pressed.table, shown.terms)
        hint = stakes.hint(shown.stakes, shown.offer.currency)
        form = forms.stake_form(
            form_id, f"Bet at {shown.game.title}", hint, usual, shown.next_game.bets
        )
        await reply_to(interaction).form(form)

    @board_route(ids.BetForm)
    async def bet_from_form(self, interaction: Interaction, pressed: ids.BetForm) -> None:
        stake = forms.stake_in(interaction, await self.currency(interaction))
        seen, place = betting.Seen(pressed.terms), forms.bet_in(interaction)
        action = self.act(interaction, betting.bet, pressed.table, stake, seen, place)
        await self.redraw(interaction, TABLE, pressed.table, action)

    @board_route(ids.TakeBack)
    async def take_back(self, interaction: Interaction, pressed: ids.TakeBack) -> None:
        action = self.act(interaction, betting.take_back, pressed.table)
        await self.redraw(interaction, TABLE, pressed.table, action)

    @board_route(ids.CallRound)
    async def call_round(self, interaction: Interaction, pressed: ids.CallRound) -> None:
        action = self.act(interaction, betting.call_round, pressed.table, pressed.rounds_begun)
        await self.redraw(interaction, TABLE, pressed.table, action)

    @board_route(ids.DealerIsBack)
    async def dealer_is_back(self, interaction: Interaction, pressed: ids.DealerIsBack) -> None:
        action = self.act(interaction, staff.come_back, pressed.table)
        await self.redraw(interaction, TABLE, pressed.table, action)

    @board_route(ids.PlayAtTable)
    async def play(self, interaction: Interaction, pressed: ids.PlayAtTable) -> None:
        channel_id, game = actor_of(interaction).channel_id, pressed.game
        offer = await self.read(interaction, offers.offer_at, channel_id, game, pressed.table)
        least = offer.stakes.limits[0] if offer.stakes.limits else None
        request = MatchRequest(game, least or 0, table_number=pressed.table)
        await self.rehearse(interaction, betting.play, request)
        form_id = ids.TableForm(game, pressed.table)
        hint = stakes.hint(offer.stakes, offer.currency)
        await reply_to(interaction).form(forms.stake_form(form_id, offer.game.title, hint, least))

    @board_route(ids.TableForm)
    async def play_from_form(self, interaction: Interaction, pressed: ids.TableForm) -> None:
        stake = forms.stake_in(interaction, await self.currency(interaction))
        request = MatchRequest(pressed.game, stake, table_number=pressed.table)
        await self.open(interaction, request)


class Staff(BaseCog, commands.GroupCog, group_name="table"):
    """Deal or bank at a table (staff and GMs)"""

    @command(public=True)
    @app_commands.describe(
        game="Which game", character="Who deals (the one you play here, unless you say)"
    )
    async def deal(
        self, interaction: Interaction, game: TableGameName, character: OwnCharacter | None = None
    ) -> None:
        """Start a shift as the dealer in this channel"""
        await self.check_staff(interaction)
        game = await self.game_named(interaction, game)
        action = self.act(interaction, staff.deal, game, character)
        await self.publisher.post(reply_to(interaction), action)

    @command(public=True)
    @app_commands.describe(
        game="Which game",
        character="Whose purse pays and keeps the bets (the one you play here, unless you say)",
        dealer_cut=f"The percentage of your take that goes to the dealer: 0 to {MOST_CUT}",
    )
    async def bank(
        self,
        interaction: Interaction,
        game: BankedGameName,
        character: OwnCharacter | None = None,
        dealer_cut: int | None = None,
    ) -> None:
        """Offer a character's purse as the bank in this channel"""
        await self.check_staff(interaction)
        game = await self.game_named(interaction, game)
        action = self.act(interaction, staff.bank, game, character, dealer_cut)
        for note in await self.publisher.post(reply := reply_to(interaction), action):
            await reply.private(say(note, Currency()))

    @command()
    @app_commands.describe(game="Which game")
    async def leave(self, interaction: Interaction, game: TableGameName) -> None:
        """End your shift, and your banking, in this channel"""
        # Anybody may, since a GM can seat a dealer who is not staff.
        currency = await self.currency(interaction)
        left = await self.act(interaction, staff.leave, await self.game_named(interaction, game))
        await reply_to(interaction).private(say(left, currency))
