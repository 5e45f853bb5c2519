"""The rows of imported rosters, and members' claims to their characters."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.store.rows import Amount, DiscordId, Rows, index


@dataclass
class SheetRow:
    """How a roster with no ids knows a character, under any later name or member."""

    server_id: DiscordId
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

    server_id: DiscordId
    member_id: int
    character_id: int
    username: str
    at: float
    joined_at: float | None = None  # when they joined the server
    post_channel_id: DiscordId | None = None
    post_id: DiscordId | None = None  # its message in the log, while that has buttons


@dataclass
class AnsweredClaim:
    """A claim that waits no longer, kept until its member has been told."""

    server_id: DiscordId
    member_id: int
    character_id: int
    advance_returned: Amount = 0


@dataclass
class FormerOwner:
    """A character's old member, so that a roster which lists them there still finds them."""

    server_id: DiscordId
    member_id: int
    character_id: int
    name: str


class Unclaimed(NamedTuple):
    """An unclaimed character with their row and balance. This is not stored."""

    character_id: int
    name: str
    player: str
    player_key: str
    balance: int


_PAIR = "server_id member_id character_id"
SHEET_ROWS = Rows(
    "sheet_rows", SheetRow, "server_id character_id", index("sheet_rows_by_player", "player_key")
)
CLAIMS = Rows("claims", Claim, _PAIR)
ANSWERED_CLAIMS = Rows("answered_claims", AnsweredClaim, _PAIR)
FORMER_OWNERS = Rows("former_owners", FormerOwner, _PAIR)
sheet_rows, claims = SHEET_ROWS.table, CLAIMS.table
answered_claims, former_owners = ANSWERED_CLAIMS.table, FORMER_OWNERS.table
