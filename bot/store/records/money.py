"""Accounts, the transfers between them, and the entries that explain those."""

from dataclasses import dataclass
from typing import Annotated

import sqlalchemy as sql

from bot.facts import Fact, from_json
from bot.store.rows import Amount, DiscordId, Rows, declare, index

ENTRY = "entry"  # a kind of thing to be party to


@dataclass
class Account:
    server_id: DiscordId
    name: str
    character_id: int | None
    balance: Amount


@dataclass
class PostedTransfer:
    """A line of the ledger. It is never changed."""

    id: Annotated[int, sql.BigInteger().with_variant(sql.Integer, "sqlite")]
    server_id: DiscordId
    key: str
    source: str
    target: str
    amount: Amount
    source_balance: Amount
    target_balance: Amount
    reason: str
    actor_id: int | None
    match_number: int | None
    entry_number: int | None
    at: float


@dataclass
class Entry:
    """A numbered payment or GM action."""

    server_id: DiscordId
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


@dataclass
class Standing:
    """A character's net winnings at one game, kept as a running total."""

    server_id: DiscordId
    character_id: int
    game: str
    net: Amount


@dataclass(frozen=True)
class StatementLine:
    """A transfer as one account sees it. This is not stored."""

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


def is_purse(side: str) -> sql.TextClause:
    """Only purses' transfers are indexed, and a query must say this to use the index."""
    return sql.text(f"substr({side}, 1, 6) = 'purse:'")


accounts = declare(
    "accounts",
    Account,
    "server_id name",
    sql.CheckConstraint("balance >= 0 OR name IN ('house', 'mint')", name="no_overdraft"),
    index("richest", "balance", where="character_id IS NOT NULL"),
)
transfers = declare(
    "transfers",
    PostedTransfer,
    "id",
    sql.CheckConstraint("amount > 0 AND source <> target", name="moves_something"),
    index("transfers_once", "key", unique=True),
    index("transfers_out", "source id", where=is_purse("source").text),
    index("transfers_in", "target id", where=is_purse("target").text),
    index("transfers_by_entry", "entry_number", where="entry_number IS NOT NULL"),
)
standings = declare(
    "standings", Standing, "server_id character_id game", index("best_standings", "game net")
)
ENTRIES = Rows("entries", Entry, "server_id number")
entries = ENTRIES.table
