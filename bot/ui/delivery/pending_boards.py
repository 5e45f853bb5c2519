"""The boards that are being updated just now."""

import asyncio
from dataclasses import dataclass, field

from bot.engine.core.changes import Board
from bot.engine.matches.results import Result
from bot.store.records.subjects import Subject


@dataclass
class PendingBoard:
    """A board with updates to come. They run one at a time, each showing the newest version."""

    board: Board
    message_id: int | None = None
    shown_version: int = 0
    is_brought_down: bool = False
    is_being_posted: bool = False
    has_lines: bool = False  # in the outbox, to be said before the board is shown
    left_behind: list[Result] = field(default_factory=list)  # for its old message to keep
    users: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def is_to_be_posted(self) -> bool:
        return self.is_brought_down or (self.message_id is None and not self.board.row.is_withheld)

    @property
    def is_behind(self) -> bool:
        return self.shown_version < self.board.row.version

    @property
    def is_due(self) -> bool:
        """Whether the background has anything to do for it."""
        row = self.board.row
        is_unshown = self.is_behind and row.shown_version < row.version and not row.is_withheld
        return self.has_lines or ((self.is_brought_down or is_unshown) and not row.unreachable)


class PendingBoards:
    """Each lasts while anybody uses it, since it may know more than the database does yet."""

    def __init__(self) -> None:
        self._boards: dict[Subject, PendingBoard] = {}

    def __contains__(self, subject: Subject) -> bool:
        return subject in self._boards

    def is_moving(self, subject: Subject) -> bool:
        """Whether a link to its message would soon be wrong."""
        pending = self._boards.get(subject)
        if pending is None or pending.board.row.unreachable:
            return False
        return pending.is_to_be_posted or pending.is_being_posted

    def message_id_of(self, board: Board) -> int | None:
        pending = self._boards.get(board.subject)
        return pending.message_id if pending else board.row.message_id

    def enter(self, board: Board) -> PendingBoard:
        pending = self._boards.setdefault(board.subject, PendingBoard(board))
        if board.row.version >= pending.board.row.version:
            pending.board = board
        # Ids grow with time, and of two messages for one subject the newer is the real one.
        pending.message_id = max(pending.message_id or 0, board.row.message_id or 0) or None
        pending.users += 1
        return pending

    def leave(self, pending: PendingBoard) -> None:
        pending.users -= 1
        if not pending.users:
            del self._boards[pending.board.subject]
