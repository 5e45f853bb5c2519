"""A subject's board: the one message that shows it."""

from bot.engine.core.changes import Board
from bot.engine.core.transaction import Transaction
from bot.store.records.subjects import BOARDS, Subject


def redraw(transaction: Transaction, board: Board) -> None:
    """Mark the board as behind its subject, and have it redrawn after the commit."""
    row = board.row
    row.version += 1
    row.shows_clock = board.shown.deadline is not None or row.ping_id is not None
    (BOARDS.update if row.version > 1 else BOARDS.add)(transaction, row)
    announce(transaction, board)


def announce(transaction: Transaction, board: Board) -> None:
    """Hand the board to the publisher after the commit, and so in order with every other."""
    transaction.changes.boards[board.subject] = board


def bring_down(transaction: Transaction, subject: Subject) -> None:
    """Post this commit's board anew, at the bottom of its channel, and delete the old message."""
    transaction.changes.brought_down.add(subject)
    if (board := transaction.changes.boards.get(subject)) and board.row.is_withheld:
        board.row.is_withheld = False
        BOARDS.update(transaction, board.row)
