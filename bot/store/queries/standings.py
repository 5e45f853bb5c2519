"""Leaderboards. Net winnings are kept as running totals, so reading them never scans history."""

from collections.abc import Iterable

import sqlalchemy as sql

from bot.store.database.prepared import upsert
from bot.store.schema import accounts, standings
from bot.store.scope import Scope

OVERALL = "*"

_ADD = upsert(standings, lambda offered: {"net": standings.c.net + offered.net})


def add(scope: Scope, game: str, gains: Iterable[tuple[int, int]]) -> None:
    rows = [
        {"server_id": scope.server_id, "character_id": character_id, "game": board, "net": gain}
        for character_id, gain in gains
        if gain
        for board in (game, OVERALL)
    ]
    _ADD.run(scope.connection, rows)


def best(scope: Scope, game: str, count: int) -> list[tuple[int, int]]:
    query = (
        sql.select(standings.c.character_id, standings.c.net)
        .where(
            standings.c.server_id == scope.server_id, standings.c.game == game, standings.c.net != 0
        )
        .order_by(standings.c.net.desc())
    )
    return [(number, net) for number, net in scope.connection.execute(query.limit(count))]


def richest(scope: Scope, count: int) -> list[tuple[int, int]]:
    query = (
        sql.select(accounts.c.character_id, accounts.c.balance)
        .where(accounts.c.server_id == scope.server_id, accounts.c.character_id.is_not(None))
        .where(accounts.c.balance > 0)
        .order_by(accounts.c.balance.desc())
    )
    return [(number, balance) for number, balance in scope.connection.execute(query.limit(count))]
