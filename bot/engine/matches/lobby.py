"""A match before its first move: joining, leaving and starting."""

from dataclasses import replace

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.matches import progress, refereeing, seating
from bot.engine.matches.match import Match
from bot.engine.matches.saving import saved
from bot.engine.matches.view import MatchView
from bot.engine.matches.wagering import stakes
from bot.engine.matches.wagering.settlement import call_off, withdraw
from bot.engine.people.members import Guest, guest_for
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.records.matches import Role, Status


def _lobby(transaction: Transaction, user_id: int, number: int) -> Match:
    match = Match.load_open(transaction, number, user_id)
    if match.row.status != Status.LOBBY:
        raise Refusal("match_started", match=number, game=match.game.name)
    return match


def _open_lobby(transaction: Transaction, user_id: int, number: int) -> Match:
    """A lobby that its guests come to and leave as they please."""
    match = _lobby(transaction, user_id, number)
    if match.parent.seats_players:
        raise Refusal("seats_are_fixed")
    return match


def _check_is_opener(match: Match, actor: Actor, refusal: str) -> None:
    opener = match.players[0]
    if match.user_of(opener) != actor.user.id:
        raise Refusal(refusal, name=match.people[opener.character_id or 0].name)


def take_seat(
    match: Match,
    guest: Guest,
    seat: int | None,
    stake: int | None,
    luck: str | None,
    bet: str | None = None,
) -> None:
    terms = match.terms
    seat = seating.seat_for(match, guest.member.user_id, seat)
    stake = terms.min_stake if stake is None else stake
    was_ready, was_awaited = seating.awaits_start(match), seating.awaits_opponent(match)
    stakes.for_player(match, guest, seat, stake, luck, bet)
    match.remark(None)
    if was_awaited and not seating.awaits_opponent(match):
        match.row.prompt += 1  # which takes their ping down
    if match.is_full and match.game.starts_when_full:
        progress.begin(match)
    elif seating.awaits_start(match) and (match.is_full or not was_ready):
        _call_to_start(match)


def _call_to_start(match: Match) -> None:
    """Give whoever starts it time to, and a ping in case the board is buried or news to them."""
    timer, now = match.timer, match.transaction.now
    assert timer and timer.seconds
    a_turn = min(match.terms.turn_seconds, timer.seconds)
    if match.game.has_one_clock:
        a_turn = timer.due_at - now
    else:
        due_at = max(timer.due_at, now + (timer.seconds if match.is_full else a_turn))
        match.timer = replace(timer, due_at=due_at)
    match.remind_in(0 if match.terms.by_post or match.referee else a_turn / 2)


def join(
    transaction: Transaction,
    actor: Actor,
    number: int,
    seat: int | None = None,
    stake: int | None = None,
    bet: str | None = None,
) -> MatchView:
    match = _open_lobby(transaction, actor.user.id, number)
    take_seat(match, guest_for(transaction, actor.user), seat, stake, None, bet)
    return saved(match)


def leave(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _open_lobby(transaction, actor.user.id, number)
    wager = match.wager_of(actor.user.id)
    if wager is None or wager.role == Role.CROWD:
        raise Refusal("no_seat_to_leave", match=number)
    if wager.member_id == match.row.opener_id:
        raise Refusal("opener_cannot_leave")
    if match.crowd:
        match.remark(Fact("crowd_refunded"))
    was_ready = seating.awaits_start(match)
    withdraw(match, [wager, *match.crowd])
    if was_ready and not seating.awaits_start(match):
        match.row.prompt += 1  # which takes the call to start down
        match.timer = match.timer and replace(match.timer, remind_at=None)
    if match.terms.team_size == 1:
        match.close_gaps()
    return saved(match)


def decline(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _open_lobby(transaction, actor.user.id, number)
    if match.opponent is None or match.opponent.user_id != actor.user.id:
        raise Refusal("not_challenged")
    if match.wager_of(actor.user.id):
        raise Refusal("accepted_already")
    call_off(match, Status.CANCELLED, Fact("challenge_declined"))
    return saved(match)


def start(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _lobby(transaction, actor.user.id, number)
    if match.game.begun_by == "referee":
        refereeing.check_may_begin(match, actor)
    elif match.parent.seats_players:
        raise Refusal("seats_are_fixed")
    else:
        _check_is_opener(match, actor, "only_opener_starts")
    if objection := seating.why_not_start(match):
        raise objection
    progress.begin(match)
    return saved(match)


def awaits_ready(match: Match, user_id: int) -> bool:
    return any(match.user_of(wager) == user_id for wager in seating.unready(match))


def ready(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    """Note that a player who was seated is there. The match begins once all are."""
    match = _lobby(transaction, actor.user.id, number)
    wager = match.wager_of(actor.user.id)
    if wager is None or not awaits_ready(match, actor.user.id):
        raise Refusal("ready_already" if wager and wager.is_ready else "ready_is_for_players")
    wager.is_ready = True
    if not seating.unready(match):
        progress.begin(match)
    return saved(match)


def cancel(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _open_lobby(transaction, actor.user.id, number)
    _check_is_opener(match, actor, "only_opener_cancels")
    call_off(match, Status.CANCELLED, Fact("opener_cancelled"))
    return saved(match)


def play_dealer(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _open_lobby(transaction, actor.user.id, number)
    _check_is_opener(match, actor, "only_opener_seats_dealer")
    seat_house(match)
    return saved(match)


def seat_house(match: Match) -> None:
    if objection := seating.why_not_house(match):
        raise objection
    stakes.for_house(match, seating.CHALLENGED_SEAT, match.terms.max_stake)
    progress.begin(match)
