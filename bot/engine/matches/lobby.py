"""A match before its first move: joining, leaving and starting."""

from bot.engine.matches import progress
from bot.engine.matches.match import Match
from bot.engine.matches.view import MatchView, saved, view_of
from bot.engine.matches.wagering import stakes
from bot.engine.matches.wagering.settlement import call_off, withdraw
from bot.engine.people.members import Guest, guest_for
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.money import stake_range
from bot.store.records import Status
from bot.text import plain

CHALLENGED_SEAT = 1


def _lobby(transaction: Transaction, user_id: int, number: int) -> Match:
    match = Match.load_open(transaction, number, user_id)
    if match.row.status != Status.LOBBY:
        raise Refusal(f"Match #{number} has started. Open another with `/{match.game.name}`.")
    return match


def _own_lobby(transaction: Transaction, actor: Actor, number: int, to_do: str) -> Match:
    match = _lobby(transaction, actor.user.id, number)
    opener = match.players[0]
    if match.user_of(opener) != actor.user.id:
        name = plain(match.people[opener.character_id or 0].name)
        raise Refusal(f"Only {name}, who opened this match, can {to_do}.")
    return match


def _free_seat(match: Match, user_id: int | None, wanted: int | None) -> int:
    """The seat for a newcomer, or the reason that there is none."""
    number, terms, opponent = match.row.number, match.terms, match.opponent
    if user_id is not None and match.wager_of(user_id):
        raise Refusal(f"You are in match #{number} already, and a member holds one place at most.")
    if match.is_full:
        raise Refusal(f"Match #{number} is full. Open another with `/{match.game.name}`.")
    taken = [wager.seat for wager in match.players]
    if opponent and opponent.user_id == user_id:
        if wanted not in (None, CHALLENGED_SEAT):
            raise Refusal("You were challenged, so your seat is on the other side.")
        return CHALLENGED_SEAT
    if opponent and all(wager.member_id != opponent.member_id for wager in match.players):
        taken.append(CHALLENGED_SEAT)
    free = [seat for seat in range(terms.seats) if taken.count(seat) < terms.team_size]
    if free and wanted is None:
        return free[0]
    if wanted is not None and wanted in free:
        return wanted
    if opponent and wanted in (None, CHALLENGED_SEAT):
        raise Refusal(f"That seat is kept for {plain(opponent.name)}, who was challenged.")
    raise Refusal("That side is full. Join the other one.")


def take_seat(
    match: Match, guest: Guest, seat: int | None, stake: int | None, luck: str | None
) -> None:
    terms = match.terms
    seat = _free_seat(match, guest.member.user_id, seat)
    stake = terms.min_stake if stake is None else stake
    if not terms.min_stake <= stake <= terms.max_stake:
        raise Refusal(f"This table takes {stake_range(terms.min_stake, terms.max_stake)}.")
    was_ready = _awaits_start(match)
    stakes.place(match, guest, seat, stake, luck=luck)
    match.row.remark = ""
    if match.is_full and not match.game.has_crowd:
        progress.begin(match)
    elif _awaits_start(match) and not was_ready:
        # It is the opener's move now, and their board may be buried under the scene.
        now = match.transaction.now
        match.row.remind_at = now + min(terms.turn_seconds, (match.row.deadline or now) - now) / 2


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
    if wager is None or wager.crowd:
        raise Refusal(f"You have no seat in match #{number} to leave.")
    if wager.member_id == match.row.opener_id:
        raise Refusal("You opened this match. Press Cancel to call it off and refund everybody.")
    if match.crowd:
        match.row.remark = "A player left, so the crowd's bets went back."
    withdraw(match, [wager, *match.crowd])
    if not _awaits_start(match):
        match.row.remind_at = None
    if match.terms.team_size == 1:
        # Seat order is the order of joining, so those behind move up.
        for seat, remaining in enumerate(match.players):
            remaining.seat = seat
    return saved(match)


def decline(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _lobby(transaction, actor.user.id, number)
    if match.opponent is None or match.opponent.user_id != actor.user.id:
        raise Refusal("Only the member who was challenged can decline.")
    if match.wager_of(actor.user.id):
        raise Refusal("You have accepted already. Press Leave to give up your seat.")
    call_off(match, Status.CANCELLED, "The challenge was declined.")
    return saved(match)


def start(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _own_lobby(transaction, actor, number, "start it")
    if match.terms.team_size > 1 and not match.is_full:
        raise Refusal(f"Each side needs {match.terms.team_size} players before this can start.")
    if match.seats_taken < match.game.seats[0]:
        house_would_play = match.terms.max_stake <= match.terms.house_limit
        advice = "Wait for a guest" + ", or press Play the dealer" * house_would_play
        raise Refusal(f"Nobody else has joined yet. {advice}.")
    progress.begin(match)
    return saved(match)


def cancel(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _own_lobby(transaction, actor, number, "cancel it")
    call_off(match, Status.CANCELLED, "Its opener called it off.")
    return saved(match)


def play_dealer(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    match = _own_lobby(transaction, actor, number, "seat the dealer")
    seat_house(match)
    return saved(match)


def seat_house(match: Match) -> None:
    terms = match.terms
    if match.game.is_banked or terms.team_size > 1 or len(match.players) > 1:
        raise Refusal("The dealer plays only one against one, when nobody else has joined.")
    if terms.max_stake > terms.house_limit:
        raise Refusal(
            f"The house matches up to {terms.house_limit:,} mina here. "
            "Wait for a guest, or cancel and open a match for less."
        )
    stakes.place_for_house(match, CHALLENGED_SEAT, terms.max_stake)
    progress.begin(match)
