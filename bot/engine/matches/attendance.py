"""Counting the clocks that a table's dealer misses, across all the matches of their shift."""

from bot.engine.core.timers import EARLY_SECONDS
from bot.engine.matches.match import Match
from bot.store.records.subjects import Timer
from bot.store.records.tables import TABLES


def note_dealer(match: Match, missed: Timer | None) -> None:
    """Note that the dealer has moved, or else which clock they have missed.

    Clocks that ran side by side count as one, or a guest could end a shift by opening two matches.
    """
    transaction, row = match.transaction, match.row
    if row.shift is None:
        return
    table = TABLES.one(transaction, row.table_number)
    if table.shift != row.shift or not table.dealer_id or not (missed or table.misses):
        return
    if missed is None:
        table.misses = 0
    elif not table.misses or missed.began_at + EARLY_SECONDS >= table.missed_at:
        table.misses, table.missed_at = table.misses + 1, transaction.now
        transaction.follow_up(table.subject)
    TABLES.update(transaction, table)
