"""Tournaments, their entrants and their bouts."""

from dataclasses import dataclass

from bot.store.records.matches import Status
from bot.store.records.subjects import TOURNAMENT, Subject
from bot.store.rows import Amount, DiscordId, Rows, index


@dataclass
class Tournament:
    server_id: DiscordId
    number: int  # of the entry that opened it
    channel_id: DiscordId
    name: str
    game: str
    definition: str | None  # of a server's own game, as it was when this opened
    organiser_id: int  # a member
    sponsor_id: int  # their character, who has put up the prize
    fee: Amount
    prize: Amount
    split: str
    seats: int
    by_post: bool
    seed: str  # of the draw
    opened_at: float
    referee_id: int | None = None  # a member
    referee_name: str | None = None  # None once they are forgotten, and the GMs rule
    status: str = Status.LOBBY.value
    dice: str = "[]"  # of the draw: JSON pairs of sides and face
    remark: str = ""  # a Fact: why it was called off
    finished_at: float | None = None
    champion: int | None = None  # an entrant's position
    payouts: int = 0  # how often its prizes have been paid, since a void can take them back
    parent_id: DiscordId | None = None  # in a thread, its channel or forum

    @property
    def subject(self) -> Subject:
        return Subject(self.server_id, TOURNAMENT, self.number)

    @property
    def pot(self) -> str:
        """The name of its account."""
        return f"{TOURNAMENT}:{self.number}"


@dataclass
class Entrant:
    server_id: DiscordId
    tournament: int
    position: int  # order of entering; never reused
    member_id: int
    character_id: int
    fee: Amount
    entered_at: float
    has_left: bool = False  # before the start
    is_refunded: bool = False  # for that, or because it was called off
    drawn: int | None = None  # their place in the order of the draw
    withdrew: int | None = None  # and in the order of withdrawing, after the start
    prize: Amount = 0
    paid_at: float | None = None


@dataclass
class Bout:
    server_id: DiscordId
    tournament: int
    number: int  # in the bracket
    match_number: int  # the latest that was opened for it
    winner: int | None = None  # an entrant's position, once that match has decided it
    ties: int = 0


TOURNAMENTS = Rows(
    "tournaments",
    Tournament,
    "server_id number",
    index("tournaments_by_status", "status finished_at"),
    index("tournaments_by_organiser", "organiser_id"),
    index("tournaments_by_referee", "referee_id"),
)
ENTRANTS = Rows(
    "entrants", Entrant, "server_id tournament position", index("entrants_by_member", "member_id")
)
BOUTS = Rows("bouts", Bout, "server_id tournament number")
tournaments, entrants, bouts = TOURNAMENTS.table, ENTRANTS.table, BOUTS.table
