"""The boards that are being updated just now."""

import asyncio
from dataclasses import dataclass, field

from bot.engine.core.changes import Board
from bot.store.records.subjects import Subject


@dataclass
class Slot:
    """One update runs at a time, and always shows the newest version."""

    board: Board
    message_id: int | None = None
    shown_version: int = 0
    is_brought_down: bool = False
    has_lines: bool = False  # in the outbox, to be said before the board is shown
    users: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def is_to_be_posted(self) -> bool:
        return self.is_brought_down or self.message_id is None

    @property
    def is_behind(self) -> bool:
        return self.shown_version < self.board.row.version

    @property
    def is_due(self) -> bool:
        """Whether the background has anything to do for it."""
        row = self.board.row
        is_unshown = self.is_behind and row.shown_version < row.version
        return self.has_lines or ((self.is_brought_down or is_unshown) and not row.unreachable)


class Slots:
    """A slot lasts while anybody uses it, since it may know more than the database does yet."""

    def __init__(self) -> None:
        self._slots: dict[Subject, Slot] = {}

    def __contains__(self, subject: Subject) -> bool:
        return subject in self._slots

    def message_id_of(self, board: Board) -> int | None:
        slot = self._slots.get(board.subject)
        return slot.message_id if slot else board.row.message_id

    def enter(self, board: Board) -> Slot:
        slot = self._slots.setdefault(board.subject, Slot(board))
        if board.row.version >= slot.board.row.version:
            slot.board = board
        # Ids grow with time, and of two messages for one subject the newer is the real one.
        slot.message_id = max(slot.message_id or 0, board.row.message_id or 0) or None
        slot.users += 1
        return slot

    def leave(self, slot: Slot) -> None:
        slot.users -= 1
        if not slot.users:
            del self._slots[slot.board.subject]
