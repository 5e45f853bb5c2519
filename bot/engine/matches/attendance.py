"""Whether a table's dealer is there, across all the matches of their shift."""

from bot.engine.core import timers
from bot.engine.core.transaction import Transaction
from bot.engine.matches import progress
from bot.engine.matches.match import Match
from bot.engine.matches.saving import saved
from bot.games.game import DEALER
from bot.store.queries.tables import open_in_shift
from bot.store.records.matches import MISSES_UNTIL_AWAY
from bot.store.records.subjects import DEALER_AWAY, Timer
from bot.store.records.tables import TABLES, Table

LONGEST_AWAY_SECONDS = 3600


def note_dealer(match: Match, missed: Timer | None) -> None:
    """Note that the match's dealer has pressed something, or else which clock they have missed."""
    transaction, row = match.transaction, match.row
    table = TABLES.one(transaction, row.table_number) if row.shift else None
    if table and table.dealer_id and table.shift == row.shift:
        note_at_table(transaction, table, missed)


def note_at_table(transaction: Transaction, table: Table, missed: Timer | None) -> None:
    """Note the same of whoever is on shift there.

    Clocks that ran side by side count as one, or a guest could unseat a dealer with two matches.
    """
    was_away, before = table.is_dealer_away, table.misses
    if missed is None:
        table.misses = 0
    elif not before or missed.began_at + timers.EARLY_SECONDS >= table.missed_at:
        table.misses, table.missed_at = before + 1, transaction.now
    if table.misses != before:
        TABLES.update(transaction, table)
    if table.is_dealer_away != was_away:
        transaction.before_commit(_follow_dealer, table.number)


def _follow_dealer(transaction: Transaction, table_number: int) -> None:
    """Hand the shift's matches to the bot, or back, and start or stop the hour that ends it."""
    table = TABLES.one(transaction, table_number)
    if table.is_dealer_away:
        due_at = transaction.now + LONGEST_AWAY_SECONDS
        hour = Timer(*table.subject, DEALER_AWAY, due_at, seconds=LONGEST_AWAY_SECONDS)
        timers.set_timers(transaction, hour)
    else:
        timers.clear_timer(transaction, table.subject, DEALER_AWAY)
    for number in open_in_shift(transaction, table):
        match = Match.load(transaction, number)
        if match.is_readable and match.is_away(DEALER) != table.is_dealer_away:
            match.misses.pop(DEALER, None)
            match.misses |= {DEALER: MISSES_UNTIL_AWAY} if table.is_dealer_away else {}
            progress.change_dealer(match)
            saved(match)
    transaction.follow_up(table.subject)
