"""Leaderboards. Net winnings are kept as running totals, so reading them never scans history."""

from collections.abc import Iterable

import sqlalchemy as sql

from bot.store.prepared import upsert
from bot.store.records.money import IS_PURSE, accounts, standings
from bot.store.records.people import characters, members
from bot.store.scope import Scope

OVERALL = "*"

_ADD = upsert(standings, lambda offered: {"net": standings.c.net + offered.net})


def _is_on_show(character_id: sql.Column[int]) -> sql.ColumnElement[bool]:
    """Whether that character is neither hidden nor unclaimed."""
    return sql.exists().where(
        characters.c.server_id == character_id.table.c.server_id,
        characters.c.id == character_id,
        ~characters.c.hidden,
        members.c.server_id == characters.c.server_id,
        members.c.id == characters.c.member_id,
        members.c.user_id.is_not(None),
    )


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
        .where(standings.c.server_id == scope.server_id, standings.c.game == game)
        .where(standings.c.net != 0, _is_on_show(standings.c.character_id))
        .order_by(standings.c.net.desc())
    )
    return [(number, net) for number, net in scope.connection.execute(query.limit(count))]


def richest(scope: Scope, count: int) -> list[tuple[int, int]]:
    query = (
        sql.select(accounts.c.owner_id, accounts.c.balance)
        .where(accounts.c.server_id == scope.server_id, IS_PURSE)
        .where(accounts.c.balance > 0, _is_on_show(accounts.c.owner_id))
        .order_by(accounts.c.balance.desc())
    )
    return [(number, balance) for number, balance in scope.connection.execute(query.limit(count))]
