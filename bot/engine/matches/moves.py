"""A player's press, in a match under way."""

from typing import Any, NamedTuple

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.matches import progress
from bot.engine.matches.attendance import note_dealer
from bot.engine.matches.match import Match
from bot.engine.matches.saving import saved
from bot.engine.matches.view import MatchView, dealer_of, name_among, view_of
from bot.errors import Refusal
from bot.facts import Fact
from bot.games.game import CONCEDE, DEALER
from bot.store.records.matches import Status


def _seated(transaction: Transaction, user_id: int, number: int) -> tuple[Match, int]:
    match = Match.load_open(transaction, number, user_id)
    if match.row.status == Status.LOBBY:
        raise Refusal("match_not_started", match=number)
    for seat in (*range(match.seats_taken), DEALER):
        if user_id in match.users_at(seat):
            return match, seat
    raise match.parent.refuse_outsider(transaction, match.row, user_id)


def _objection(match: Match, seat: int, move: str) -> Refusal | None:
    if move in match.game.moves(match.state, seat):
        return None
    if move == CONCEDE:
        return Refusal("cannot_concede", game=match.game.name)
    waiting = match.on_turn()
    if seat in waiting:
        return Refusal("not_a_legal_move")
    house = match.dealer or dealer_of(match.transaction, match.tavern)
    awaited = [house] * (DEALER in waiting) + [
        match.people[wager.character_id]
        for wager in match.players
        if wager.seat in waiting and wager.character_id
    ]
    names = [name_among(person, match.everybody) for person in awaited]
    kind = "not_dealers_move" if seat == DEALER else "not_your_move"
    return Refusal(kind, names=names, game=match.game.name)


def move(
    transaction: Transaction, actor: Actor, number: int, prompt: int, chosen: str
) -> MatchView:
    """Make the member's move. `prompt` is what their button was drawn for."""
    match, seat = _seated(transaction, actor.user.id, number)
    return _move(match, seat, prompt, chosen)


def concede(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match, seat = _seated(transaction, actor.user.id, number)
    return _move(match, seat, match.row.prompt, CONCEDE)


def awaits_teammates(match: Match, seat: int) -> bool:
    """Whether others must agree to concede, or one could give a teammate's stake to a friend."""
    side = (wager for wager in match.players if wager.seat == seat)
    return any(not wager.concedes and wager.member_id != match.actor_id for wager in side)


def _move(match: Match, seat: int, prompt: int, chosen: str) -> MatchView:
    is_stale = prompt != match.row.prompt
    was_away = match.is_away(seat)
    if was_away:
        _return_to_seat(match, seat)
    objection = Refusal("stale_press") if is_stale else _objection(match, seat, chosen)
    if objection and was_away:
        return saved(match, Fact("welcome_back"))
    if objection:
        raise objection
    if chosen == CONCEDE and awaits_teammates(match, seat):
        for wager in match.players:
            wager.concedes |= wager.member_id == match.actor_id
        return saved(match, Fact("concession_waits"))
    match.misses.pop(seat, None)
    if seat == DEALER:
        note_dealer(match, missed=None)
    progress.play(match, seat, chosen, match.actor_id)
    progress.advance(match)
    return saved(match)


def come_back(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match, seat = _seated(transaction, actor.user.id, number)
    if not match.is_away(seat):
        raise Refusal("not_away")
    _return_to_seat(match, seat)
    return saved(match, Fact("welcome_back"))


def _return_to_seat(match: Match, seat: int) -> None:
    del match.misses[seat]
    if seat == DEALER:
        note_dealer(match, missed=None)
    progress.take_back(match, seat)
    if seat in match.on_turn():
        progress.wind_clock(match)


class OwnView(NamedTuple):
    """What one player can see, besides the public view."""

    match: MatchView
    seat: int
    view: Any
    secret_moves: tuple[str, ...]


def _own_view(match: Match, public: MatchView, seat: int) -> OwnView:
    moves = match.game.moves(match.state, seat)
    secret = tuple(move for move in moves if move not in public.moves.get(seat, ()))
    return OwnView(public, seat, match.game.view(match.state, seat), secret)


def as_player(transaction: Transaction, user_id: int, number: int) -> tuple[Match, int]:
    """The match under way, and the user's seat among its players."""
    match, seat = _seated(transaction, user_id, number)
    if seat == DEALER:
        raise Refusal("dealer_has_no_side", game=match.game.name)
    return match, seat


def own_view(transaction: Transaction, user_id: int, number: int) -> OwnView:
    match, seat = as_player(transaction, user_id, number)
    return _own_view(match, view_of(match), seat)


def move_in_secret(
    transaction: Transaction, actor: Actor, number: int, prompt: int, chosen: str
) -> OwnView:
    match, seat = _seated(transaction, actor.user.id, number)
    return _own_view(match, _move(match, seat, prompt, chosen), seat)
