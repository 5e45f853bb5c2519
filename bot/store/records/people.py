"""Members and their characters. A Discord user id is stored once, in `members`."""

from dataclasses import dataclass, field

from bot.store.rows import Amount, DiscordId, Rows, index, refers

FORGOTTEN_NAME = "A forgotten guest"
REMOVAL = "removal"  # a kind of `Party`: a stand-in, and the entry that asks GMs to remove them


@dataclass
class Member:
    server_id: DiscordId
    id: int
    user_id: DiscordId | None  # None once forgotten, and for an unclaimed character's stand-in
    active_character_id: int | None = None  # None until they play or are paid
    next_seed: str | None = None
    stipend_at: float | None = None
    break_until: float | None = None
    loss_cap: Amount | None = None
    next_loss_cap: Amount | None = None  # replaces the cap at `next_loss_cap_at`
    next_loss_cap_at: float | None = None
    borne: Amount = 0  # what corrections could not take back from them, and the house bore
    closed_purse: Amount = 0  # once forgotten: what corrections can still find in the mint
    switched_after: int = 0  # the newest match when they last changed character
    next_luck: str | None = None  # a phrase that waits for their next bet
    advance: Amount = 0  # how much of their starting purse a roster's character would replace
    hidden: bool = False  # so is every character that they make or are given
    start_character_id: int | None = None  # who was paid their starting purse, if anybody was
    replaced: Amount = 0  # how much of it went back for a roster's character
    claimed_as: str | None = None  # a fingerprint of the username under which they have claimed


@dataclass
class Forgotten:
    """The mark by which a forgotten member, or a row of theirs, is known if it comes again."""

    server_id: DiscordId
    fingerprint: str
    break_until: float | None
    stipend_at: float | None = None
    advance: Amount = 0  # what they had spent of a starting purse that a roster's would replace
    owner: str | None = None  # of a row: the fingerprint of the member whose return lifts it
    losses: str = "{}"  # JSON: what each bank's account had yet to win back in their rounds
    wage_at: float | None = None  # when they last collected any


@dataclass
class Character:
    server_id: DiscordId
    id: int
    member_id: int
    name: str
    follows_member: bool = False  # its name tracks the member's display name
    retired: bool = False
    heir_id: int | None = None  # who holds a retired character's purse
    portrait: bytes | None = None
    hidden: bool = False  # from leaderboards, and from other members' /balance and /profile


@dataclass
class KeptCharacter:
    """Whom a member plays in one channel or thread, whoever is active."""

    server_id: DiscordId
    member_id: int
    channel_id: DiscordId
    character_id: int
    switched_after: int  # the newest match when they chose it


@dataclass
class Party:
    """A member's part in a match or an entry, where no other row shows it."""

    server_id: DiscordId
    member_id: int
    kind: str
    number: int
    at: float


@dataclass
class LobbyPing:
    """The last time that one member's lobby pinged another."""

    server_id: DiscordId
    member_id: int
    called_id: int
    match_number: int
    at: float


@dataclass
class Fall:
    """How far a member with a loss cap stood below their best point, at that time."""

    server_id: DiscordId
    member_id: int
    amount: Amount
    at: float


@dataclass(frozen=True)
class Person:
    """A character as others see them. This is not stored."""

    name: str
    user_id: int | None = None
    member_id: int | None = None
    portrait: bytes | None = None
    follows_member: bool = False
    hidden: bool = field(default=False, repr=False)  # no part of a table's stored digest


MEMBERS = Rows("members", Member, "server_id id", index("members_by_user", "user_id", unique=True))
FORGOTTEN = Rows("forgotten", Forgotten, "server_id fingerprint")
CHARACTERS = Rows(
    "characters",
    Character,
    "server_id id",
    refers("member_id", "members", "id"),
    index("characters_by_member", "member_id retired"),
)
KEPT_CHARACTERS = Rows("kept_characters", KeptCharacter, "server_id member_id channel_id")
LOBBY_PINGS = Rows("lobby_pings", LobbyPing, "server_id member_id called_id")
FALLS = Rows("falls", Fall, "server_id member_id")
PARTIES = Rows("parties", Party, "server_id member_id kind number")
members, forgotten, characters = MEMBERS.table, FORGOTTEN.table, CHARACTERS.table
kept_characters, parties = KEPT_CHARACTERS.table, PARTIES.table
