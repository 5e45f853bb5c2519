"""The buttons on boards and table cards, for every game, and `/resume`."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from bot.cogs.base import actor_of, command, route
from bot.cogs.games.base import GameCog
from bot.engine import boards
from bot.engine.matches import create, crowd, lobby, moves, offers, rematch
from bot.engine.matches.view import MatchView, view_match
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.games import GAMES
from bot.games.game import CONCEDE
from bot.money import stake_range
from bot.ui import forms
from bot.ui.boards import board_for
from bot.ui.boards.frame import title
from bot.ui.card import GREY, Card, custom_id, link
from bot.ui.cards import table_cards
from bot.ui.client import Interaction, reply_to

P = ParamSpec("P")
MOST_BROUGHT_DOWN = 5


def _linked(match: MatchView) -> str:
    return f"{title(match)}: {link(match.key.server_id, match.channel_id, match.message_id)}"


class MatchButtons(GameCog):
    async def _change(
        self,
        interaction: Interaction,
        use_case: Callable[Concatenate[Transaction, Actor, int, P], MatchView],
        number: str,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Act on a match, and answer by redrawing the board that was pressed."""
        reply, pressed = reply_to(interaction), interaction.message
        assert pressed is not None
        try:
            match = await self.act(interaction, use_case, int(number), *args, **kwargs)
        except Refusal:
            # If an edit was lost, the board itself led the player astray: mend it too.
            match = await self.read(interaction, view_match, int(number))
            is_stale = match.shown_version < match.version or pressed.id != match.message_id
            if is_stale and not self.publisher.is_busy(match.key):
                match = await self.engine.write(match.key.server_id, view_match, match.number)
                await self.publisher.update(match, reply, pressed.id)
            raise
        await self.publisher.update(match, reply, pressed.id)
        if match.notice:
            await reply.private(match.notice)

    @route("join")
    async def join(self, interaction: Interaction, number: str, side: str | None = None) -> None:
        seat = None if side is None else int(side)
        match = await self.read(
            interaction, lobby.check_join, interaction.user.id, int(number), seat
        )
        if not match.game.is_banked or match.terms is None:
            await self._change(interaction, lobby.join, number, seat)
            return
        least, most = match.terms.min_stake, match.terms.max_stake
        hint = f"This table takes {stake_range(least, most)}."
        form = forms.stake_form(custom_id("join-form", number), f"Join {title(match)}", hint, least)
        await reply_to(interaction).form(form)

    @route("join-form")
    async def join_with_stake(self, interaction: Interaction, number: str) -> None:
        stake, luck = forms.answers(interaction)
        await self._change(interaction, lobby.join, number, None, stake, luck)

    @route("leave")
    async def leave(self, interaction: Interaction, number: str) -> None:
        await self._change(interaction, lobby.leave, number)

    @route("decline")
    async def decline(self, interaction: Interaction, number: str) -> None:
        await self._change(interaction, lobby.decline, number)

    @route("start")
    async def start(self, interaction: Interaction, number: str) -> None:
        await self._change(interaction, lobby.start, number)

    @route("cancel")
    async def cancel(self, interaction: Interaction, number: str) -> None:
        await self._change(interaction, lobby.cancel, number)

    @route("house")
    async def play_dealer(self, interaction: Interaction, number: str) -> None:
        await self._change(interaction, lobby.play_dealer, number)

    @route("back")
    async def back(self, interaction: Interaction, number: str, side: str) -> None:
        match = await self.read(
            interaction, crowd.check_back, interaction.user.id, int(number), int(side)
        )
        name = board_for(match.game.name).side_name(match, int(side))
        hint = "Whole mina. Those who back the winner share the whole pool."
        form_id = custom_id("back-form", number, side)
        await reply_to(interaction).form(
            forms.stake_form(form_id, f"Back {name}", hint, with_luck=False)
        )

    @route("back-form")
    async def back_with_stake(self, interaction: Interaction, number: str, side: str) -> None:
        stake, _ = forms.answers(interaction)
        await self._change(interaction, crowd.back, number, int(side), stake)

    @route("move")
    async def move(self, interaction: Interaction, number: str, prompt: str, move: str) -> None:
        await self._change(interaction, moves.move, number, int(prompt), move)

    @route("return")
    async def come_back(self, interaction: Interaction, number: str) -> None:
        await self._change(interaction, moves.come_back, number)

    async def _own_view(self, interaction: Interaction, number: str) -> tuple[MatchView, Any]:
        """Any press shows that a player is back."""
        match, seat, view = await self.read(
            interaction, moves.own_view, interaction.user.id, int(number)
        )
        if seat in match.away:
            await self._change(interaction, moves.come_back, number)
        return match, view

    @route("secret")
    async def secret(self, interaction: Interaction, number: str) -> None:
        match, view = await self._own_view(interaction, number)
        await reply_to(interaction).private(board_for(match.game.name).secret(view))

    @route("concede")
    async def ask_to_concede(self, interaction: Interaction, number: str) -> None:
        match, _ = await self._own_view(interaction, number)
        card = Card(f"Concede {title(match)}? Your whole side loses the match, and its stakes.")
        await reply_to(interaction).private(card.confirmation("concede", number))

    @route("concede-yes")
    async def concede(self, interaction: Interaction, number: str) -> None:
        match = await self.act(interaction, moves.move, int(number), None, CONCEDE)
        self.publisher.refresh(match)
        await reply_to(interaction).conclude(Card(f"You conceded {title(match)}.", GREY))

    @route("concede-no")
    async def play_on(self, interaction: Interaction, number: str) -> None:
        await reply_to(interaction).update(Card(f"You did not concede #{number}.", GREY))

    @route("again")
    async def play_again(self, interaction: Interaction, number: str) -> None:
        match = await self.act(interaction, rematch.play_again, int(number))
        await self.publisher.post(match, reply_to(interaction))

    @route("table")
    async def sit_at_table(self, interaction: Interaction, game: str, table: str) -> None:
        channel_id = actor_of(interaction).channel_id
        try:
            offer = await self.read(interaction, offers.offer_on_card, channel_id, game, int(table))
        except Refusal:
            await reply_to(interaction).conclude(table_cards.closed_table_card(game))
            raise
        hint, usual = "What each player puts in the pot. 0 is a friendly game.", None
        if offer.limits:
            hint, usual = f"This table takes {stake_range(*offer.limits)}.", offer.limits[0]
        form_id = custom_id("table-form", game, table)
        await reply_to(interaction).form(forms.stake_form(form_id, GAMES[game].title, hint, usual))

    @route("table-form")
    async def play_at_table(self, interaction: Interaction, game: str, table: str) -> None:
        stake, luck = forms.answers(interaction)
        await self.open(
            interaction, create.MatchRequest(game, stake, luck=luck, table_number=int(table))
        )

    @command(public=True)
    async def resume(self, interaction: Interaction) -> None:
        """Bring your open boards to the bottom of this channel"""
        actor, reply = actor_of(interaction), reply_to(interaction)
        matches = await self.read(interaction, boards.open_boards, actor.user.id)
        if not matches:
            raise Refusal("You have no open match. `/help` lists the games.")
        here = [match for match in matches if match.channel_id == actor.channel_id][
            :MOST_BROUGHT_DOWN
        ]
        for match in here:
            await self.publisher.post(
                await self.engine.write(actor.server_id, view_match, match.number), reply
            )
        if others := [_linked(match) for match in matches if match not in here]:
            await reply.private(
                Card("You are also in:" if here else "Your open matches are elsewhere:").lines(
                    others
                )
            )
