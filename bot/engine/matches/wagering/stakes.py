"""Placing a wager. Every member's bet comes through here, and so through their limits."""

from bot.dice.stream import LONGEST_PHRASE
from bot.engine.economy.affording import check_purse
from bot.engine.matches.match import Match
from bot.engine.matches.wagering import escrow
from bot.engine.matches.wagering.pools import CROWD_POOL, wagering_of
from bot.engine.people import limits
from bot.engine.people.members import Guest
from bot.errors import Refusal
from bot.money import MINA
from bot.store.queries.matches import open_wagers
from bot.store.records import Role, Wager
from bot.text import limited

MOST_OPEN_MATCHES = 5


def for_player(match: Match, guest: Guest, seat: int, stake: int, luck: str | None) -> None:
    wagering = wagering_of(match.game)
    wagering.check_stake(match, stake)
    others = open_wagers(match.transaction, guest.member.id)
    seated_in = [wager.match_number for wager in others if wager.role == Role.PLAYER]
    if len(seated_in) >= MOST_OPEN_MATCHES:
        raise Refusal("too_many_matches", most=MOST_OPEN_MATCHES, matches=seated_in)
    _admit(match, guest, stake * MINA, others)
    wager = escrow.new_wager(match, Role.PLAYER, seat, guest)
    wager.luck = limited(luck, "A luck phrase", LONGEST_PHRASE)
    escrow.pay_in(match, wager, stake * MINA)
    wagering.cover(match, wager)


def for_backer(match: Match, guest: Guest, seat: int, stake: int, earlier: Wager | None) -> None:
    """A backer who bets again adds to the wager that they have."""
    CROWD_POOL.check_stake(match, stake)
    _admit(match, guest, stake * MINA, open_wagers(match.transaction, guest.member.id))
    escrow.pay_in(match, earlier or escrow.new_wager(match, Role.CROWD, seat, guest), stake * MINA)


def for_house(match: Match, seat: int, stake: int) -> None:
    escrow.pay_in(match, escrow.new_wager(match, Role.PLAYER, seat, None), stake * MINA)


def _admit(match: Match, guest: Guest, amount: int, others: list[Wager]) -> None:
    if match.dealer and match.dealer.member_id == guest.member.id:
        raise Refusal("dealer_cannot_bet")
    limits.check_bet(match.transaction, guest.member, amount, others)
    check_purse(match.transaction, guest, amount)
    match.actor_id = guest.member.id
