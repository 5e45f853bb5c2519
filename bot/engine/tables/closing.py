"""Closing a table: by a GM, by its clock, or when the last of its staff leaves."""

from bot.engine.core import timers
from bot.engine.core.transaction import Transaction
from bot.engine.matches import clock
from bot.engine.tables import shifts
from bot.facts import Fact
from bot.store.records.tables import TABLES, Table

CLOSING = "closing"  # the purpose of a table's timer


def store(transaction: Transaction, table: Table) -> None:
    """Every change to a table ends here, so that it moves on and its board is redrawn."""
    if table.by_staff and table.dealer_id is None and table.bank_id is None:
        _shut(transaction, table)
    TABLES.update(transaction, table)
    transaction.follow_up(table.subject)
    for in_thread in TABLES.where(transaction, closed=False, terms_from=table.number):
        if table.closed or not table.covers_threads:
            close(transaction, in_thread)
        else:
            take_terms(transaction, in_thread, table)
            store(transaction, in_thread)


def take_terms(transaction: Transaction, table: Table, covering: Table) -> None:
    """A table that staff open in a thread follows the GM's table that covers it."""
    table.terms_from, table.high, table.pace = covering.number, covering.high, covering.pace
    shifts.set_house_cut(transaction, table, covering.house_cut)


def close(transaction: Transaction, table: Table) -> None:
    _shut(transaction, table)
    store(transaction, table)


def _shut(transaction: Transaction, table: Table) -> None:
    """Bets on a round that has not begun go back. The bot finishes a round in hand."""
    if table.closed:
        return
    if table.next_round:
        clock.abandon(transaction, table.next_round, Fact("table_closed_first"))
    shifts.end_shift(transaction, table)
    shifts.change_bank(transaction, table, None)
    table.closed, table.next_round = True, None
    timers.clear_timer(transaction, table.subject, CLOSING)


def expire(transaction: Transaction, number: int) -> None:
    close(transaction, TABLES.one(transaction, number))


def abandon(transaction: Transaction, number: int, _remark: Fact) -> None:
    expire(transaction, number)


def places_with_tables(transaction: Transaction) -> set[int]:
    return {table.channel_id for table in TABLES.where(transaction, closed=False)}


def close_all_in(transaction: Transaction, channel_id: int) -> None:
    """For a place that has been deleted, which no command can name."""
    for table in TABLES.where(transaction, closed=False, channel_id=channel_id):
        close(transaction, table)
