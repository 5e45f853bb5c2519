"""Openings: tables that are to open at a set time, once or every week."""

from dataclasses import dataclass
from datetime import datetime

from bot.store.records.subjects import OPENING, Subject
from bot.store.rows import DiscordId, Rows


@dataclass
class Opening:
    server_id: DiscordId
    number: int  # of the entry that planned it
    channel_id: DiscordId
    game: str
    opens_at: float  # next
    wall_time: str  # what the clock of `time_zone` then shows, in ISO form
    time_zone: str
    is_by_the_clock: bool  # so it moves with the house rule's zone, as a timestamp does not
    weekly: bool
    minutes: int | None
    high: bool
    pace: str | None
    dealer_member_id: int | None
    dealer_cut: int | None
    covers_threads: bool
    in_forum: bool
    role_id: DiscordId | None  # to ping; the server's own id is @everyone
    parent_id: DiscordId | None  # of a thread, which is deleted with that

    @property
    def subject(self) -> Subject:
        return Subject(self.server_id, OPENING, self.number)

    @property
    def wall(self) -> datetime:
        return datetime.fromisoformat(self.wall_time)

    @property
    def closes_at(self) -> float | None:
        return self.opens_at + self.minutes * 60 if self.minutes else None


OPENINGS = Rows("openings", Opening, "server_id number")
openings = OPENINGS.table
