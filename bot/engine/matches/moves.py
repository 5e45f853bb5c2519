"""A player's press, in a match under way."""

from typing import Any

from bot.engine.matches import progress
from bot.engine.matches.match import Match
from bot.engine.matches.view import MatchView, dealer_of, saved, view_of
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.games.game import DEALER
from bot.store.records import Status
from bot.text import listed, plain

WELCOME_BACK = "Welcome back. The dealer played while you were away; your next move is your own."
# A timer can fire a moment before the wall clock agrees that it is time.


def _seated(transaction: Transaction, user_id: int, number: int) -> tuple[Match, int]:
    match = Match.load_open(transaction, number, user_id)
    if match.row.status == Status.LOBBY:
        raise Refusal(f"Match #{number} has not started yet.")
    for seat in (*range(match.seats_taken), DEALER):
        if user_id in match.users_at(seat):
            return match, seat
    raise Refusal(
        f"You have no seat in match #{number}, so that button is not yours. "
        f"Start your own with `/{match.game.name}`."
    )


def _objection(match: Match, seat: int, prompt: int | None, move: str) -> str | None:
    is_listed = move in match.game.moves(match.state, seat)
    if prompt not in (None, match.row.prompt):
        return "The board had moved on before that press, so it did nothing. Use its new buttons."
    if is_listed:
        return None
    waiting = match.on_turn()
    if seat in waiting:
        return "That is not one of your moves. Use the other buttons on the board."
    house = match.dealer or dealer_of(match.transaction)
    names = [house.name] * (DEALER in waiting) + [
        match.people[wager.character_id].name
        for wager in match.players
        if wager.seat in waiting and wager.character_id
    ]
    why = match.game.why_waiting(match.state, seat)
    return f"{why}: the table is waiting for {plain(listed(names))}."


def move(
    transaction: Transaction, actor: Actor, number: int, prompt: int | None, chosen: str
) -> MatchView:
    """`prompt` is what the button was drawn for, or `None` for a move that cannot go stale."""
    match, seat = _seated(transaction, actor.user.id, number)
    objection = _objection(match, seat, prompt, chosen)
    if objection and match.is_away(seat):
        return _return_to_seat(match, seat)
    if objection:
        raise Refusal(objection)
    match.misses.pop(seat, None)
    progress.play(match, seat, chosen, match.actor_id)
    progress.advance(match)
    return saved(match)


def come_back(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match, seat = _seated(transaction, actor.user.id, number)
    if not match.is_away(seat):
        raise Refusal("You are not away, so the dealer is not playing for you.")
    return _return_to_seat(match, seat)


def _return_to_seat(match: Match, seat: int) -> MatchView:
    del match.misses[seat]
    if seat in match.on_turn():
        progress.wind_clock(match)
    return saved(match, WELCOME_BACK)


def own_view(transaction: Transaction, user_id: int, number: int) -> tuple[MatchView, int, Any]:
    """The public view, this player's seat, and what that seat alone can see."""
    match, seat = _seated(transaction, user_id, number)
    if seat == DEALER:
        raise Refusal("That button is for the players: the dealer has no side.")
    return view_of(match), seat, match.game.view(match.state, seat)
