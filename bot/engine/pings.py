"""Which message calls a board's players. Several boards can share one."""

from bot.engine import boards
from bot.engine.changes import Board
from bot.engine.subjects import board_of
from bot.engine.transaction import Transaction
from bot.store.queries.subjects import subjects_with_ping
from bot.store.records.subjects import BOARDS, Subject


def boards_called_by(transaction: Transaction, ping_id: int) -> list[Board]:
    return [board_of(transaction, each) for each in subjects_with_ping(transaction, ping_id)]


def mark_posted(transaction: Transaction, ping_id: int, prompts: dict[Subject, int]) -> set[int]:
    """Gives the pings that these boards had before. The new one may be stale already."""
    replaced = set()
    for subject, prompt in prompts.items():
        row = BOARDS.one(transaction, subject.kind, subject.number)
        if row.ping_id:
            replaced.add(row.ping_id)
        row.ping_id, row.ping_prompt, row.shows_clock = ping_id, prompt, True
        BOARDS.update(transaction, row)
        if (board := board_of(transaction, subject)).has_stale_ping:
            boards.announce(transaction, board)
    return replaced


def mark_taken_down(transaction: Transaction, ping_id: int, subjects: list[Subject]) -> None:
    for subject in subjects:
        board = board_of(transaction, subject)
        if (row := board.row).ping_id == ping_id:
            row.ping_id = row.ping_prompt = None
            row.shows_clock = board.shown.deadline is not None
            BOARDS.update(transaction, row)
