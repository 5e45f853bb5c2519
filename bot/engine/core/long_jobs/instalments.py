"""Writing what is too much for one transaction, all or nothing, while other servers play on.

The transaction that decides it stores what is still to be written, and holds the server. Nothing
reads or writes a held server until every instalment is in, even after a crash.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from itertools import count, islice
from typing import Any, NamedTuple

from pydantic_core import to_json

from bot.engine.core.transaction import Transaction
from bot.store.queries.upkeep import next_instalment
from bot.store.records.money import ENTRIES, Entry
from bot.store.records.servers import INSTALMENTS, SERVERS, WRITING, Instalment


class InstalmentKind(NamedTuple):
    """One sort of writing. Its name and arguments are stored, so later versions must take them."""

    name: str
    size: int  # as many items as take a few hundredths of a second
    # Given a transaction, the entry, some items and any terms. It is too late for it to refuse.
    write: Callable[..., None]


def hold_server(transaction: Transaction, held_for: str) -> None:
    transaction.server.held_for = held_for
    SERVERS.update(transaction, transaction.server)


def release_server(transaction: Transaction) -> None:
    transaction.server.held_for = None
    SERVERS.update(transaction, transaction.server)


def write(
    transaction: Transaction, kind: InstalmentKind, entry: Entry, items: Iterable[Any], *terms: Any
) -> None:
    """Write the items in order: at once if they are few, and otherwise after the commit."""
    rest = iter(items)
    part = list(islice(rest, kind.size))
    if len(part) < kind.size and not transaction.server.held_for:
        kind.write(transaction, entry, part, *terms)
        return
    hold_server(transaction, WRITING)
    numbers = count(INSTALMENTS.next_number(transaction))
    while part:
        arguments = to_json([part, *terms]).decode()
        INSTALMENTS.add(
            transaction,
            Instalment(entry.server_id, next(numbers), entry.number, kind.name, arguments),
        )
        part = list(islice(rest, kind.size))


def write_next(transaction: Transaction, kinds: Mapping[str, InstalmentKind]) -> None:
    """Write the next instalment, and release the server after the last."""
    if instalment := next_instalment(transaction):
        entry = ENTRIES.one(transaction, instalment.entry_number)
        transaction.now = entry.at
        kinds[instalment.work].write(transaction, entry, *json.loads(instalment.arguments))
        INSTALMENTS.delete(transaction, number=instalment.number)
    else:
        release_server(transaction)
