"""Accounts, the transfers between them, and the entries that explain those."""

from dataclasses import dataclass
from typing import Annotated

import sqlalchemy as sql

from bot.facts import Fact, from_json
from bot.store.rows import Amount, DiscordId, Rows, declare, index, joins

ENTRY = "entry"  # a kind of thing to be party to
CHARACTER, SERVER = "character", "server"  # kinds of owner, as is any kind of subject


@dataclass
class Account:
    server_id: DiscordId
    name: str
    owner_kind: str
    owner_id: int | None  # None for the server's
    balance: Amount = 0
    may_overdraw: bool = False
    # A purse has these from its character and their member.
    title: str | None = None  # what statements and the log call it
    borne: Amount = 0  # what corrections could not take back from it, and the house bore
    closed: bool = False  # so it is empty, and the house stands in for it in corrections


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
    member_id: int | None  # None when a timer made it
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
    other: str | None  # who was on the other side, unless that was the house, the mint or a match


def has_statement(side: str) -> sql.TextClause:
    """The condition that this side keeps a statement. A query must say it to use the index."""
    return sql.text(f"{side} NOT IN ('house', 'mint') AND substr({side}, 1, 7) <> 'escrow:'")


IS_PURSE = sql.text("owner_kind = 'character'")  # to be said in the same way

ACCOUNTS = Rows(
    "accounts",
    Account,
    "server_id name",
    sql.CheckConstraint("balance >= 0 OR may_overdraw", name="no_overdraft"),
    sql.CheckConstraint("balance = 0 OR NOT closed", name="closed_when_empty"),
    index("richest", "balance", where=IS_PURSE.text),
)
transfers = declare(
    "transfers",
    PostedTransfer,
    "id",
    sql.CheckConstraint("amount > 0 AND source <> target", name="moves_something"),
    index("transfers_once", "key", unique=True),
    index("transfers_out", "source id", where=has_statement("source").text),
    index("transfers_in", "target id", where=has_statement("target").text),
    index("transfers_by_entry", "entry_number", where="entry_number IS NOT NULL"),
)
ENTRIES = Rows("entries", Entry, "server_id number")
accounts, entries = ACCOUNTS.table, ENTRIES.table
# Joins a transfer to the entry that explains it.
ITS_ENTRY = joins(entries.c.number, transfers.c.entry_number)
