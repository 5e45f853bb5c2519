"""Calls: the pings that bring players to a board. Several boards can share one message."""

from dataclasses import replace
from typing import NamedTuple

from bot.engine.core import boards, subjects
from bot.engine.core.changes import Board
from bot.engine.core.subjects import board_of
from bot.engine.core.transaction import Transaction
from bot.facts import Fact
from bot.store.queries.subjects import subjects_with_ping
from bot.store.records.subjects import BOARDS, Subject

TRAVEL_SECONDS = 1  # a ping that leaves with less than this to go might arrive late


class Call(NamedTuple):
    board: Board
    asks: Fact  # what those who are awaited are asked to do
    stale_at: float


def read_call(
    transaction: Transaction, board: tuple[str, int], prompt: int, asks: Fact
) -> Call | None:
    """A call from the outbox, unless it is no longer true, or would not be when it arrived."""
    found = board_of(transaction, Subject(transaction.server_id, *board))
    stale_at = (found.shown.deadline or 0) - TRAVEL_SECONDS
    is_true = found.shown.prompt == prompt and found.shown.awaited and transaction.now < stale_at
    return Call(found, asks, stale_at) if is_true and not found.row.unreachable else None


def boards_called_by(transaction: Transaction, ping_id: int) -> list[Board]:
    return [board_of(transaction, each) for each in subjects_with_ping(transaction, ping_id)]


def mark_posted(
    transaction: Transaction, subject: Subject, ping_id: int, prompt: int, linked_id: int | None
) -> None:
    """Note a board's ping, which replaces any before it. It, or its link, may be stale already."""
    board = board_of(transaction, subject)
    row = board.row
    if row.ping_id not in (None, ping_id):
        transaction.changes.outdated_pings.append(replace(row))
    row.ping_id, row.ping_prompt, row.shows_clock = ping_id, prompt, True
    BOARDS.update(transaction, row)
    if board.has_stale_ping:
        boards.announce(transaction, board)
    elif (row.message_id or 0) > (linked_id or 0):
        transaction.changes.outdated_pings.append(row)


def mark_board_shown(
    transaction: Transaction, subject: Subject, version: int, message_id: int
) -> None:
    """Record a board. If it is a new message, a ping that still stands must link to that."""
    row = BOARDS.one(transaction, subject.kind, subject.number)
    is_link_stale = row.ping_id is not None and row.message_id != message_id
    subjects.mark_shown(transaction, subject, version, message_id)
    if is_link_stale and not board_of(transaction, subject).has_stale_ping:
        transaction.changes.outdated_pings.append(row)


def mark_taken_down(transaction: Transaction, ping_id: int, stale: list[Subject]) -> None:
    for subject in stale:
        board = board_of(transaction, subject)
        if (row := board.row).ping_id == ping_id:
            row.ping_id = row.ping_prompt = None
            row.shows_clock = board.shown.deadline is not None
            BOARDS.update(transaction, row)
