"""Writing what is too much for one transaction, all or nothing, while other servers play on.

The transaction that decides it stores what is still to be written, and holds the server. Nothing
reads or writes a held server until every instalment is in, even after a crash.
"""

import json
from collections.abc import Callable, Iterable
from itertools import count, islice
from typing import Any, NamedTuple

from pydantic_core import to_json

from bot.engine.transaction import Transaction
from bot.store.queries.upkeep import next_instalment
from bot.store.records import WRITING, Entry, Instalment
from bot.store.rows import ENTRIES, INSTALMENTS, SERVERS


class Work(NamedTuple):
    """Its name and its arguments are stored, so a later version must still take them."""

    name: str
    size: int  # as many items as take a few hundredths of a second
    # Given a transaction, the entry, some items and any terms. It is too late for it to refuse.
    write: Callable[..., None]


def hold(transaction: Transaction, held_for: str | None) -> None:
    transaction.server.held_for = held_for
    SERVERS.update(transaction, transaction.server)


def write(
    transaction: Transaction, work: Work, entry: Entry, items: Iterable[Any], *terms: Any
) -> None:
    """At once if there are few items, and otherwise after the commit. Order is kept either way."""
    rest = iter(items)
    part = list(islice(rest, work.size))
    if len(part) < work.size and not transaction.server.held_for:
        work.write(transaction, entry, part, *terms)
        return
    hold(transaction, WRITING)
    numbers = count(INSTALMENTS.next_number(transaction))
    while part:
        arguments = to_json([part, *terms]).decode()
        INSTALMENTS.add(
            transaction,
            Instalment(entry.server_id, next(numbers), entry.number, work.name, arguments),
        )
        part = list(islice(rest, work.size))


def write_next(transaction: Transaction, works: Iterable[Work]) -> None:
    """With none left, it lets the server go."""
    if instalment := next_instalment(transaction):
        (work,) = (each for each in works if each.name == instalment.work)
        entry = ENTRIES.one(transaction, instalment.entry_number)
        transaction.now = entry.at
        work.write(transaction, entry, *json.loads(instalment.arguments))
        INSTALMENTS.delete(transaction, number=instalment.number)
    else:
        hold(transaction, None)
