"""Deleting the data of a server that has removed the bot."""

from bot.engine.core.long_jobs.instalments import hold_server
from bot.engine.core.transaction import Transaction
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records.servers import PURGING

PURGE_AFTER_SECONDS = 30 * DAY_SECONDS


def begin_if_due(transaction: Transaction) -> bool:
    """Hold the server for its purge, after which nobody sees its ledger again."""
    removed_at = transaction.server.removed_at
    if removed_at is None or transaction.now < removed_at + PURGE_AFTER_SECONDS:
        return False
    hold_server(transaction, PURGING)
    return True
