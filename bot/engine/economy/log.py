"""The numbered record of payments and GM actions."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.engine.core import outbox
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.people.members import guest_at, member_for
from bot.facts import Fact, to_json
from bot.store import ledger
from bot.store.queries import books
from bot.store.queries.parties import note_parties
from bot.store.queries.statements import titles
from bot.store.records.matches import WAGERS
from bot.store.records.money import ENTRIES, ENTRY, Entry
from bot.store.records.people import CHARACTERS, MEMBERS
from bot.text import limited

ENTRIES_PER_PAGE = 10
MOST_NAMED = 6
# The values of an entry's fact that are members.
PARTS = ("giver", "taker", "claimant", "owner", "landlord", "keyholder")


class LogLine(NamedTuple):
    """An entry as shown. Its names are looked up, so that forgetting a member reaches them."""

    entry: Entry
    author_id: int | None  # a user, or None once forgotten
    changes: list[tuple[str, int]]  # the first few accounts that it changed, by name
    more_changes: int
    dealer: str | None
    character: str | None  # who was given, claimed, hidden or removed
    users: dict[str, int | None]  # by their part in that; None once forgotten


def record(
    transaction: Transaction,
    actor: Actor,
    kind: str,
    detail: Fact,
    note: str | None,
    parties: Iterable[int] = (),
    **about: int | None,
) -> Entry:
    """Make an entry for what a member did. `parties` are members whom it concerns besides."""
    author = member_for(transaction, actor.user)
    return record_for(transaction, author.id, kind, detail, note, parties, **about)


def post(transaction: Transaction, entry: Entry, *more: Fact) -> Entry:
    """Post an entry in the log channel, with any sentences beneath. A `name` is an account's."""
    channel_id = transaction.server.log_channel_id
    outbox.send(transaction, channel_id, outbox.LOG_ENTRY, number=entry.number, more=more)
    return entry


def read_post(
    transaction: Transaction, number: int, more: list[Fact]
) -> tuple[LogLine, list[Fact]]:
    for values in (fact.values for fact in more if "name" in fact.values):
        (values["name"],) = titles(transaction, [values["name"]]).values()
    return line_for(transaction, ENTRIES.one(transaction, number)), more


def record_for(
    transaction: Transaction,
    member_id: int | None,
    kind: str,
    detail: Fact,
    note: str | None = None,
    parties: Iterable[int] = (),
    **about: int | None,
) -> Entry:
    """Make an entry in that member's name or, for what a timer does, in nobody's."""
    entry = Entry(
        server_id=transaction.server_id,
        number=ENTRIES.next_number(transaction),
        kind=kind,
        member_id=member_id,
        detail=to_json(detail),
        note=limited(note, "A reason or note"),
        at=transaction.now,
        **about,
    )
    ENTRIES.add(transaction, entry)
    note_parties(transaction, ENTRY, entry.number, parties, transaction.now)
    return entry


def transfer_key(entry: Entry) -> str:
    """The ledger key for an entry's one transfer, or the start of the keys for its many."""
    return f"entry:{entry.number}"


def latest(transaction: Transaction, before: int | None) -> list[LogLine]:
    """A page of entries, newest first."""
    page = books.latest_entries(transaction, before, ENTRIES_PER_PAGE)
    return [line_for(transaction, entry) for entry in page]


def line_for(transaction: Transaction, entry: Entry) -> LogLine:
    transfers = ledger.posted_under(transaction, entry.number, limit=2 * MOST_NAMED)
    gains = ledger.gains(transfers)
    if entry.match_number:
        wagers = WAGERS.where(transaction, match_number=entry.match_number)
        # An open match's stakes go back as refunds, which are the match's and not the entry's.
        if all(wager.result == "refunded" and wager.settled_at == entry.at for wager in wagers):
            gains.update({wager.account: wager.stake for wager in wagers})
    changed = [*filter(ledger.keeps_statement, gains)]
    count = len(changed)
    if len(transfers) == 2 * MOST_NAMED:
        count = max(count, ledger.count_statement_lines(transaction, entry.number))
    names = titles(transaction, changed[:MOST_NAMED])
    values, dealer_id = entry.fact.values, entry.dealer_member_id
    dealer = dealer_id and guest_at(transaction, dealer_id, values.get("channel"))
    character_id = values.get("character")
    return LogLine(
        entry=entry,
        author_id=entry.member_id and MEMBERS.one(transaction, entry.member_id).user_id,
        changes=[(names[account], gains[account]) for account in changed[:MOST_NAMED]],
        more_changes=max(0, count - MOST_NAMED),
        dealer=dealer.name if dealer else None,
        character=character_id and CHARACTERS.one(transaction, character_id).name,
        users={
            part: MEMBERS.one(transaction, values[part]).user_id for part in PARTS if part in values
        },
    )
