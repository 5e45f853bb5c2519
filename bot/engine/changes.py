"""What a commit sets going: use cases note it, and the scheduler and publisher carry it out."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from bot.facts import Fact
from bot.money import Currency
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


@dataclass(frozen=True)
class Reminder:
    board: Board
    call: Fact  # what those who are awaited are asked to do


@dataclass(frozen=True)
class Notice:
    """A message for a channel that answers nobody."""

    channel_id: int
    lines: list[Fact]
    currency: Currency


@dataclass
class Changes:
    caller: object = None  # the task that asked, which may mean to show the boards itself
    boards: dict[Subject, Board] = field(default_factory=dict)
    brought_down: set[Subject] = field(default_factory=set)
    alarms: dict[Alarm, float | None] = field(default_factory=dict)
    reminders: list[Reminder] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    # Lines for a scene played by post, each with the subject whose board follows it.
    posts: list[tuple[Subject, Any]] = field(default_factory=list)
    news_in: int | None = None  # a server where members may now have characters or answers waiting

    def in_doubt(self, now: float) -> "Changes":
        """What to do when the commit may or may not have landed: wake each subject, and see."""
        untimed = self.boards.keys() - {alarm.subject for alarm in self.alarms}
        return Changes(
            alarms=dict.fromkeys([*self.alarms, *(Alarm(each, "") for each in untimed)], now),
            news_in=self.news_in,
        )
