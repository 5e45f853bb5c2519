"""A turn whose board cannot be shown waits longer, once. Nothing is refunded.

A refund, or a wait with no end, would let a loser escape by hiding the channel from the bot.
"""

from dataclasses import replace

from bot.engine.core.transaction import Transaction
from bot.engine.matches.match import Match
from bot.engine.matches.saving import saved
from bot.store.queries.subjects import LEAST_AFTER_OUTAGE_SECONDS
from bot.store.records.matches import Status
from bot.store.records.subjects import BOARDS

EXTRA_SECONDS = 24 * 3600


def _has_had_it(match: Match) -> bool:
    seconds = match.timer and match.timer.seconds
    return (seconds or 0) >= match.terms.turn_seconds + EXTRA_SECONDS


def is_due(match: Match) -> bool:
    """Whether a clock that runs out gets the day. Nobody who missed their last turn does."""
    board = BOARDS.get(match.transaction, match.shown_on.kind, match.shown_on.number)
    if board is None or not board.unreachable or _has_had_it(match):
        return False
    return any(match.is_attended(seat) and seat not in match.misses for seat in match.on_turn())


def give(match: Match) -> None:
    assert match.timer is not None
    due_at = match.transaction.now + EXTRA_SECONDS
    match.timer = replace(
        match.timer, due_at=due_at, seconds=match.terms.turn_seconds + EXTRA_SECONDS
    )


def end(transaction: Transaction, number: int) -> None:
    """Leave time to move, and no more than a usual turn, now that the board can be seen again."""
    match = Match.load(transaction, number)
    if not (match.is_readable and match.row.status == Status.PLAYING and match.timer):
        return
    timer, now = match.timer, transaction.now
    if _has_had_it(match):
        due_at = min(timer.due_at, now + match.terms.turn_seconds)
    else:
        least = min(LEAST_AFTER_OUTAGE_SECONDS, timer.seconds or 0)
        due_at = max(timer.due_at, now + least)
    if due_at != timer.due_at:
        match.timer = replace(timer, due_at=due_at)
        saved(match)
