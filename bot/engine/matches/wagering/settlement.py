"""The ways in which a wager ends: settled, refunded, withdrawn or reversed."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.honours import standings
from bot.engine.matches import runs
from bot.engine.matches.match import Match
from bot.engine.matches.wagering import cuts, escrow
from bot.engine.matches.wagering.by_game import CROWD_POOL, wagering_of
from bot.engine.people.luck import return_phrases
from bot.facts import Fact
from bot.games.game import Outcome
from bot.store.queries.parties import note_parties
from bot.store.queries.standings import Change
from bot.store.records.matches import Role, Status, Wager
from bot.store.records.people import FALLS
from bot.store.records.subjects import MATCH


def settle(match: Match, outcomes: Sequence[Outcome]) -> None:
    for wager in (*match.players, *match.crowd):
        wager.result = outcomes[wager.seat].value
    wagering_of(match.game).settle(match)
    CROWD_POOL.settle(match)
    escrow.pay_out(match, match.wagers)
    cuts.pay(match)
    match.row.season = match.transaction.server.season
    _rank(match, 1)
    runs.note(match)
    match.row.finished_at = match.transaction.now
    match.close(Status.FINISHED)


def call_off(match: Match, status: Status, remark: Fact) -> None:
    """Refund an open match. Needs only its wagers, so it works when the snapshot is damaged."""
    if match.row.status == Status.LOBBY:
        return_phrases(match.transaction, match.players)
    escrow.mark_refunded(match.wagers)
    escrow.pay_out(match, match.wagers)
    cuts.strike_out(match)
    match.remark(remark)
    match.close(status)


def withdraw(match: Match, wagers: list[Wager]) -> None:
    """Give some wagers back and strike them out. The match goes on."""
    for wager in wagers:
        if wager.role == Role.PLAYER:
            wagering_of(match.game).uncover(match, wager)
    return_phrases(match.transaction, wagers)
    escrow.mark_refunded(wagers)
    escrow.pay_out(match, wagers)
    leavers = [wager.member_id for wager in wagers if wager.member_id]
    note_parties(match.transaction, MATCH, match.row.number, leavers, match.transaction.now)
    match.wagers = [wager for wager in match.wagers if wager.result is None]


def gains(match: Match) -> Counter[str]:
    """What each account made from it, as player, backer, bank or dealer. A void reverses this."""
    found = cuts.gains(match)
    found.update({wager.account: wager.gain for wager in match.wagers})
    if not match.is_open:  # a rake may have gone to a till
        found[match.house_account] -= sum(wager.gain for wager in match.wagers)
    return found


def mark_void(match: Match) -> None:
    """Void a match, refunding an open one. The caller takes back a finished one's `gains`."""
    if match.is_open:
        call_off(match, Status.VOID, Fact("stakes_returned"))
    else:
        _rank(match, -1)
        runs.strike_out(match)
        cuts.strike_out(match)
        match.remark(Fact("results_reversed"))
        match.close(Status.VOID)
    for wager in match.wagers:
        wager.voided = True
        FALLS.delete(match.transaction, member_id=wager.member_id)  # it may have counted a win


def _rank(match: Match, sign: int) -> None:
    """Add the results to the standings, which leave out banks and the forgotten.

    What a backer makes is winnings, but only a player has a win or a loss.
    """
    changes = []
    for wager in (*match.players, *match.crowd):
        if wager.character_id and match.user_of(wager):
            result = wager.result if wager.role == Role.PLAYER else None
            wins, losses = sign * (result == Outcome.WON), sign * (result == Outcome.LOST)
            changes.append(Change(wager.character_id, sign * wager.gain, wins, losses))
    standings.add(match.transaction, match.row.game, changes, match.row.season)
