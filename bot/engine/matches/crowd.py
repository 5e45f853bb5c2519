"""Bets on a match by those who are not playing it."""

from bot.engine.matches.match import Match
from bot.engine.matches.view import MatchView, saved, takes_bets, view_of
from bot.engine.matches.wagering import stakes
from bot.engine.people.members import guest_for
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.money import MOST_MINA
from bot.store.rows import CHARACTERS

MOST_BACKERS = 500


def _open_to_bets(transaction: Transaction, user_id: int, number: int, seat: int) -> Match:
    match = Match.load_open(transaction, number, user_id)
    if not takes_bets(match) or seat not in range(match.terms.seats):
        raise Refusal(
            "The crowd can bet from when both sides are full of guests until the first stone is "
            "drawn, and not now."
        )
    wager = match.wager_of(user_id)
    if wager and not wager.crowd:
        raise Refusal("You are playing in this match, so none of your characters can bet on it.")
    if wager and wager.seat != seat:
        raise Refusal("You have backed the other side. You can add to that bet, but not back both.")
    if not wager and len(match.crowd) >= MOST_BACKERS:
        raise Refusal(f"This match has its {MOST_BACKERS} backers. Catch the next one.")
    return match


def check_back(transaction: Transaction, user_id: int, number: int, seat: int) -> MatchView:
    return view_of(_open_to_bets(transaction, user_id, number, seat))


def back(transaction: Transaction, actor: Actor, number: int, seat: int, stake: int) -> MatchView:
    match = _open_to_bets(transaction, actor.user.id, number, seat)
    if not 1 <= stake <= MOST_MINA:
        raise Refusal(f"A crowd bet takes 1–{MOST_MINA:,} mina.")
    guest = guest_for(transaction, actor.user)
    if earlier := match.wager_of(actor.user.id):
        guest.character = CHARACTERS.one(transaction, earlier.character_id)
    stakes.place(match, guest, seat, stake, crowd=True)
    return saved(match)
