"""Queries across matches and wagers."""

from collections.abc import Collection

import sqlalchemy as sql

from bot.store.prepared import Prepared
from bot.store.records.matches import GAIN, IS_OPEN, WAGERS, Wager, matches, wagers
from bot.store.records.tournaments import entrants, tournaments
from bot.store.scope import Scope

_THEIRS = (
    wagers.c.server_id == sql.bindparam("server_id"),
    wagers.c.member_id == sql.bindparam("member_id"),
)
_OPEN_WAGERS = Prepared(sql.select(wagers).where(*_THEIRS, wagers.c.settled_at.is_(None)))
_SINCE: sql.BindParameter[float] = sql.bindparam("since")
_ENTERED = (
    entrants.c.server_id == sql.bindparam("server_id"),
    entrants.c.member_id == sql.bindparam("member_id"),
    ~entrants.c.is_refunded,
)
# A tournament's fee is lost when it is paid, since its end may be weeks away.
_RESULTS = Prepared(
    sql.union_all(
        sql.select(
            wagers.c.settled_at.label("at"), wagers.c.match_number.label("number"), GAIN
        ).where(*_THEIRS, wagers.c.settled_at > _SINCE, sql.text("NOT voided")),
        sql.select(entrants.c.entered_at, entrants.c.tournament, -entrants.c.fee).where(
            *_ENTERED, entrants.c.entered_at > _SINCE
        ),
        sql.select(entrants.c.paid_at, entrants.c.tournament, entrants.c.prize).where(
            *_ENTERED, entrants.c.paid_at > _SINCE
        ),
    ).order_by("at", "number")
)


def open_wagers(scope: Scope, member_id: int) -> list[Wager]:
    values = {"server_id": scope.server_id, "member_id": member_id}
    rows = _OPEN_WAGERS.rows(scope.connection, values)
    return sorted((WAGERS.record(row) for row in rows), key=lambda wager: wager.match_number)


def open_wagers_from(scope: Scope, account: str) -> list[Wager]:
    """Those of an account that is no member's, such as a till's cover."""
    is_open = sql.select(matches.c.number).where(matches.c.server_id == scope.server_id, IS_OPEN)
    query = sql.select(wagers).where(wagers.c.server_id == scope.server_id)
    query = query.where(wagers.c.account == account, wagers.c.match_number.in_(is_open))
    rows = scope.connection.execute(query.order_by(wagers.c.match_number))
    return [WAGERS.record(row) for row in rows]


def results_since(scope: Scope, member_id: int, since: float) -> list[tuple[float, int]]:
    """When each of the member's stakes was settled, and what it gained them. Oldest first."""
    values = {"server_id": scope.server_id, "member_id": member_id, "since": since}
    return [(at, gain) for at, _, gain in _RESULTS.rows(scope.connection, values)]


def awaiting(scope: Scope, character_ids: list[int], referee_id: int | None = None) -> list[int]:
    """The open matches that these characters deal or are challenged to, or that member referees."""
    theirs = matches.c.dealer_id.in_(character_ids) | matches.c.opponent_id.in_(character_ids)
    if referee_id:
        theirs |= matches.c.referee_id == referee_id
    query = sql.select(matches.c.number).where(
        matches.c.server_id == scope.server_id, IS_OPEN, theirs
    )
    return sorted(scope.connection.scalars(query))


def without_referee(scope: Scope, games: list[str]) -> list[int]:
    """The matches of these games that have begun with no referee named."""
    query = sql.select(matches.c.number).where(
        matches.c.server_id == scope.server_id,
        IS_OPEN,
        matches.c.game.in_(games),
        matches.c.state.is_not(None),
        matches.c.referee_id.is_(None),
    )
    return sorted(scope.connection.scalars(query))


def every_open_stake(scope: Scope) -> list[tuple[int, str, int, int]]:
    """The character, game, match and amount of every stake in an open match."""
    is_open = sql.select(matches.c.number).where(matches.c.server_id == scope.server_id, IS_OPEN)
    query = (
        sql.select(wagers.c.character_id, matches.c.game, matches.c.number, wagers.c.stake)
        .join_from(matches, wagers)
        .where(matches.c.server_id == scope.server_id, wagers.c.stake > 0)
        .where(matches.c.number.in_(is_open.correlate(None)))  # or SQLite reads every wager
    )
    return sorted(tuple(row) for row in scope.connection.execute(query) if row.character_id)


def rename_referee(scope: Scope, member_id: int, name: str, unless: Collection[str]) -> None:
    """Rename the member wherever they referee, or did, `unless` under those names."""
    for table in (matches, tournaments):
        scope.connection.execute(
            sql.update(table)
            .where(table.c.server_id == scope.server_id, table.c.referee_id == member_id)
            .where(table.c.referee_name.not_in(unless))
            .values(referee_name=name)
        )


def has_ended_since(scope: Scope, member_id: int, game: str, since: float) -> bool:
    """Whether a match of that game, in which the member had a stake, has been played out lately."""
    query = (
        sql.select(matches.c.number)
        .join_from(wagers, matches)
        .where(wagers.c.server_id == scope.server_id, wagers.c.member_id == member_id)
        .where(wagers.c.settled_at >= since, matches.c.game == game, matches.c.state.is_not(None))
    )
    return scope.connection.scalar(query.limit(1)) is not None
