"""Rows as plain dataclasses. A stored record's fields are its table's columns."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.facts import Fact, from_json


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    VOID = "void"


class Role(StrEnum):
    """What part a wager has in its match."""

    PLAYER = "player"
    CROWD = "crowd"
    BANK = "bank"  # a character's cover for the players' bets


OPEN = (Status.LOBBY.value, Status.PLAYING.value)
MATCH, TABLE = "match", "table"  # kinds of subject
ENTRY = "entry"
FORGOTTEN_NAME = "A forgotten guest"


@dataclass
class Server:
    server_id: int
    rules: str = "{}"  # JSON: the settings that its GMs have changed
    gm_role_id: int | None = None
    log_channel_id: int | None = None
    dealer_name: str | None = None
    removed_at: float | None = None
    fingerprint_key: str | None = None  # made when its first member is forgotten
    dealer_portrait: bytes | None = None
    staff_role_id: int | None = None
    held_for: str | None = None  # a long job, which all else in the server waits for


# What a server can be held for. A plan's hold ends in the id of its interaction.
PLANNING, WRITING, PURGING = "plan:", "instalments", "purge"


@dataclass
class Instalment:
    """Part of what an entry does. It is decided, and has only to be written."""

    server_id: int
    number: int
    entry_number: int
    work: str
    arguments: str  # JSON


@dataclass
class Member:
    server_id: int
    id: int
    user_id: (
        int | None
    )  # None once forgotten, and for the stand-in who holds an unclaimed character
    active_character_id: int | None = None  # None until they play or are paid
    next_seed: str | None = None
    stipend_at: float | None = None
    break_until: float | None = None
    loss_cap: int | None = None
    next_loss_cap: int | None = None  # replaces the cap at `next_loss_cap_at`
    next_loss_cap_at: float | None = None
    borne: int = 0  # what corrections could not take back from them, and the house bore
    closed_purse: int = 0  # once forgotten: what corrections can still find of theirs in the mint
    switched_after: int = 0  # the newest match when they last changed character
    next_luck: str | None = None  # a phrase that waits for their next bet
    advance: int = 0  # a starting purse that came while a character waited, and goes when one comes
    hidden: bool = False  # so is every character that they make or are given


@dataclass
class Forgotten:
    server_id: int
    fingerprint: str
    break_until: float | None


@dataclass
class Character:
    server_id: int
    id: int
    member_id: int
    name: str
    follows_member: bool = False  # its name tracks the member's display name
    retired: bool = False
    heir_id: int | None = None  # who holds a retired character's purse
    portrait: bytes | None = None
    hidden: bool = False  # from leaderboards, and from other members' /balance


@dataclass
class SheetRow:
    """How a roster with no ids knows a character, under any later name or member."""

    server_id: int
    character_id: int
    name: str
    player: str
    player_key: str  # a keyed hash of the key, once the name itself has been erased
    told: bool = False  # the member of that username has heard that it waits
    entry_number: int | None = None  # the import that made it
    claimed_by: int | None = None  # its first member
    search_key: str = ""  # of `name`


@dataclass
class Claim:
    """A member's request for an unclaimed character, which waits for a GM."""

    server_id: int
    member_id: int
    character_id: int
    username: str
    at: float


@dataclass
class AnsweredClaim:
    """A claim that waits no longer, until its member has been told."""

    server_id: int
    member_id: int
    character_id: int
    advance_returned: int = 0


@dataclass
class FormerOwner:
    """Lets a roster that lists a character under their old member find them."""

    server_id: int
    member_id: int
    character_id: int
    name: str


@dataclass
class KeptCharacter:
    """Whom a member plays in one channel or thread, whoever is active."""

    server_id: int
    member_id: int
    channel_id: int
    character_id: int
    switched_after: int  # the newest match when they chose it


@dataclass
class Entry:
    """A numbered payment or GM action."""

    server_id: int
    number: int
    kind: str
    member_id: int
    detail: str  # a Fact, which names nobody
    note: str  # typed by the member
    at: float
    undone_by: int | None = None
    # Whom else the note may be about, beyond the purses in its transfers.
    match_number: int | None = None
    dealer_member_id: int | None = None

    @property
    def fact(self) -> Fact:
        fact: Fact = from_json(self.detail)
        return fact


ANY_CHARACTER = "ANY CHARACTER"  # among those concerned, if a payload cannot be searched for names


@dataclass
class Preview:
    """Something that waits for its author's Confirm."""

    server_id: int
    id: int
    user_id: int
    kind: str
    at: float
    payload: str  # what was asked for: JSON, zipped if it is long
    digest: str | None = None  # of what was shown
    note: str | None = None
    user_ids: str | None = None  # JSON: whom it concerns


@dataclass
class Party:
    """A member's part in a match or an entry, where no other row shows it."""

    server_id: int
    member_id: int
    kind: str
    number: int
    at: float


@dataclass
class Table:
    server_id: int
    number: int  # of the entry that opened it
    channel_id: int
    game: str
    is_standing: bool  # its board holds round after round; or else it is a card with Play
    by_staff: bool  # so it closes when the last of them leaves
    high: bool = False
    closes_at: float | None = None
    closed: bool = False
    dealer_id: int | None = None  # a character; None for the bot
    shift: int = 0  # counts its dealers' shifts
    misses: int = 0  # clocks that the dealer has missed running
    bank_id: int | None = None  # a character; None for the house
    bank_cut: int = 0  # the dealer's percentage, from a character's bank and from the house
    house_cut: int = 0
    cuts: str = "{}"  # JSON: percentage and amount paid, for banks that have paid during the shift
    latest_round: int | None = None  # the match in hand, or else the last
    next_round: int | None = None  # the match that is taking bets
    rounds_begun: int = 0
    waiting_for: str | None = None  # what the next round's clock was set for
    shown_terms: str | None = None  # a digest of what its board was last drawn from
    pace: str | None = None  # None for the house rule's
    covers_threads: bool = False  # its terms hold in its channel's threads that have no table
    in_forum: bool = False  # so it has no board
    terms_from: int | None = None  # the table that covers the thread where staff opened this one

    @property
    def subject(self) -> "Subject":
        return Subject(self.server_id, TABLE, self.number)

    @property
    def dealer_cut(self) -> int:
        return self.house_cut if self.bank_id is None else self.bank_cut

    def is_open(self, now: float) -> bool:
        return not self.closed and (self.closes_at is None or now < self.closes_at)


@dataclass
class MatchRow:
    server_id: int
    number: int
    game: str
    channel_id: int
    opener_id: int  # a member
    seed: str
    opened_at: float
    format: int  # of the JSON in `terms`, `rules`, `options`, `state` and `misses`
    terms: str
    rules: str
    status: str = Status.LOBBY.value
    state: str | None = None
    misses: str = "{}"  # clocks missed running, by seat
    remark: str = ""  # a Fact: why it was called off, or what else the board should mention
    dealer_id: int | None = None  # a character
    opponent_id: int | None = None  # a character
    wagers_placed: int = 0
    moves_played: int = 0
    dice_rolled: int = 0
    prompt: int = 0  # changes when the board's buttons come to mean something else
    bank_id: int | None = None  # a character; None for the house
    options: str = "{}"
    table_number: int | None = None  # whose terms it took
    shift: int | None = None  # of that table, when a person deals it
    is_round: bool = False  # it is shown on the table's board, and has none of its own
    finished_at: float | None = None  # when it was played out
    caption: str | None = None  # what its opener says that it is about
    referee_id: int | None = None  # the member who was named; the journal has who ruled
    referee_name: str | None = None  # stored here, since a referee needs no character


class Subject(NamedTuple):
    """Anything that can have a board or a timer."""

    server_id: int
    kind: str
    number: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number} on server {self.server_id}"


@dataclass
class _OfSubject:
    server_id: int
    kind: str
    number: int

    @property
    def subject(self) -> Subject:
        return Subject(self.server_id, self.kind, self.number)


@dataclass
class BoardRow(_OfSubject):
    """Where a subject's message is, and how far behind."""

    channel_id: int
    message_id: int | None = None
    version: int = 0  # changes whenever the message would
    shown_version: int = 0
    shows_clock: bool = False  # or has a ping standing; either way, a start looks at it again
    unreachable: bool = False  # Discord refused it; wait for a member before trying again
    ping_id: int | None = None  # a message that calls players to it
    ping_prompt: int | None = None  # what they were called for


@dataclass
class Obstacle:
    """Something that keeps the bot from posting, which it has told somebody how to mend."""

    server_id: int
    place_id: int  # a channel, a thread, or the server itself
    kind: str


@dataclass
class Timer(_OfSubject):
    due_at: float
    remind_at: float | None = None
    seconds: float | None = None  # a clock's whole length; None for a time that no outage moves

    @property
    def alarm_at(self) -> float:
        return self.remind_at or self.due_at


@dataclass
class Wager:
    server_id: int
    match_number: int
    position: int  # order of betting; never reused
    seat: int  # played, or backed
    member_id: int | None  # None for the house
    character_id: int | None
    stake: int = 0
    luck: str | None = ""  # None once erased
    result: str | None = None  # an Outcome, or "refunded"
    returned: int = 0
    balance_after: int | None = None
    settled_at: float | None = None
    voided: bool = False
    rematch: int | None = None  # the match that Play again led to
    role: str = Role.PLAYER.value

    @property
    def gain(self) -> int:
        return self.returned - self.stake


@dataclass
class Step:
    """A line of a match's journal: evidence and story, which never decides its state."""

    server_id: int
    match_number: int
    step: int
    seat: int
    move: str
    member_id: int | None  # None when the bot moved
    dice: str  # JSON pairs of sides and face
    at: float


@dataclass(frozen=True)
class Person:
    """A character as others see them."""

    name: str
    user_id: int | None = None
    member_id: int | None = None
    portrait: bytes | None = None
    follows_member: bool = False


class Unclaimed(NamedTuple):
    character_id: int
    name: str
    player: str
    player_key: str
    balance: int


@dataclass(frozen=True)
class StatementLine:
    id: int
    at: float
    change: int
    balance: int
    reason: str
    match_number: int | None
    entry_number: int | None
    game: str | None
    note: str | None
    detail: Fact | None  # the entry's, where the reason alone says too little
    other: str | None  # the other character, when mina went between purses
