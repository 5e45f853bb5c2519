"""Totals over a server's whole history. These scan, so they belong off the event loop."""

from typing import NamedTuple

import sqlalchemy as sql

from bot.store import ledger
from bot.store.records import Entry, Status
from bot.store.schema import accounts, entries, matches, transfers, wagers
from bot.store.upkeep import DAY_SECONDS


class Takings(NamedTuple):
    """Finished play of one game under one set of rules."""

    game: str
    rules: str
    matches: int
    staked: int
    returned: int


def holdings(connection: sql.Connection, server_id: int, prefix: str) -> int:
    query = sql.select(sql.func.sum(accounts.c.balance)).where(
        accounts.c.server_id == server_id, accounts.c.name.startswith(prefix)
    )
    return int(connection.scalar(query) or 0)


def takings(connection: sql.Connection, server_id: int) -> list[Takings]:
    query = (
        sql.select(
            matches.c.game,
            matches.c.rules,
            sql.func.count(matches.c.number.distinct()),
            sql.func.sum(wagers.c.stake),
            sql.func.sum(wagers.c.returned),
        )
        .join_from(matches, wagers)
        .where(matches.c.server_id == server_id, matches.c.status == Status.FINISHED.value)
        .where(wagers.c.character_id.is_not(None))
        .group_by(matches.c.game, matches.c.rules)
    )
    return [
        Takings(game, rules, count, int(staked), int(returned))
        for game, rules, count, staked, returned in connection.execute(query)
    ]


def daily_change(connection: sql.Connection, server_id: int, account: str) -> dict[int, int]:
    """What an account gained on each day (counted from the Unix epoch) on which it moved."""
    changes: dict[int, int] = {}
    seconds = sql.cast(transfers.c.at, sql.BigInteger)
    day = (seconds // sql.literal_column(str(DAY_SECONDS), sql.Integer)).label("day")
    for side, sign in ((transfers.c.target, 1), (transfers.c.source, -1)):
        query = sql.select(day, sql.func.sum(transfers.c.amount)).group_by(day)
        rows = connection.execute(query.where(transfers.c.server_id == server_id, side == account))
        for number, amount in rows:
            changes[int(number)] = changes.get(int(number), 0) + sign * int(amount)
    return changes


def supply_and_house(connection: sql.Connection, server_id: int) -> list[tuple[int, int, int]]:
    """For each day with play: the day, the mina in members' hands, and the house's balance."""
    minted = daily_change(connection, server_id, ledger.MINT)
    taken = daily_change(connection, server_id, ledger.HOUSE)
    history = []
    mint = house = 0
    for day in sorted(minted.keys() | taken.keys()):
        mint += minted.get(day, 0)
        house += taken.get(day, 0)
        history.append((day, -mint - house, house))
    return history


def latest_entries(
    connection: sql.Connection, server_id: int, before: int | None, count: int
) -> list[Entry]:
    query = sql.select(entries).where(entries.c.server_id == server_id)
    if before is not None:
        query = query.where(entries.c.number < before)
    rows = connection.execute(query.order_by(entries.c.number.desc()).limit(count))
    return [Entry(*row) for row in rows]
