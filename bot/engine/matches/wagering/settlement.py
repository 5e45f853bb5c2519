"""Mina coming out of a match's escrow: the one place where outcomes become transfers."""

from collections.abc import Sequence

from bot.engine.matches.match import Match
from bot.facts import Fact
from bot.games.game import Outcome
from bot.money import split
from bot.store import ledger
from bot.store.queries import standings
from bot.store.records import Status, Wager

REFUNDED = "refunded"
_REASONS = {Outcome.WON.value: "winnings", Outcome.TIED.value: "tie"}


def settle(match: Match, outcomes: Sequence[Outcome]) -> None:
    players, crowd = match.players, match.crowd
    for wager in match.wagers:
        wager.result = outcomes[wager.seat].value
    if match.game.is_banked:
        for wager in players:
            multiple = {Outcome.WON: match.rules.payout, Outcome.TIED: 1, Outcome.LOST: 0}
            # Exact: a stake is whole mina, and a payout has two decimals at most.
            wager.returned = int(wager.stake * multiple[outcomes[wager.seat]])
    else:
        _share(players)
    if len({wager.seat for wager in crowd}) < 2 or match.game.takes_bets(match.state):
        _mark_refunded(crowd)
    else:
        _share(crowd)
    _pay(match, match.wagers)
    gains = [(w.character_id, w.returned - w.stake) for w in match.wagers if w.character_id]
    standings.add(match.transaction, match.game.name, gains)
    match.close(Status.FINISHED)


def call_off(match: Match, status: Status, remark: Fact) -> None:
    """Refund an open match. Needs only its wagers, so it works when the snapshot is damaged."""
    _mark_refunded(match.wagers)
    _pay(match, match.wagers)
    match.remark(remark)
    match.close(status)


def withdraw(match: Match, wagers: list[Wager]) -> None:
    """Give some wagers back and strike them out. The match goes on."""
    _mark_refunded(wagers)
    _pay(match, wagers)
    match.wagers = [wager for wager in match.wagers if wager.result is None]


def _mark_refunded(wagers: list[Wager]) -> None:
    for wager in wagers:
        wager.result, wager.returned = REFUNDED, wager.stake


def _share(pool: list[Wager]) -> None:
    winners = [wager for wager in pool if wager.result == Outcome.WON]
    if not winners:
        _mark_refunded(pool)
    elif total := sum(wager.stake for wager in pool):
        shares = split(total, [winner.stake for winner in winners])
        for winner, share in zip(winners, shares, strict=True):
            winner.returned = share


def _account(wager: Wager) -> str:
    return ledger.purse(wager.character_id) if wager.character_id else ledger.HOUSE


def _pay(match: Match, wagers: list[Wager]) -> None:
    number = match.row.number
    escrow = ledger.escrow(number)
    owed = sum(wager.returned - wager.stake for wager in wagers)
    transfers = [ledger.either_way(f"match:{number}:house", ledger.HOUSE, escrow, owed, "house")]
    transfers += [
        ledger.Transfer(
            f"match:{number}:return:{wager.position}",
            escrow,
            _account(wager),
            wager.returned,
            _REASONS.get(wager.result or "", "refund"),
        )
        for wager in wagers
    ]
    match.new_transfers += transfers
    for wager in wagers:
        wager.settled_at = match.transaction.now
