"""Leaderboards. They are kept as running totals, so reading them never scans history."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sql

from bot.store.prepared import upsert
from bot.store.records.honours import (
    ALL_TIME,
    IS_SEASONS,
    IS_SEASONS_OVERALL,
    MOST_WINS,
    OVERALL,
    Standing,
    seasons,
    standings,
    titles,
)
from bot.store.records.money import IS_PURSE, accounts
from bot.store.records.people import characters, members
from bot.store.rows import joins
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


def is_on_show(character_id: sql.Column[int]) -> sql.ColumnElement[bool]:
    """Whether that character is neither hidden nor unclaimed."""
    return sql.exists().where(
        joins(characters.c.id, character_id),
        ~characters.c.hidden,
        joins(members.c.id, characters.c.member_id),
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


def _ranked(scope: Scope, season: int, game: str, figure: sql.Column[int]) -> sql.Select[int, int]:
    """Characters and that figure, highest first, along an index. Wins have one only overall."""
    board = [IS_SEASONS, standings.c.game == game]
    return (
        sql.select(standings.c.character_id, figure)
        .where(standings.c.server_id == scope.server_id, standings.c.season == season)
        .where(*([IS_SEASONS_OVERALL] if figure is standings.c.wins else board))
        .order_by(figure.desc())
    )


def _first(scope: Scope, query: sql.Select[int, int], count: int) -> list[tuple[int, int]]:
    query = query.where(is_on_show(standings.c.character_id)).limit(count)
    return [(number, figure) for number, figure in scope.connection.execute(query)]


def best(scope: Scope, season: int, game: str, count: int) -> list[tuple[int, int]]:
    """The best net winnings. Each sign is asked for alone, to step over all who are level."""
    net = standings.c.net
    query = _ranked(scope, season, game, net)
    up = _first(scope, query.where(net > 0), count)
    return up + (_first(scope, query.where(net < 0), count - len(up)) if len(up) < count else [])


def most_wins(scope: Scope, season: int, count: int) -> list[tuple[int, int]]:
    wins = standings.c.wins
    return _first(scope, _ranked(scope, season, OVERALL, wins).where(wins > 0), count)


def leading(scope: Scope, season: int, title: str) -> list[int]:
    """All who share the lead for one of a season's titles. Being hidden takes none away."""
    figure = standings.c.wins if title == MOST_WINS else standings.c.net
    holds_it = sql.exists().where(
        titles.c.server_id == scope.server_id,
        titles.c.source_kind == title,
        titles.c.source_number == season,
        titles.c.character_id == standings.c.character_id,
    )
    may_hold_it = is_on_show(standings.c.character_id) | holds_it
    query = _ranked(scope, season, OVERALL, figure).where(may_hold_it)
    first = scope.connection.execute(query.where(figure > 0).limit(1)).first()
    return sorted(scope.connection.scalars(query.where(figure == first[1]))) if first else []


def has_results(scope: Scope, season: int) -> bool:
    counts = (standings.c.net != 0) | (standings.c.wins > 0) | (standings.c.losses > 0)
    query = _ranked(scope, season, OVERALL, standings.c.wins).where(counts)
    return scope.connection.scalar(query.limit(1)) is not None


def richest(scope: Scope, count: int) -> list[tuple[int, int]]:
    query = (
        sql.select(accounts.c.owner_id, accounts.c.balance)
        .where(accounts.c.server_id == scope.server_id, IS_PURSE)
        .where(accounts.c.balance > 0, is_on_show(accounts.c.owner_id))
        .order_by(accounts.c.balance.desc())
    )
    return [(number, balance) for number, balance in scope.connection.execute(query.limit(count))]
