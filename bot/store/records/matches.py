"""Matches, their wagers and their journals."""

from dataclasses import dataclass
from enum import StrEnum

import sqlalchemy as sql

from bot.store.records.subjects import Subject
from bot.store.rows import Amount, DiscordId, Rows, index, refers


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
    BANK = "bank"  # a character's or a till's cover for the players' bets


OPEN = (Status.LOBBY.value, Status.PLAYING.value)
MISSES_UNTIL_AWAY = 2
# A query must say this word for word to use its index.
IS_OPEN = sql.text("status IN ('lobby', 'playing')")


@dataclass
class MatchRow:
    server_id: DiscordId
    number: int
    game: str
    channel_id: DiscordId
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
    parent_kind: str | None = None  # the subject that it is part of, such as a round's table
    parent_number: int | None = None
    finished_at: float | None = None  # when it was played out
    caption: str | None = None  # what its opener says that it is about
    referee_id: int | None = None  # the member who was named; the journal has who ruled
    referee_name: str | None = None  # stored here, since a referee needs no character
    cut_percent: int = 0  # of what its bank wins, for a person who deals it
    definition: str | None = None  # of a server's own game, as it was when this opened
    held_prompt: int | None = None  # the one for which its dealer has stopped their clock
    season: int = 1  # whose standings count it, once it has finished
    tavern: int | None = None  # that it began in, whose till takes the house's place

    @property
    def parent(self) -> Subject | None:
        if self.parent_kind is None or self.parent_number is None:
            return None
        return Subject(self.server_id, self.parent_kind, self.parent_number)


@dataclass
class Wager:
    server_id: DiscordId
    match_number: int
    position: int  # order of betting; never reused
    seat: int  # played, or backed
    account: str  # that staked it, and is paid what it returns
    member_id: int | None  # None unless that is a character's purse
    character_id: int | None
    stake: Amount = 0
    luck: str | None = ""  # None once erased
    result: str | None = None  # an Outcome, or "refunded"
    returned: Amount = 0
    balance_after: Amount | None = None
    settled_at: float | None = None
    voided: bool = False
    rematch: int | None = None  # the match that Play again led to
    role: str = Role.PLAYER.value
    run_before: int = 0  # a player's wins running, up to a few; losses are negative
    bet: str = ""  # which of its game's, where that has several
    is_ready: bool = False  # to begin a bout
    concedes: bool = False  # once the rest of its side has agreed too

    @property
    def gain(self) -> int:
        return self.returned - self.stake


@dataclass
class Step:
    """A line of a match's journal: evidence and story, which never decides its state."""

    server_id: DiscordId
    match_number: int
    step: int
    seat: int
    move: str
    member_id: int | None  # None when the bot moved
    dice: str  # JSON pairs of sides and face
    at: float
    dealer_id: int | None = None  # the character in that seat, if it is the dealer's


MATCHES = Rows(
    "matches",
    MatchRow,
    "server_id number",
    index("matches_by_finish", "channel_id finished_at", where="finished_at IS NOT NULL"),
    index("matches_by_shift", "table_number shift", where="shift IS NOT NULL"),
    index("open_matches", "number", where=IS_OPEN.text),
)
WAGERS = Rows(
    "wagers",
    Wager,
    "server_id match_number position",
    sql.CheckConstraint("stake >= 0 AND returned >= 0", name="no_negative_wager"),
    refers("match_number", "matches", "number"),
    index("wagers_by_member", "member_id settled_at"),
)
JOURNAL = Rows(
    "journal", Step, "server_id match_number step", refers("match_number", "matches", "number")
)
matches, wagers, journal = MATCHES.table, WAGERS.table, JOURNAL.table
GAIN = wagers.c.returned - wagers.c.stake
