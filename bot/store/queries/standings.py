"""Leaderboards. Net winnings are kept as running totals, so reading them never scans history."""

from collections.abc import Iterable

import sqlalchemy as sql

from bot.store.database.prepared import Prepared
from bot.store.schema import accounts, standings

OVERALL = "*"

_ADD = Prepared(
    sql.text(
        "INSERT INTO standings (server_id, character_id, game, net) "
        "VALUES (:server_id, :character_id, :game, :net) "
        "ON CONFLICT (server_id, character_id, game) "
        "DO UPDATE SET net = standings.net + excluded.net"
    )
)


def add(
    connection: sql.Connection, server_id: int, game: str, gains: Iterable[tuple[int, int]]
) -> None:
    rows = [
        {"server_id": server_id, "character_id": character_id, "game": board, "net": gain}
        for character_id, gain in gains
        if gain
        for board in (game, OVERALL)
    ]
    _ADD.run(connection, rows)


def best(
    connection: sql.Connection, server_id: int, game: str, count: int
) -> list[tuple[int, int]]:
    query = (
        sql.select(standings.c.character_id, standings.c.net)
        .where(standings.c.server_id == server_id, standings.c.game == game, standings.c.net != 0)
        .order_by(standings.c.net.desc())
    )
    return [(number, net) for number, net in connection.execute(query.limit(count))]


def richest(connection: sql.Connection, server_id: int, count: int) -> list[tuple[int, int]]:
    query = (
        sql.select(accounts.c.character_id, accounts.c.balance)
        .where(accounts.c.server_id == server_id, accounts.c.character_id.is_not(None))
        .where(accounts.c.balance > 0)
        .order_by(accounts.c.balance.desc())
    )
    return [(number, balance) for number, balance in connection.execute(query.limit(count))]
