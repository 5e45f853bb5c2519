"""The recap that ends a planned night."""

from bot.engine.core import outbox, timers
from bot.engine.core.transaction import Transaction
from bot.engine.matches.recap import MOST_HOURS, Recap, recap_since
from bot.store.records.tables import TABLES, Table


def sum_up(transaction: Transaction, table: Table) -> None:
    """Post it for a table that has closed and played its last round. The caller stores that.

    A recap is the whole channel's, so tables that close together share one, from the last of them.
    """
    since, table.recap_from = table.recap_from, None
    if since is None:
        return
    now = transaction.now + timers.EARLY_SECONDS
    for closed in (False, True):  # each by the index
        for other in TABLES.where(transaction, closed=closed, channel_id=table.channel_id):
            if other.number != table.number and other.recap_from and not other.is_open(now):
                other.recap_from = min(since, other.recap_from)
                TABLES.update(transaction, other)
                return
    outbox.send(transaction, table.channel_id, outbox.RECAP, channel=table.channel_id, since=since)


def read_recap(transaction: Transaction, channel: int, since: float) -> Recap | None:
    """Nothing is said of a night when nobody played."""
    recap = recap_since(transaction, channel, max(since, transaction.now - MOST_HOURS * 3600))
    return recap if recap.games or recap.crownings else None
