"""A match before its first move: joining, leaving and starting."""

from bot.engine.matches import progress, seating
from bot.engine.matches.match import Match
from bot.engine.matches.view import MatchView, saved, view_of
from bot.engine.matches.wagering import stakes
from bot.engine.matches.wagering.settlement import call_off, withdraw
from bot.engine.people.members import Guest, guest_for
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.records import Role, Status


def _lobby(transaction: Transaction, user_id: int, number: int) -> Match:
    match = Match.load_open(transaction, number, user_id)
    if match.row.status != Status.LOBBY:
        raise Refusal("match_started", match=number, game=match.game.name)
    return match


def _own_lobby(transaction: Transaction, actor: Actor, number: int, refusal: str) -> Match:
    match = _lobby(transaction, actor.user.id, number)
    opener = match.players[0]
    if match.user_of(opener) != actor.user.id:
        name = match.people[opener.character_id or 0].name
        raise Refusal(refusal, name=name)
    return match


def take_seat(
    match: Match, guest: Guest, seat: int | None, stake: int | None, luck: str | None
) -> None:
    terms = match.terms
    seat = seating.seat_for(match, guest.member.user_id, seat)
    stake = terms.min_stake if stake is None else stake
    was_ready = _awaits_start(match)
    stakes.for_player(match, guest, seat, stake, luck)
    match.remark(None)
    if match.is_full and match.game.starts_when_full:
        progress.begin(match)
    elif _awaits_start(match) and not was_ready:
        # It is the opener's move now, and their board may be buried under the scene.
        now = match.transaction.now
        time_left = match.timer.due_at - now if match.timer else 0
        match.remind_at(now + min(terms.turn_seconds, time_left) / 2)


def _awaits_start(match: Match) -> bool:
    """Whether guests have joined, and need only the opener's Start."""
    return len(match.players) > 1 and seating.is_ready(match)


def check_join(transaction: Transaction, user_id: int, number: int, seat: int | None) -> MatchView:
    """So that nobody fills in a form only to be refused."""
    match = _lobby(transaction, user_id, number)
    seating.seat_for(match, user_id, seat)
    return view_of(match)


def join(
    transaction: Transaction,
    actor: Actor,
    number: int,
    seat: int | None = None,
    stake: int | None = None,
    luck: str | None = None,
) -> MatchView:
    match = _lobby(transaction, actor.user.id, number)
    take_seat(match, guest_for(transaction, actor.user), seat, stake, luck)
    return saved(match)


def leave(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _lobby(transaction, actor.user.id, number)
    wager = match.wager_of(actor.user.id)
    if wager is None or wager.role == Role.CROWD:
        raise Refusal("no_seat_to_leave", match=number)
    if wager.member_id == match.row.opener_id:
        raise Refusal("opener_cannot_leave")
    if match.crowd:
        match.remark(Fact("crowd_refunded"))
    withdraw(match, [wager, *match.crowd])
    if not _awaits_start(match):
        match.remind_at(None)
    if match.terms.team_size == 1:
        # Seat order is the order of joining, so those behind move up.
        for seat, remaining in enumerate(match.players):
            remaining.seat = seat
    return saved(match)


def decline(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _lobby(transaction, actor.user.id, number)
    if match.opponent is None or match.opponent.user_id != actor.user.id:
        raise Refusal("not_challenged")
    if match.wager_of(actor.user.id):
        raise Refusal("accepted_already")
    call_off(match, Status.CANCELLED, Fact("challenge_declined"))
    return saved(match)


def start(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _own_lobby(transaction, actor, number, "only_opener_starts")
    if objection := seating.why_not_start(match):
        raise objection
    progress.begin(match)
    return saved(match)


def cancel(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _own_lobby(transaction, actor, number, "only_opener_cancels")
    call_off(match, Status.CANCELLED, Fact("opener_cancelled"))
    return saved(match)


def play_dealer(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _own_lobby(transaction, actor, number, "only_opener_seats_dealer")
    seat_house(match)
    return saved(match)


def seat_house(match: Match) -> None:
    if objection := seating.why_not_house(match):
        raise objection
    stakes.for_house(match, seating.CHALLENGED_SEAT, match.terms.max_stake)
    progress.begin(match)
