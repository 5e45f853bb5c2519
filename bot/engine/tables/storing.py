"""Storing a change to a table, with all that follows from it."""

from bot.engine.core import timers
from bot.engine.core.places import tavern_of
from bot.engine.core.transaction import Transaction
from bot.engine.matches import clock
from bot.engine.tables import shifts
from bot.facts import Fact
from bot.store.records.subjects import CLOSING
from bot.store.records.tables import TABLES, Table


def store(transaction: Transaction, table: Table) -> None:
    """Store the table, and have it move on and redraw its board. Every change ends here."""
    if table.by_staff and not (table.dealer_id or table.bank_id or table.is_kept_by_till):
        shut(transaction, table)
    TABLES.update(transaction, table)
    transaction.follow_up(table.subject)
    for in_thread in TABLES.where(transaction, closed=False, terms_from=table.number):
        if table.closed or not table.covers_threads:
            shut(transaction, in_thread)
        else:
            take_terms(transaction, in_thread, table)
        store(transaction, in_thread)


def take_terms(transaction: Transaction, table: Table, covering: Table) -> None:
    """Give a table that staff opened in a thread the terms of the GM's table that covers it."""
    table.terms_from, table.high, table.pace = covering.number, covering.high, covering.pace
    if tavern_of(transaction, table) == tavern_of(transaction, covering):  # so the same bank pays
        table.house_cut = covering.house_cut


def shut(transaction: Transaction, table: Table) -> None:
    """Close it in memory. Bets on the next round go back, and the bot finishes one in hand."""
    if table.closed:
        return
    if table.next_round:
        clock.abandon(transaction, table.next_round, Fact("table_closed_first"))
    shifts.end_shift(transaction, table)
    table.bets_went_back = table.next_round is not None
    table.closed, table.next_round, table.bank_id = True, None, None
    timers.clear_timer(transaction, table.subject, CLOSING)
