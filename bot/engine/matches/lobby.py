"""A match before its first move: joining, leaving and starting."""

from bot.engine.matches import progress
from bot.engine.matches.match import Match
from bot.engine.matches.view import MatchView, saved, view_of
from bot.engine.matches.wagering import stakes
from bot.engine.matches.wagering.settlement import call_off, withdraw
from bot.engine.people.members import Guest, guest_for
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.records import Role, Status

CHALLENGED_SEAT = 1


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


def _free_seat(match: Match, user_id: int | None, wanted: int | None) -> int:
    """The seat for a newcomer, or the reason that there is none."""
    number, terms, opponent = match.row.number, match.terms, match.opponent
    if user_id is not None and match.wager_of(user_id):
        raise Refusal("in_match_already", match=number)
    if match.is_full:
        raise Refusal("match_full", match=number, game=match.game.name)
    taken = [wager.seat for wager in match.players]
    if opponent and opponent.user_id == user_id:
        if wanted not in (None, CHALLENGED_SEAT):
            raise Refusal("seat_is_elsewhere")
        return CHALLENGED_SEAT
    if opponent and all(wager.member_id != opponent.member_id for wager in match.players):
        taken.append(CHALLENGED_SEAT)
    free = [seat for seat in range(terms.seats) if taken.count(seat) < terms.team_size]
    if free and wanted is None:
        return free[0]
    if wanted is not None and wanted in free:
        return wanted
    if opponent and wanted in (None, CHALLENGED_SEAT):
        raise Refusal("seat_kept", name=opponent.name)
    raise Refusal("side_full")


def take_seat(
    match: Match, guest: Guest, seat: int | None, stake: int | None, luck: str | None
) -> None:
    terms = match.terms
    seat = _free_seat(match, guest.member.user_id, seat)
    stake = terms.min_stake if stake is None else stake
    was_ready = _awaits_start(match)
    stakes.for_player(match, guest, seat, stake, luck)
    match.remark(None)
    if match.is_full and not match.game.has_crowd:
        progress.begin(match)
    elif _awaits_start(match) and not was_ready:
        # It is the opener's move now, and their board may be buried under the scene.
        now = match.transaction.now
        time_left = match.timer.due_at - now if match.timer else 0
        match.remind_at(now + min(terms.turn_seconds, time_left) / 2)


def _awaits_start(match: Match) -> bool:
    """Whether guests have joined, and need only the opener's Start."""
    return match.is_full if match.terms.team_size > 1 else len(match.players) > 1


def check_join(transaction: Transaction, user_id: int, number: int, seat: int | None) -> MatchView:
    """So that nobody fills in a form only to be refused."""
    match = _lobby(transaction, user_id, number)
    _free_seat(match, user_id, seat)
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
    if match.terms.team_size > 1 and not match.is_full:
        raise Refusal("sides_not_full", size=match.terms.team_size)
    if match.seats_taken < match.game.seats[0]:
        house_would_play = match.terms.max_stake <= match.terms.house_limit
        raise Refusal(
            "alone_in_lobby" if house_would_play else "too_few_players", least=match.game.seats[0]
        )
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
    terms = match.terms
    if match.game.wagering != "pot" or terms.team_size > 1 or len(match.players) > 1:
        raise Refusal("house_plays_alone")
    if terms.max_stake > terms.house_limit:
        raise Refusal("over_house_limit", most=terms.house_limit)
    stakes.for_house(match, CHALLENGED_SEAT, terms.max_stake)
    progress.begin(match)
