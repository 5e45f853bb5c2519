"""`/tournament`, and the buttons on a tournament's board."""

from collections.abc import Callable
from typing import Literal

import discord
from discord import app_commands

from bot.cogs.base import BaseCog, chosen_in, command, route, user_of
from bot.cogs.board_presses import board_route
from bot.cogs.confirming import Dialogue, with_confirm
from bot.cogs.options import BoutGameName
from bot.engine.core.confirmations import Asked
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.tournaments import entering, organising, view
from bot.games.bracket import FEWEST_ENTRANTS, MOST_ENTRANTS
from bot.money import amount_of
from bot.settings.house_rules import Pace
from bot.store.records.subjects import TOURNAMENT
from bot.ui import button_ids as ids
from bot.ui.cards import tournament_cards as cards
from bot.ui.client import Interaction, reply_to

WITHDRAWING = Dialogue(entering.WITHDRAWING, with_confirm(ids.Forfeit, cards.withdrawal_preview))
CALLING_OFF = Dialogue(organising.CALLING_OFF, with_confirm(ids.CallOff, cards.call_off_preview))

_PLAIN_BUTTONS: dict[type[ids.OnTournament], Callable[[Transaction, Actor, int], None]] = {
    ids.Enter: entering.enter,
    ids.MakeDraw: organising.start,
}


class Tournaments(BaseCog):
    @command(public=True)
    @app_commands.describe(
        game="A game for a pot, or wager for bouts with a referee",
        name="What it is called, such as The Autumn Cup",
        fee="What each entrant puts in the pot",
        seats=f"How many can enter ({organising.USUAL_SEATS}, unless you say)",
        prize="What you add to the pot, from your own purse",
        split="The shares of the champion, the runner-up and the beaten semi-finalists",
        pace="live for an evening, or posts for a slow clock",
        referee="Who decides the bouts of a wager (the GMs, unless you say)",
    )
    async def tournament(
        self,
        interaction: Interaction,
        game: BoutGameName,
        name: str,
        fee: int = 0,
        seats: app_commands.Range[int, FEWEST_ENTRANTS, MOST_ENTRANTS] = organising.USUAL_SEATS,
        prize: float | None = None,
        split: Literal["100", "70/30", "60/30/10"] = "100",
        pace: Pace | None = None,
        referee: discord.Member | None = None,
    ) -> None:
        """Open a knockout for a pot and a title (staff and GMs)"""
        await self.check_staff(interaction)
        request = organising.Request(
            game=await self.game_named(interaction, game),
            name=name,
            fee=fee,
            seats=seats,
            prize=amount_of(prize) if prize else 0,
            split=split,
            pace=pace,
            referee=user_of(referee) if referee else None,
        )
        action = self.act(interaction, organising.open_tournament, request)
        await self.publisher.post(reply_to(interaction), action)

    @board_route(*_PLAIN_BUTTONS)
    async def press(self, interaction: Interaction, pressed: ids.OnTournament) -> None:
        action = self.act(interaction, _PLAIN_BUTTONS[type(pressed)], pressed.tournament)
        await self.redraw(interaction, TOURNAMENT, pressed.tournament, action)

    @board_route(ids.ComeToBout)
    async def come_to_bout(self, interaction: Interaction, pressed: ids.ComeToBout) -> None:
        action = self.act(interaction, entering.come_to_bout, pressed.tournament)
        await self.publisher.post(reply_to(interaction), action)

    @board_route(ids.WatchBout)
    async def watch(self, interaction: Interaction, pressed: ids.WatchBout) -> None:
        bout, reply = int("".join(chosen_in(interaction)) or 0), reply_to(interaction)
        action = self.act(interaction, entering.watch, pressed.tournament, bout)
        if board := await self.publisher.post(reply, action):
            await reply.private(cards.way_to(board))

    @board_route(ids.ShowDraw)
    async def show_draw(self, interaction: Interaction, pressed: ids.ShowDraw) -> None:
        draw = await self.read(interaction, view.draw_of, pressed.tournament)
        await reply_to(interaction).private(cards.draw_card(draw))

    @board_route(ids.Withdraw)
    async def withdraw(self, interaction: Interaction, pressed: ids.Withdraw) -> None:
        outcome = await self.write(interaction, entering.withdraw, pressed.tournament)
        reply = reply_to(interaction)
        if isinstance(outcome, entering.Candidates):
            await reply.private(cards.pick_entrant(pressed.tournament, outcome))
        elif isinstance(outcome, Asked):
            await WITHDRAWING.show(self, interaction, outcome)
        else:
            reply.has_acted = True
            await reply.private(cards.withdrawn(outcome))

    @route(ids.PickEntrant)
    async def pick_entrant(self, interaction: Interaction, pressed: ids.PickEntrant) -> None:
        position = int("".join(chosen_in(interaction)) or -1)
        await WITHDRAWING.ask(self, interaction, pressed.tournament, position)

    @route(ids.Forfeit)
    async def forfeit(self, interaction: Interaction, pressed: ids.Forfeit) -> None:
        if plan := await WITHDRAWING.answer(self, interaction, pressed):
            await reply_to(interaction).show_outcome(cards.withdrawn(plan))

    @board_route(ids.AskToCallOff)
    async def ask_to_call_off(self, interaction: Interaction, pressed: ids.AskToCallOff) -> None:
        outcome = await self.write(interaction, organising.cancel, pressed.tournament)
        if isinstance(outcome, Asked):
            await CALLING_OFF.show(self, interaction, outcome)
        else:
            reply_to(interaction).has_acted = True
            await reply_to(interaction).private(cards.called_off(outcome))

    @route(ids.CallOff)
    async def call_off(self, interaction: Interaction, pressed: ids.CallOff) -> None:
        if plan := await CALLING_OFF.answer(self, interaction, pressed):
            await reply_to(interaction).show_outcome(cards.called_off(plan))
