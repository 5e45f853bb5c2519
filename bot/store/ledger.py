"""Double entry. `post` is the only code that changes a balance."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sql

from bot.errors import AlehouseError
from bot.store.prepared import Lookup, Prepared, named
from bot.store.records import money
from bot.store.records.money import ACCOUNTS, Account, accounts, has_statement, transfers
from bot.store.records.subjects import MATCH
from bot.store.scope import Scope

HOUSE = "house"  # pays wins and keeps losses
MINT = "mint"  # where mina enters and leaves the world
PURSE_PREFIX = "purse:"
ESCROW_PREFIX = "escrow:"

_BALANCES = Lookup(
    sql.select(accounts.c.name, accounts.c.balance, accounts.c.may_overdraw), accounts.c.name
)
_SET_BALANCE = Prepared(
    sql.update(accounts)
    .where(accounts.c.server_id == sql.bindparam("server"))
    .where(accounts.c.name == sql.bindparam("account"))
    .values(balance=sql.bindparam("amount"))
)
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
    """A transfer that runs from the target to the source if the amount is negative."""
    if amount < 0:
        return Transfer(key, target, source, -amount, reason)
    return Transfer(key, source, target, amount, reason)


def gains(moves: Iterable[Transfer]) -> Counter[str]:
    """What these transfers come to for each account."""
    found: Counter[str] = Counter()
    for move in moves:
        found[move.source] -= move.amount
        found[move.target] += move.amount
    return found


def purse(character_id: int) -> str:
    return f"{PURSE_PREFIX}{character_id}"


def account_of(character_id: int | None) -> str:
    """A character's purse, or the house for a seat or bank that no character holds."""
    return HOUSE if character_id is None else purse(character_id)


def escrow(match_number: int) -> str:
    return f"{ESCROW_PREFIX}{match_number}"


def character_of(account: str) -> int | None:
    """The character whose purse this is, if it is one."""
    return int(account.removeprefix(PURSE_PREFIX)) if account.startswith(PURSE_PREFIX) else None


def keeps_statement(account: str) -> bool:
    """Whether it is somebody's own, unlike the house, the mint and the escrows."""
    return account not in (HOUSE, MINT) and not account.startswith(ESCROW_PREFIX)


def open_account(scope: Scope, owner_kind: str, owner_id: int, title: str) -> str:
    """Open an account for an owner of any kind, and give its name."""
    name = f"{owner_kind}:{owner_id}"
    ACCOUNTS.add(scope, Account(scope.server_id, name, owner_kind, owner_id, title=title))
    return name


def _on_first_use(server_id: int, name: str) -> Account:
    """Make the account of the house, the mint, a purse or an escrow, which nobody opens."""
    if name in (HOUSE, MINT):
        return Account(server_id, name, money.SERVER, None, may_overdraw=True)
    prefix, colon, number = name.partition(":")
    owner_kind = {PURSE_PREFIX: money.CHARACTER, ESCROW_PREFIX: MATCH}[prefix + colon]
    return Account(server_id, name, owner_kind, int(number))


def balances(scope: Scope, names: Iterable[str]) -> dict[str, int]:
    found = dict.fromkeys(names, 0)
    rows = _BALANCES.rows(scope.connection, scope.server_id, list(found))
    return found | {name: balance for name, balance, _ in rows}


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
    after = dict.fromkeys((name for move in moves for name in (move.source, move.target)), 0)
    stored = _BALANCES.rows(scope.connection, scope.server_id, list(after))
    before = {name: balance for name, balance, _ in stored}
    new = [_on_first_use(scope.server_id, name) for name in after if name not in before]
    may_overdraw = {name for name, _, may in stored if may}
    may_overdraw |= {account.name for account in new if account.may_overdraw}
    after |= before
    rows = []
    for key, source, target, amount, reason in moves:
        if amount == 0:
            continue
        if after[source] < amount and source not in may_overdraw:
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
        {"server": scope.server_id, "account": name, "amount": after[name]}
        for name, balance in before.items()
        if balance != after[name]
    ]
    for account in new:
        account.balance = after[account.name]
    _RECORD.run(scope.connection, rows)
    _SET_BALANCE.run(scope.connection, changed)
    ACCOUNTS.add(scope, *(account for account in new if account.balance))
    return after


def _under(scope: Scope, entry_number: int) -> sql.ColumnElement[bool]:
    return (transfers.c.server_id == scope.server_id) & (transfers.c.entry_number == entry_number)


def posted_under(scope: Scope, entry_number: int, limit: int | None = None) -> list[Transfer]:
    query = sql.select(*(transfers.c[name] for name in Transfer._fields))
    query = query.where(_under(scope, entry_number)).order_by(transfers.c.id).limit(limit)
    return [Transfer(*row) for row in scope.connection.execute(query)]


def count_statement_lines(scope: Scope, entry_number: int) -> int:
    sides = (has_statement(side) for side in ("source", "target"))
    query = sql.select(sql.func.count()).where(_under(scope, entry_number), sql.or_(*sides))
    return scope.connection.execute(query).scalar_one()
