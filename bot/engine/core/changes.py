"""What a commit sets going: use cases note it, and the scheduler and publisher carry it out."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from bot.store.records.outbox import Message
from bot.store.records.subjects import Alarm, BoardRow, Subject


class PublicView(Protocol):
    """The public view of a subject, from which its board is drawn."""

    @property
    def title(self) -> str: ...

    @property
    def prompt(self) -> int:
        """Changes when the board comes to wait for something else."""

    @property
    def is_open(self) -> bool: ...

    @property
    def awaited(self) -> tuple[int, ...]:
        """The users whose move it is."""

    @property
    def staff(self) -> tuple[int, ...]:
        """The users who deal or bank, while it has guests."""

    @property
    def deadline(self) -> float | None: ...


@dataclass(frozen=True)
class Board:
    row: BoardRow
    shown: PublicView

    @property
    def has_stale_ping(self) -> bool:
        is_wanted = self.shown.awaited and self.shown.prompt == self.row.ping_prompt
        return self.row.ping_id is not None and not is_wanted

    @property
    def subject(self) -> Subject:
        return self.row.subject


@dataclass
class Changes:
    caller: object = None  # the task that asked, which may mean to show the boards itself
    boards: dict[Subject, Board] = field(default_factory=dict)
    brought_down: set[Subject] = field(default_factory=set)
    # What the old message of a board that is brought down becomes, in place of being deleted.
    left_behind: dict[Subject, list[Any]] = field(default_factory=dict)
    alarms: dict[Alarm, float | None] = field(default_factory=dict)
    messages: list[Message] = field(default_factory=list)
    outdated_pings: list[BoardRow] = field(default_factory=list)  # replaced, or with an old link
    news_in: int | None = None  # a server where members may now have characters or answers waiting

    def in_doubt(self, now: float) -> "Changes":
        """What to do when the commit may or may not have landed: wake each subject, and see."""
        untimed = self.boards.keys() - {alarm.subject for alarm in self.alarms}
        return Changes(
            alarms=dict.fromkeys([*self.alarms, *(Alarm(each, "") for each in untimed)], now),
            messages=self.messages,
            news_in=self.news_in,
        )
