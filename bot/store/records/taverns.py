"""Taverns: their channels, their keyholders and their menus."""

from dataclasses import dataclass

from bot.store.rows import Amount, DiscordId, Rows, index

TAVERN = "tavern"  # the kind of a till's owner


@dataclass
class Tavern:
    server_id: DiscordId
    number: int  # of the entry that opened it
    name: str
    owner_id: int | None  # a member, who also has a key; None once it is the GMs'
    closed: bool = False  # its till closes too, once its last match has ended
    rules: str = "{}"  # JSON: the house rules that differ from its server's
    cuts: str = "{}"  # JSON: the dealer's percentage at each game
    dealer_name: str | None = None
    dealer_portrait: bytes | None = None
    dealer_lines: str | None = None  # as a keyholder typed them

    @property
    def till(self) -> str:
        """The name of its account."""
        return f"{TAVERN}:{self.number}"


@dataclass
class Room:
    """A channel of a tavern's. Its threads and posts are too, unless they are another's."""

    server_id: DiscordId
    channel_id: DiscordId
    tavern: int


@dataclass
class Key:
    server_id: DiscordId
    tavern: int
    member_id: int
    given_at: float


@dataclass
class MenuItem:
    server_id: DiscordId
    tavern: int
    number: int  # of the entry that put it on the menu
    name: str
    price: Amount
    about: str = ""


TAVERNS = Rows("taverns", Tavern, "server_id number")
ROOMS = Rows("rooms", Room, "server_id channel_id")
KEYS = Rows("keys", Key, "server_id tavern member_id", index("keys_by_member", "member_id"))
MENU = Rows("menu_items", MenuItem, "server_id tavern number")
taverns, rooms, keys, menu_items = TAVERNS.table, ROOMS.table, KEYS.table, MENU.table
