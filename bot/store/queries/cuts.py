"""Dealers' cuts that have been paid."""

from collections import Counter
from typing import NamedTuple

import sqlalchemy as sql

from bot.facts import from_json
from bot.store.records.matches import MATCHES, MatchRow
from bot.store.records.money import entries
from bot.store.records.tables import Table
from bot.store.scope import Scope


class Cut(NamedTuple):
    entry_number: int
    amount: int
    first_round: MatchRow  # the others have its channel, table, shift, dealer and bank
    last_round: int


def _cuts(scope: Scope, *conditions: sql.ColumnElement[bool], undone: bool = False) -> list[Cut]:
    query = sql.select(entries.c.number, entries.c.detail).where(
        entries.c.server_id == scope.server_id,
        entries.c.kind == "cut",
        entries.c.undone_by.is_not(None) if undone else entries.c.undone_by.is_(None),
        *conditions,
    )
    found = []
    for number, detail in scope.connection.execute(query.order_by(entries.c.number)).all():
        terms = from_json(detail).values
        first_round = MATCHES.one(scope, terms["first"])
        found.append(Cut(number, terms["amount"], first_round, terms["last"]))
    return found


def paid_since(scope: Scope, channel_id: int, since: float) -> list[Cut]:
    paid = _cuts(scope, entries.c.at > since)
    return [cut for cut in paid if cut.first_round.channel_id == channel_id]


def _take_of(match: MatchRow) -> tuple[int | None, ...]:
    return match.table_number, match.shift, match.bank_id


def counting(scope: Scope, match: MatchRow) -> list[Cut]:
    """The cuts that were paid on a take with this match in it."""
    if match.shift is None or match.finished_at is None:
        return []
    later = _cuts(scope, entries.c.number > match.table_number, entries.c.at >= match.finished_at)
    return [
        cut
        for cut in later
        if _take_of(cut.first_round) == _take_of(match) and match.number <= cut.last_round
    ]


def undone_in_shift(scope: Scope, table: Table) -> Counter[int | None]:
    """How much a GM has taken back of what each bank paid this shift's dealer."""
    amounts: Counter[int | None] = Counter()
    for cut in _cuts(scope, entries.c.number > table.number, undone=True):
        if (cut.first_round.table_number, cut.first_round.shift) == (table.number, table.shift):
            amounts[cut.first_round.bank_id] += cut.amount
    return amounts
