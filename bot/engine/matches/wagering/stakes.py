"""Mina going into a match's escrow. Every kind of bet comes through `place`."""

from bot.dice.stream import LONGEST_PHRASE
from bot.engine.economy.affording import check_purse
from bot.engine.matches.match import Match
from bot.engine.people import limits
from bot.engine.people.members import Guest
from bot.errors import Refusal
from bot.money import MINA
from bot.store import ledger
from bot.store.queries.matches import open_wagers
from bot.store.records import Wager
from bot.text import limited

MOST_OPEN_MATCHES = 5


def place(
    match: Match,
    guest: Guest,
    seat: int,
    stake: int,
    *,
    crowd: bool = False,
    luck: str | None = None,
) -> None:
    """Stake whole mina. A backer who bets again adds to the wager that they have."""
    transaction, member, amount = match.transaction, guest.member, stake * MINA
    if match.dealer and match.dealer.member_id == member.id:
        raise Refusal("dealer_cannot_bet")
    wagers = open_wagers(transaction, member.id)
    seated_in = [wager.match_number for wager in wagers if not wager.crowd]
    if not crowd and len(seated_in) >= MOST_OPEN_MATCHES:
        raise Refusal("too_many_matches", most=MOST_OPEN_MATCHES, matches=seated_in)
    limits.check_bet(transaction, member, amount, wagers)
    check_purse(transaction, guest, amount)
    wager = next((each for each in match.wagers if each.member_id == member.id), None)
    if wager is None:
        wager = _new_wager(match, seat, crowd, member.id, guest.character.id)
        wager.luck = limited(luck, "A luck phrase", LONGEST_PHRASE)
    match.people[guest.character.id], match.actor_id = guest.person, member.id
    _fund(match, wager, guest.purse, amount)


def place_for_house(match: Match, seat: int, stake: int) -> None:
    _fund(match, _new_wager(match, seat, False, None, None), ledger.HOUSE, stake * MINA)


def _new_wager(
    match: Match, seat: int, crowd: bool, member_id: int | None, character_id: int | None
) -> Wager:
    row = match.row
    wager = Wager(
        row.server_id, row.number, row.wagers_placed, seat, crowd, member_id, character_id
    )
    row.wagers_placed += 1
    match.wagers.append(wager)
    return wager


def _fund(match: Match, wager: Wager, source: str, amount: int) -> None:
    number = match.row.number
    key = f"match:{number}:stake:{wager.position}:{wager.stake}"
    reason = "bet" if wager.crowd else "stake"
    match.new_transfers.append(ledger.Transfer(key, source, ledger.escrow(number), amount, reason))
    wager.stake += amount
