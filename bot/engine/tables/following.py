"""A table's board following the talk down its channel."""

from bot.engine.core import subjects
from bot.engine.core.transaction import Transaction
from bot.engine.matches.match import Match
from bot.engine.matches.results import result_of
from bot.store.queries.tables import untold_rounds
from bot.store.records.matches import MATCHES
from bot.store.records.money import ENTRIES
from bot.store.records.outbox import Message
from bot.store.records.tables import TABLES, Table

MOST_LEFT_BEHIND = 5
# The board is held while its line is sent. A line that takes longer has failed once meanwhile.
PROMPT_SECONDS = 9


def _told_at(transaction: Transaction, table: Table) -> float:
    if table.told_round:
        return MATCHES.one(transaction, table.told_round).opened_at
    return ENTRIES.one(transaction, table.number).at


def follow_result(transaction: Transaction, line: Message) -> None:
    """Move the board beneath a round's result, unless the line is late and another is in hand.

    The old message keeps the results that only it has shown, since the talk beneath answers them.
    """
    assert line.board is not None
    table, number = TABLES.one(transaction, line.board.number), line.values["number"]
    untold = untold_rounds(
        transaction, table, number, _told_at(transaction, table), MOST_LEFT_BEHIND
    )
    table.told_round = number
    TABLES.update(transaction, table)
    if transaction.now > line.at + PROMPT_SECONDS and (
        table.next_round or table.latest_round != number
    ):
        return
    subjects.bring_down(transaction, table.subject)
    left = [result_of(Match.load(transaction, each)) for each in untold]
    transaction.changes.left_behind[table.subject] = left
