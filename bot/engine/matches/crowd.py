"""Bets on a match by those who are not playing it."""

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.matches.match import Match
from bot.engine.matches.saving import saved
from bot.engine.matches.seating import takes_bets
from bot.engine.matches.view import MatchView
from bot.engine.matches.wagering import stakes
from bot.engine.people.members import guest_for
from bot.errors import Refusal
from bot.store.records.matches import Role
from bot.store.records.people import CHARACTERS

MOST_BACKERS = 500


def _open_to_bets(transaction: Transaction, user_id: int, number: int, seat: int) -> Match:
    match = Match.load_open(transaction, number, user_id)
    if not takes_bets(match) or seat not in range(match.seats_taken):
        raise Refusal("bets_closed", game=match.game.name)
    wager = match.wager_of(user_id)
    if wager and wager.role == Role.PLAYER:
        raise Refusal("player_cannot_back")
    match.parent.check_may_back(match, user_id)
    if match.opponent and match.opponent.user_id == user_id:
        raise Refusal("challenged_cannot_back")
    if wager and wager.seat != seat:
        raise Refusal("backed_another_side")
    if not wager and len(match.crowd) >= MOST_BACKERS:
        raise Refusal("crowd_full", most=MOST_BACKERS)
    return match


def back(
    transaction: Transaction, actor: Actor, number: int, seat: int, stake: int, lineup: int
) -> MatchView:
    """Bet on a seat. `lineup` is who was playing when the backer chose."""
    match = _open_to_bets(transaction, actor.user.id, number, seat)
    if lineup != match.lineup:
        raise Refusal("lineup_changed")
    guest, earlier = guest_for(transaction, actor.user), match.wager_of(actor.user.id)
    if earlier:
        guest.character = CHARACTERS.one(transaction, earlier.character_id)
    stakes.for_backer(match, guest, seat, stake, earlier)
    return saved(match)
