"""Closing a table: by a GM, by its timer, or because its channel is gone."""

from bot.engine.core.transaction import Transaction
from bot.engine.tables.storing import shut, store
from bot.facts import Fact
from bot.store.records.tables import TABLES, Table
from bot.store.records.taverns import ROOMS


def close(transaction: Transaction, table: Table) -> None:
    shut(transaction, table)
    store(transaction, table)


def expire(transaction: Transaction, number: int, _remark: Fact | None = None) -> None:
    close(transaction, TABLES.one(transaction, number))


def close_all_in(transaction: Transaction, channel_id: int) -> None:
    """Close the tables of a place that has been deleted, which no command can name."""
    for table in TABLES.where(transaction, closed=False, channel_id=channel_id):
        close(transaction, table)
    ROOMS.delete(transaction, channel_id=channel_id)
