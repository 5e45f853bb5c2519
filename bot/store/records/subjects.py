"""Subjects, which are whatever can have a board or timers, and those boards and timers."""

from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sql

from bot.store.rows import DiscordId, Rows, index

MATCH, TABLE, TOURNAMENT = "match", "table", "tournament"  # kinds of subject
CLOCK = "clock"  # the purpose of a match's timer
CLOSING, DEALER_AWAY = "closing", "away"  # and of a table's
OPENING, OPENS = "opening", "opens"  # a kind that has no board, and the purpose of its timer
# A query must say this word for word to use its index.
IS_IN_HAND = sql.text("(shows_clock OR shown_version < version)")


class Subject(NamedTuple):
    server_id: int
    kind: str
    number: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number} on server {self.server_id}"


class Alarm(NamedTuple):
    """Which timer of which subject."""

    subject: Subject
    purpose: str


@dataclass
class _OfSubject:
    server_id: DiscordId
    kind: str
    number: int

    @property
    def subject(self) -> Subject:
        return Subject(self.server_id, self.kind, self.number)


@dataclass
class BoardRow(_OfSubject):
    """Where a subject's message is, and how far behind."""

    channel_id: DiscordId
    message_id: DiscordId | None = None
    version: int = 0  # changes whenever the message would
    shown_version: int = 0
    shows_clock: bool = False  # or has a ping standing; either way, a start looks at it again
    unreachable: bool = False  # Discord refused it; wait for a member before trying again
    ping_id: DiscordId | None = None  # a message that calls players to it
    ping_prompt: int | None = None  # what they were called for
    is_withheld: bool = False  # until somebody asks for it, so that many do not flood a channel


@dataclass
class Timer(_OfSubject):
    """Something that is to happen to a subject, which has one at most for each purpose."""

    purpose: str
    due_at: float
    remind_at: float | None = None
    seconds: float | None = None  # a clock's whole length; None for a time that no outage moves

    @property
    def alarm(self) -> Alarm:
        return Alarm(self.subject, self.purpose)

    @property
    def began_at(self) -> float:
        return self.due_at - (self.seconds or 0)

    @property
    def alarm_at(self) -> float:
        return self.remind_at or self.due_at


BOARDS = Rows(
    "boards",
    BoardRow,
    "server_id kind number",
    index("boards_in_hand", "version", where=IS_IN_HAND.text),
)
TIMERS = Rows("timers", Timer, "server_id kind number purpose")
boards, timers = BOARDS.table, TIMERS.table
# The subjects whose boards are behind, or show a clock.
IN_HAND = sql.select(boards.c.server_id, boards.c.kind, boards.c.number).where(IS_IN_HAND)
