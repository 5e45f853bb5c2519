"""Double entry. `post` is the only code that changes a balance."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sql

from bot.errors import AlehouseError
from bot.store.prepared import Lookup, Prepared, named, upsert
from bot.store.records.money import accounts, transfers
from bot.store.scope import Scope

HOUSE = "house"  # pays wins and keeps losses
MINT = "mint"  # where mina enters and leaves the world
PURSE_PREFIX = "purse:"
ESCROW_PREFIX = "escrow:"

_BALANCES = Lookup(sql.select(accounts.c.name, accounts.c.balance), accounts.c.name)
_SET_BALANCE = upsert(accounts)
_RECORD = Prepared(sql.insert(transfers).values(named(transfers.c.keys()[1:])).inline())  # no id


class Transfer(NamedTuple):
    key: str  # unique in its server, so nothing can be paid twice
    source: str
    target: str
    amount: int
    reason: str


class Overdrawn(AlehouseError):
    def __init__(self, account: str, balance: int) -> None:
        super().__init__(f"{account} holds only {balance}")


def either_way(key: str, source: str, target: str, amount: int, reason: str) -> Transfer:
    """A negative amount goes from the target to the source."""
    if amount < 0:
        return Transfer(key, target, source, -amount, reason)
    return Transfer(key, source, target, amount, reason)


def purse(character_id: int) -> str:
    return f"{PURSE_PREFIX}{character_id}"


def account_of(character_id: int | None) -> str:
    """A seat or a bank that no character holds is the house's."""
    return HOUSE if character_id is None else purse(character_id)


def escrow(match_number: int) -> str:
    return f"{ESCROW_PREFIX}{match_number}"


def owner(account: str) -> int | None:
    """The character whose purse this is."""
    return int(account.removeprefix(PURSE_PREFIX)) if account.startswith(PURSE_PREFIX) else None


def balances(scope: Scope, names: Iterable[str]) -> dict[str, int]:
    found = dict.fromkeys(names, 0)
    found.update(_BALANCES.rows(scope.connection, scope.server_id, list(found)))
    return found


def post(
    scope: Scope,
    moves: Sequence[Transfer],
    *,
    at: float,
    actor_id: int | None,
    match_number: int | None = None,
    entry_number: int | None = None,
) -> dict[str, int]:
    """Make the transfers in order, and give the new balance of every account that they name.

    A transfer of nothing is skipped. Reading balances and writing them back is safe because the
    writer runs one server's transactions one at a time.
    """
    mentioned = (account for move in moves for account in (move.source, move.target))
    before = balances(scope, mentioned)
    after = dict(before)
    rows = []
    for key, source, target, amount, reason in moves:
        if amount == 0:
            continue
        if after[source] < amount and source not in (HOUSE, MINT):
            raise Overdrawn(source, after[source])
        after[source] -= amount
        after[target] += amount
        rows.append(
            {
                "server_id": scope.server_id,
                "key": key,
                "source": source,
                "target": target,
                "amount": amount,
                "source_balance": after[source],
                "target_balance": after[target],
                "reason": reason,
                "actor_id": actor_id,
                "match_number": match_number,
                "entry_number": entry_number,
                "at": at,
            }
        )
    changed = [
        {
            "server_id": scope.server_id,
            "name": name,
            "character_id": owner(name),
            "balance": balance,
        }
        for name, balance in after.items()
        if balance != before[name]
    ]
    _RECORD.run(scope.connection, rows)
    _SET_BALANCE.run(scope.connection, changed)
    return after


def _under(scope: Scope, entry_number: int) -> sql.ColumnElement[bool]:
    return (transfers.c.server_id == scope.server_id) & (transfers.c.entry_number == entry_number)


def posted_under(scope: Scope, entry_number: int, limit: int | None = None) -> list[Transfer]:
    query = sql.select(*(transfers.c[name] for name in Transfer._fields))
    query = query.where(_under(scope, entry_number)).order_by(transfers.c.id).limit(limit)
    return [Transfer(*row) for row in scope.connection.execute(query)]


def count_purse_transfers(scope: Scope, entry_number: int) -> int:
    sides = (transfers.c[side].startswith(PURSE_PREFIX) for side in ("source", "target"))
    query = sql.select(sql.func.count()).where(_under(scope, entry_number), sql.or_(*sides))
    return scope.connection.execute(query).scalar_one()
