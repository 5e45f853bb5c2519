"""Which table a channel or thread plays at, and in which tavern."""

from dataclasses import replace

from bot.engine.core.transaction import Transaction
from bot.settings.house_rules import HouseRules
from bot.store.queries.tables import unclosed, unclosed_at
from bot.store.queries.taverns import tavern_at
from bot.store.records.tables import Table
from bot.store.records.taverns import Tavern


def table_at(transaction: Transaction, channel_id: int, game: str) -> Table | None:
    """The open table of that very channel or thread."""
    table = unclosed_at(transaction, channel_id, game)
    return table if table and table.is_open(transaction.now) else None


def table_over(transaction: Transaction, channel_id: int, game: str) -> Table | None:
    """The table that covers a thread, as a copy to read and never to store.

    It has no dealer or bank, who took on one channel and may not be able to see the thread.
    """
    if transaction.parent_id is None or channel_id != transaction.channel_id:
        return None
    table = table_at(transaction, transaction.parent_id, game)
    return replace(table, dealer_id=None, bank_id=None) if table and table.covers_threads else None


def table_in_force(transaction: Transaction, channel_id: int, game: str) -> Table | None:
    """The table whose terms hold there: its own, or else the one that covers it."""
    return table_at(transaction, channel_id, game) or table_over(transaction, channel_id, game)


def tavern_in(transaction: Transaction, channel_id: int | None) -> Tavern | None:
    """The tavern there. A thread's channel is known only where the use case was asked for."""
    is_here = channel_id == transaction.channel_id
    return tavern_at(transaction, channel_id, transaction.parent_id if is_here else None)


def tavern_of(transaction: Transaction, table: Table) -> Tavern | None:
    return tavern_at(transaction, table.channel_id, table.parent_id)


def tables_in(transaction: Transaction, tavern: Tavern) -> list[Table]:
    found = ((table, tavern_of(transaction, table)) for table in unclosed(transaction))
    return [table for table, its in found if its and its.number == tavern.number]


def house_rules_here(transaction: Transaction) -> HouseRules:
    return transaction.rules_in(tavern_in(transaction, transaction.channel_id))
