"""The buttons on a table's board."""

from collections.abc import Awaitable

from bot.cogs.base import actor_of, route
from bot.cogs.games.base import GameCog
from bot.engine.matches import offers
from bot.engine.matches.create import MatchRequest
from bot.engine.tables import betting
from bot.store.records.subjects import TABLE, Subject
from bot.ui import button_ids as ids
from bot.ui import forms
from bot.ui.boards import stakes
from bot.ui.client import Interaction, reply_to


class TableButtons(GameCog):
    async def _change(
        self, interaction: Interaction, pressed: ids.OnTable, action: Awaitable[None]
    ) -> None:
        """Answer by redrawing the board that was pressed."""
        assert interaction.message is not None
        subject = Subject(actor_of(interaction).server_id, TABLE, pressed.table)
        await self.publisher.update(reply_to(interaction), interaction.message.id, subject, action)

    @route(ids.Bet)
    async def bet(self, interaction: Interaction, pressed: ids.Bet) -> None:
        seen = betting.Seen(pressed.terms, pressed.rounds_begun)
        action = self.act(interaction, betting.bet, pressed.table, pressed.stake, seen)
        await self._change(interaction, pressed, action)

    @route(ids.OtherBet)
    async def other_bet(self, interaction: Interaction, pressed: ids.OtherBet) -> None:
        await self.rehearse(interaction, betting.try_any_bet, pressed.table)
        shown, usual = await self.read(
            interaction, betting.usual_bet, interaction.user.id, pressed.table
        )
        assert shown.offer and shown.stakes and shown.stakes.limits
        least, most = shown.stakes.limits
        form = forms.stake_form(
            ids.BetForm(pressed.table, shown.terms),
            f"Bet at {shown.game.title}",
            stakes.hint(shown.stakes, shown.offer.currency),
            min(max(usual or least, least), most),
        )
        await reply_to(interaction).form(form)

    @route(ids.BetForm)
    async def bet_from_form(self, interaction: Interaction, pressed: ids.BetForm) -> None:
        stake = forms.stake_in(interaction, await self.currency(interaction))
        action = self.act(
            interaction, betting.bet, pressed.table, stake, betting.Seen(pressed.terms)
        )
        await self._change(interaction, pressed, action)

    @route(ids.TakeBack)
    async def take_back(self, interaction: Interaction, pressed: ids.TakeBack) -> None:
        await self._change(
            interaction, pressed, self.act(interaction, betting.take_back, pressed.table)
        )

    @route(ids.CallRound)
    async def call_round(self, interaction: Interaction, pressed: ids.CallRound) -> None:
        action = self.act(interaction, betting.call_round, pressed.table, pressed.rounds_begun)
        await self._change(interaction, pressed, action)

    @route(ids.PlayAtTable)
    async def play(self, interaction: Interaction, pressed: ids.PlayAtTable) -> None:
        channel_id, game = actor_of(interaction).channel_id, pressed.game
        offer = await self.read(interaction, offers.offer_at, channel_id, game, pressed.table)
        least = offer.stakes.limits[0] if offer.stakes.limits else None
        request = MatchRequest(game, least or 0, table_number=pressed.table)
        await self.rehearse(interaction, betting.play, request)
        form_id = ids.TableForm(game, pressed.table)
        hint = stakes.hint(offer.stakes, offer.currency)
        await reply_to(interaction).form(forms.stake_form(form_id, offer.game.title, hint, least))

    @route(ids.TableForm)
    async def play_from_form(self, interaction: Interaction, pressed: ids.TableForm) -> None:
        stake = forms.stake_in(interaction, await self.currency(interaction))
        request = MatchRequest(pressed.game, stake, table_number=pressed.table)
        await self.open(interaction, request)
