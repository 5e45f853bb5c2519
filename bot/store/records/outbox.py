"""Messages that wait to be sent."""

from dataclasses import dataclass
from typing import Any

from bot.facts import from_json
from bot.store.records.subjects import Subject
from bot.store.rows import DiscordId, Rows


@dataclass
class Message:
    """What is to be said in a channel. It gets its words as it leaves."""

    server_id: DiscordId
    number: int  # orders those that wait, and is used again later
    channel_id: DiscordId
    nonce: str  # by which Discord knows a message that it is sent twice
    topic: str
    detail: str  # JSON, whose shape a later version must still read
    character_ids: str  # whom that names, with a space on each side of each
    at: float

    @property
    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = from_json(self.detail)
        return values

    @property
    def board(self) -> Subject | None:
        """The subject whose board it goes with."""
        kind_and_number = self.values.get("board")
        return Subject(self.server_id, *kind_and_number) if kind_and_number else None


OUTBOX = Rows("outbox", Message, "server_id number")
outbox = OUTBOX.table
