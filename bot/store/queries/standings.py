"""Leaderboards. They are kept as running totals, so reading them never scans history."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sql

from bot.store.prepared import upsert
from bot.store.records.honours import ALL_TIME, IS_SEASONS, OVERALL, Standing, seasons, standings
from bot.store.records.money import IS_PURSE, accounts
from bot.store.records.people import characters, members
from bot.store.scope import Scope


class Change(NamedTuple):
    """What to add to a character's totals."""

    character_id: int
    net: int
    wins: int = 0
    losses: int = 0


_ADD = upsert(
    standings,
    lambda offered: {name: standings.c[name] + offered[name] for name in ("net", "wins", "losses")},
)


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


def add(scope: Scope, season: int, game: str, changes: Iterable[Change]) -> None:
    rows = [
        vars(Standing(scope.server_id, character_id, period, board, net, wins, losses))
        for character_id, net, wins, losses in changes
        if net or wins or losses
        for period in (season, ALL_TIME)
        for board in (game, OVERALL)
    ]
    _ADD.run(scope.connection, rows)


def closed_season_at(scope: Scope, at: float) -> int | None:
    """The closed season that a time fell in. The moment of its closing is its own."""
    query = sql.select(sql.func.min(seasons.c.number)).where(
        seasons.c.server_id == scope.server_id, seasons.c.closed_at >= at
    )
    number: int | None = scope.connection.scalar(query)
    return number


def best(scope: Scope, season: int, game: str, count: int) -> list[tuple[int, int]]:
    query = (
        sql.select(standings.c.character_id, standings.c.net)
        .where(standings.c.server_id == scope.server_id, standings.c.game == game)
        .where(standings.c.season == season, IS_SEASONS)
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
