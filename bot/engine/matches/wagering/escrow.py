"""Mina going into a match's escrow and coming out, as its wagers say."""

from bot.engine.economy import tills
from bot.engine.matches.match import Match
from bot.engine.people.members import Guest
from bot.games.game import Outcome
from bot.money import split
from bot.store import ledger
from bot.store.records.matches import Role, Wager

REFUNDED = "refunded"
_REASONS_IN = {Role.PLAYER: "stake", Role.CROWD: "bet", Role.BANK: "cover"}
_REASONS_OUT = {Outcome.WON.value: "winnings", Outcome.TIED.value: "tie"}


def new_wager(match: Match, role: Role, seat: int, guest: Guest | None) -> Wager:
    """Add an empty wager to the match: the guest's or, with no guest, the house's or the till's."""
    row = match.row
    member_id, character_id = (guest.member.id, guest.character.id) if guest else (None, None)
    place = row.server_id, row.number, row.wagers_placed, seat
    account = guest.purse if guest else match.house_account
    wager = Wager(*place, account, member_id, character_id, role=role.value)
    row.wagers_placed += 1
    match.wagers.append(wager)
    if guest:
        match.people[guest.character.id] = guest.person
    return wager


def pay_in(match: Match, wager: Wager, amount: int, key: str | None = None) -> None:
    key = key or f"stake:{wager.position}:{wager.stake}"
    _move(match, key, wager.account, amount, _REASONS_IN[Role(wager.role)])
    wager.stake += amount


def hand_back(match: Match, wager: Wager, amount: int, key: str) -> None:
    """Part of a wager that goes on."""
    _move(match, key, wager.account, -amount, "refund")
    wager.stake -= amount


def pay_out(match: Match, wagers: list[Wager]) -> None:
    """Pay each what it says that it returns. The house makes up any difference, or keeps it."""
    if difference := sum(wager.gain for wager in wagers):
        _move(match, "house", match.house_account, difference, "house")
    for wager in wagers:
        reason = _REASONS_OUT.get(wager.result or "", "refund")
        if wager.role == Role.BANK and wager.result != REFUNDED:
            reason = "bank"
        _move(match, f"return:{wager.position}", wager.account, -wager.returned, reason)
        wager.settled_at = match.transaction.now
    if match.tavern and match.tavern.closed:
        match.transaction.before_commit(tills.wind_up, match.tavern.number)


def mark_refunded(wagers: list[Wager]) -> None:
    for wager in wagers:
        wager.result, wager.returned = REFUNDED, wager.stake


def share_among_winners(pool: list[Wager], rake_percent: int = 0) -> None:
    """Share a pool, less any rake, by the winners' stakes. With no winner, refund everybody."""
    winners = [wager for wager in pool if wager.result == Outcome.WON]
    if not winners:
        mark_refunded(pool)
    elif total := sum(wager.stake for wager in pool):
        shares = split(total - total * rake_percent // 100, [winner.stake for winner in winners])
        for winner, share in zip(winners, shares, strict=True):
            winner.returned = share


def _move(match: Match, key: str, account: str, amount_in: int, reason: str) -> None:
    number = match.row.number
    match.new_transfers.append(
        ledger.either_way(
            f"match:{number}:{key}", account, ledger.escrow(number), amount_in, reason
        )
    )
