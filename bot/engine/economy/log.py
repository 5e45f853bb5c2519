"""The numbered record of payments and GM actions."""

from typing import NamedTuple

from bot.engine.people.members import guest_for
from bot.engine.transaction import Actor, Transaction
from bot.facts import Fact
from bot.store import ledger
from bot.store.queries import books
from bot.store.queries.people import people
from bot.store.records import Entry
from bot.store.rows import ENTRIES, MEMBERS
from bot.text import limited

ENTRIES_PER_PAGE = 10


class LogLine(NamedTuple):
    entry: Entry
    author_id: int | None  # a user, or None once forgotten
    payer: str = ""
    payee: str = ""


def record(
    transaction: Transaction,
    actor: Actor,
    kind: str,
    detail: Fact,
    note: str | None,
    **about: int | None,
) -> Entry:
    entry = Entry(
        server_id=transaction.server_id,
        number=ENTRIES.next_number(transaction),
        kind=kind,
        member_id=guest_for(transaction, actor.user).member.id,
        detail=detail.to_json(),
        note=limited(note, "A reason or note"),
        at=transaction.now,
        **about,
    )
    ENTRIES.add(transaction, entry)
    return entry


def transfer_key(entry: Entry) -> str:
    """For an entry that makes one transfer: a payment, a take, or a grant to one member."""
    return f"entry:{entry.number}"


def latest(transaction: Transaction, before: int | None) -> list[LogLine]:
    """A page of entries, newest first."""
    page = books.latest_entries(transaction, before, ENTRIES_PER_PAGE)
    return [_log_line(transaction, entry) for entry in page]


def _log_line(transaction: Transaction, entry: Entry) -> LogLine:
    """Names are looked up rather than stored, so that forgetting a member reaches them."""
    author_id = MEMBERS.one(transaction, entry.member_id).user_id
    transfer = ledger.posted_as(transaction, transfer_key(entry))
    if transfer is None:
        return LogLine(entry, author_id)
    owners = ledger.owner(transfer.source), ledger.owner(transfer.target)
    cast = people(transaction, owners)
    return LogLine(entry, author_id, *(cast[each].name if each else "" for each in owners))
