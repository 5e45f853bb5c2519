"""Counting the clocks that a table's dealer misses, across all the matches of their shift."""

from bot.engine.matches.match import Match
from bot.store.records.tables import TABLES


def note_dealer(match: Match, *, has_missed: bool) -> None:
    transaction, row = match.transaction, match.row
    if row.shift is None:
        return
    table = TABLES.one(transaction, row.table_number)
    if table.shift == row.shift and table.dealer_id and (has_missed or table.misses):
        table.misses = table.misses + 1 if has_missed else 0
        TABLES.update(transaction, table)
        if has_missed:
            transaction.follow_up(table.subject)
