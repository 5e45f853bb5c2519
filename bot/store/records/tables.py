"""Tables: one game's place in a channel."""

from dataclasses import dataclass

from bot.store.records.matches import MISSES_UNTIL_AWAY
from bot.store.records.subjects import TABLE, Subject
from bot.store.rows import DiscordId, Rows, index


@dataclass
class Table:
    server_id: DiscordId
    number: int  # of the entry that opened it
    channel_id: DiscordId
    game: str
    by_staff: bool  # so it closes when the last of them leaves
    high: bool = False
    closes_at: float | None = None
    closed: bool = False
    dealer_id: int | None = None  # a character; None for the bot
    shift: int = 0  # counts its dealers' shifts
    misses: int = 0  # clocks that the dealer has missed running
    missed_at: float = 0  # the last of them
    dealer_is_staff: bool = False  # or else a GM seated them, and they need no role
    bank_id: int | None = None  # a character; None for the house
    bank_cut: int = 0  # the dealer's percentage, from a character's bank and from the house
    house_cut: int = 0
    latest_round: int | None = None  # the match in hand, or else the last
    next_round: int | None = None  # the match that is taking bets
    rounds_begun: int = 0
    waiting_for: str | None = None  # what the next round's clock was set for
    shown_terms: str | None = None  # a digest of what its board was last drawn from
    pace: str | None = None  # None for the house rule's
    covers_threads: bool = False  # its terms hold in its channel's threads that have no table
    in_forum: bool = False  # so it has no board
    terms_from: int | None = None  # the table that covers the thread where staff opened this one
    guest_misses: str = "{}"  # JSON: rounds running in which each member's clock ran out
    bets_went_back: bool = False  # as it closed
    told_round: int | None = None  # the last whose result has been told in the scene
    parent_id: DiscordId | None = None  # in a thread, its channel or forum
    is_kept_by_till: bool = False  # a keyholder has opened it, so it needs no other staff
    recap_from: float | None = None  # when an opening opened it, until the night's recap is posted

    @property
    def subject(self) -> Subject:
        return Subject(self.server_id, TABLE, self.number)

    @property
    def dealer_cut(self) -> int:
        return self.house_cut if self.bank_id is None else self.bank_cut

    @property
    def is_dealer_away(self) -> bool:
        return self.misses >= MISSES_UNTIL_AWAY

    @property
    def dealing_id(self) -> int | None:
        """The character who would deal a match that began now."""
        return None if self.is_dealer_away else self.dealer_id

    def is_open(self, now: float) -> bool:
        return not self.closed and (self.closes_at is None or now < self.closes_at)


TABLES = Rows(
    "tables", Table, "server_id number", index("tables_by_place", "closed channel_id game")
)
tables = TABLES.table
