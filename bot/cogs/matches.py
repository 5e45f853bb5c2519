"""The buttons on a match's board, for every game, and `/resume`."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from bot.cogs.base import BaseCog, actor_of, chosen_in, command, route
from bot.cogs.board_presses import board_route
from bot.cogs.confirming import Dialogue, with_confirm
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.matches import conceding, crowd, holding, lobby, moves, refereeing, rematch
from bot.engine.matches.view import MatchView, staked, view_match
from bot.engine.tables import resume
from bot.games.banked import cheapest_bet
from bot.games.game import DRAW, picking
from bot.money import Currency
from bot.store.records.subjects import MATCH
from bot.ui import button_ids as ids
from bot.ui import forms
from bot.ui.boards import stakes
from bot.ui.boards.frame import caption_of
from bot.ui.boards.games import game_board
from bot.ui.boards.layout import joined
from bot.ui.boards.renaming import told_apart
from bot.ui.card import GREY, Card
from bot.ui.cards import board_notes
from bot.ui.cards.secret_cards import secret_card
from bot.ui.client import Interaction, reply_to
from bot.ui.names import bold, in_label, short
from bot.wording import say

P = ParamSpec("P")

# The buttons whose use case needs only the match's number.
_PLAIN_BUTTONS: dict[type[ids.OnMatch], Callable[[Transaction, Actor, int], MatchView]] = {
    ids.Leave: lobby.leave,
    ids.Decline: lobby.decline,
    ids.Start: lobby.start,
    ids.Ready: lobby.ready,
    ids.Cancel: lobby.cancel,
    ids.PlayDealer: lobby.play_dealer,
    ids.ComeBack: moves.come_back,
    ids.Hold: holding.hold,
}


def _concession_preview(plan: conceding.Concession, currency: Currency) -> Card:
    loser = "Once all on your side agree, it loses" if plan.awaits_teammates else "You lose"
    forfeit = f", and the {currency.amount(plan.forfeit)} staked" if plan.forfeit else ""
    return Card(f"Concede {plan.title}? {loser} the match{forfeit}.")


def _ruling_preview(plan: refereeing.Ruling, currency: Currency) -> Card:
    match = told_apart(plan.match)
    if plan.move == DRAW:
        question, effects = "Declare a draw?", ["Every stake and bet goes back."]
        effects += ["The bout is played again."] if match.billing else []
    else:
        (winner,), pot = match.at(int(plan.move)), staked(match.players)
        question = f"Declare {bold(short(winner.person))} the winner?"
        effects = [f"They take the pot of {currency.amount(pot)}."] if pot else []
        effects += ["The crowd's bets are settled too."] if match.crowd else []
    heading = [f"### {match.title}", caption_of(match)]
    final = "-# Only a GM's `/gm void` can reverse a ruling."
    return Card(joined([*heading, " ".join([question, *effects]), final]))


RULING = Dialogue(refereeing.RULING, with_confirm(ids.Ruling, _ruling_preview))
CONCEDING = Dialogue(conceding.CONCEDING, with_confirm(ids.Concede, _concession_preview))


class MatchButtons(BaseCog):
    async def _change(
        self,
        interaction: Interaction,
        use_case: Callable[Concatenate[Transaction, Actor, int, P], MatchView],
        number: int,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Act on a match, redraw its board, and tell the member of any notice."""
        action = self.act(interaction, use_case, number, *args, **kwargs)
        match = await self.redraw(interaction, MATCH, number, action)
        if match.notice:
            await reply_to(interaction).private(say(match.notice, match.currency))

    @board_route(ids.Join, ids.JoinSide)
    async def join(self, interaction: Interaction, pressed: ids.Join | ids.JoinSide) -> None:
        seat = pressed.seat if isinstance(pressed, ids.JoinSide) else None
        match = await self.read(interaction, view_match, pressed.match)
        if match.stakes and match.stakes.limits:
            bet = cheapest_bet(match.game, match.rules)
            await self.rehearse(interaction, lobby.join, pressed.match, bet=bet)
            form_id, title = ids.JoinForm(pressed.match), f"Join {match.title}"
            hint, least = stakes.hint(match.stakes, match.currency), match.stakes.limits[0]
            form = forms.stake_form(form_id, title, hint, least, match.game.bets)
            await reply_to(interaction).form(form)
        else:
            await self._change(interaction, lobby.join, pressed.match, seat)

    @board_route(ids.JoinForm)
    async def join_with_stake(self, interaction: Interaction, pressed: ids.JoinForm) -> None:
        stake = forms.stake_in(interaction, await self.currency(interaction))
        match = await self.read(interaction, view_match, pressed.match)
        bet = match.game.bets[forms.bet_in(interaction)]
        await self._change(interaction, lobby.join, pressed.match, None, stake, bet)

    @board_route(*_PLAIN_BUTTONS)
    async def press(self, interaction: Interaction, pressed: ids.OnMatch) -> None:
        await self._change(interaction, _PLAIN_BUTTONS[type(pressed)], pressed.match)

    @board_route(ids.Back)
    async def back(self, interaction: Interaction, pressed: ids.Back) -> None:
        match = await self.read(interaction, view_match, pressed.match)
        await self.rehearse(interaction, crowd.back, pressed.match, pressed.seat, 1, match.lineup)
        name = game_board(match.game).side_name(told_apart(match), pressed.seat)
        hint = f"Whole {match.currency.plural}. Those who back the winner share the whole pool."
        form_id = ids.BackForm(pressed.match, pressed.seat, match.lineup)
        await reply_to(interaction).form(forms.stake_form(form_id, f"Back {in_label(name)}", hint))

    @board_route(ids.BackForm)
    async def back_with_stake(self, interaction: Interaction, form: ids.BackForm) -> None:
        stake = forms.stake_in(interaction, await self.currency(interaction))
        await self._change(interaction, crowd.back, form.match, form.seat, stake, form.lineup)

    @board_route(ids.Move)
    async def move(self, interaction: Interaction, pressed: ids.Move) -> None:
        await self._change(interaction, moves.move, pressed.match, pressed.prompt, pressed.move)

    @board_route(ids.PickMove)
    async def pick(self, interaction: Interaction, pressed: ids.PickMove) -> None:
        move = picking(map(int, chosen_in(interaction)))
        await self._change(interaction, moves.move, pressed.match, pressed.prompt, move)

    @board_route(ids.Secret)
    async def secret(self, interaction: Interaction, pressed: ids.Secret) -> None:
        own = await self.read(interaction, moves.own_view, interaction.user.id, pressed.match)
        if own.seat in own.match.away:  # any press shows that a player is back
            await self._change(interaction, moves.come_back, pressed.match)
            own = await self.read(interaction, moves.own_view, interaction.user.id, pressed.match)
        await reply_to(interaction).private(secret_card(own))

    @board_route(ids.SecretMove)
    async def secret_move(self, interaction: Interaction, pressed: ids.SecretMove) -> None:
        own = await self.act(
            interaction, moves.move_in_secret, pressed.match, pressed.prompt, pressed.move
        )
        await reply_to(interaction).show_outcome(secret_card(own))

    @board_route(ids.AskToConcede)
    async def ask_to_concede(self, interaction: Interaction, pressed: ids.AskToConcede) -> None:
        actor = actor_of(interaction)
        own = await self.read(interaction, moves.own_view, actor.user.id, pressed.match)
        if own.seat in own.match.away:  # not by `act`: an interaction acts once, for the preview
            await self.engine.write(actor.server_id, moves.come_back, actor, pressed.match)
        await CONCEDING.ask(self, interaction, pressed.match)

    @route(ids.Concede)
    async def concede(self, interaction: Interaction, pressed: ids.Concede) -> None:
        if match := await CONCEDING.answer(self, interaction, pressed):
            done = f"You conceded {match.title}."
            text = say(match.notice, match.currency) if match.notice else done
            await reply_to(interaction).show_outcome(Card(text, GREY))

    @board_route(ids.AskToRule)
    async def ask_to_rule(self, interaction: Interaction, pressed: ids.AskToRule) -> None:
        await RULING.ask(self, interaction, pressed.match, pressed.move)

    @route(ids.Ruling)
    async def rule(self, interaction: Interaction, pressed: ids.Ruling) -> None:
        if match := await RULING.answer(self, interaction, pressed):
            await reply_to(interaction).show_outcome(Card(f"You have settled {match.title}.", GREY))

    @board_route(ids.PlayAgain)
    async def play_again(self, interaction: Interaction, pressed: ids.PlayAgain) -> None:
        action = self.act(interaction, rematch.play_again, pressed.match)
        await self.publisher.post(reply_to(interaction), action)

    @command(public=True)
    async def resume(self, interaction: Interaction) -> None:
        """Bring this channel's tables, and your open boards, to the bottom"""
        reply = reply_to(interaction)
        here, others = await self.publisher.post(reply, self.act(interaction, resume.bring_down))
        if others:
            await reply.private(board_notes.elsewhere(others, some_are_here=bool(here)))
