"""Reading the ledger: an account's statement, and a whole server's transfers."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import sqlalchemy as sql

from bot.facts import from_json
from bot.store import ledger
from bot.store.queries.people import PURSE_NAME, people
from bot.store.records import money
from bot.store.records.matches import matches
from bot.store.records.money import ITS_ENTRY, StatementLine, accounts, entries, transfers
from bot.store.records.people import characters
from bot.store.rows import joins
from bot.store.scope import Scope

NEWEST = 2**63 - 1


@cache
def _one_side(side: str, older: bool) -> sql.Executable:
    cursor = sql.bindparam("cursor", type_=sql.BigInteger)
    return (
        sql.select(
            transfers.c.id,
            transfers.c.at,
            -transfers.c.amount if side == "source" else transfers.c.amount,
            transfers.c[f"{side}_balance"],
            transfers.c.reason,
            transfers.c.match_number,
            transfers.c.entry_number,
            matches.c.game,
            sql.func.coalesce(entries.c.note, matches.c.caption),
            sql.case((transfers.c.reason.in_(("cut", "order")), entries.c.detail)),
            transfers.c.target if side == "source" else transfers.c.source,
        )
        .outerjoin(matches, joins(matches.c.number, transfers.c.match_number))
        .outerjoin(entries, ITS_ENTRY)
        .where(
            transfers.c.server_id == sql.bindparam("server_id"),
            transfers.c[side] == sql.bindparam("account"),
            money.has_statement(side),
            transfers.c.id < cursor if older else transfers.c.id > cursor,
        )
        .order_by(transfers.c.id.desc() if older else transfers.c.id)
        .limit(sql.bindparam("count"))
    )


def titles(scope: Scope, names: Collection[str]) -> dict[str, str]:
    """What to call each of these accounts that keeps a statement."""
    cast = people(scope, map(ledger.character_of, names))
    found = {ledger.purse(number): person.name for number, person in cast.items()}
    others = filter(ledger.keeps_statement, set(names) - found.keys())
    return found | {name: money.ACCOUNTS.one(scope, name).title or "" for name in others}


def every_title(scope: Scope) -> dict[str, str]:
    query = sql.union_all(
        sql.select(PURSE_NAME, characters.c.name).where(characters.c.server_id == scope.server_id),
        sql.select(accounts.c.name, accounts.c.title).where(
            accounts.c.server_id == scope.server_id, accounts.c.title.is_not(None)
        ),
    )
    return dict(scope.connection.execute(query).all())


def lines(
    scope: Scope, account: str, *, count: int, cursor: int = NEWEST, older: bool = True
) -> list[StatementLine]:
    """The `count` lines next to the cursor, nearest first."""
    values = {"server_id": scope.server_id, "account": account, "cursor": cursor, "count": count}
    rows = [
        row
        for side in ("source", "target")
        for row in scope.connection.execute(_one_side(side, older), values)
    ]
    rows = sorted(rows, key=lambda row: row.id, reverse=older)[:count]
    names = titles(scope, {row[-1] for row in rows})
    return [
        replace(
            StatementLine(*row), other=names.get(row[-1]), detail=row[-2] and from_json(row[-2])
        )
        for row in rows
    ]


def every_transfer(scope: Scope) -> Iterator[Any]:
    query = sql.select(transfers).where(transfers.c.server_id == scope.server_id)
    query = query.order_by(transfers.c.id).execution_options(yield_per=5000)
    return iter(scope.connection.execute(query))


def outgoings_since(
    scope: Scope, payers: Collection[str], since: float, after_entry: int, count: int
) -> list[tuple[int, int, str, str]]:
    """The largest undoable sums that left these accounts: entry, amount, reason and account."""
    query = (
        sql.select(entries.c.number, transfers.c.amount, transfers.c.reason, transfers.c.source)
        .join_from(transfers, entries, ITS_ENTRY)
        .where(transfers.c.server_id == scope.server_id, transfers.c.source.in_(payers))
        .where(money.has_statement("source"), transfers.c.target.not_in(payers))
        .where(transfers.c.reason.in_(("payment", "order", "take", "import")))
        .where(transfers.c.at >= since)
        .where(entries.c.number > after_entry, entries.c.undone_by.is_(None))
        .order_by(transfers.c.amount.desc(), entries.c.number)
    )
    return [tuple(row) for row in scope.connection.execute(query.limit(count))]
