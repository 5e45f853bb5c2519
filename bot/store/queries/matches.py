"""Queries across matches and wagers."""

import sqlalchemy as sql

from bot.store.database.prepared import Prepared
from bot.store.records import Wager
from bot.store.rows import WAGERS
from bot.store.schema import IS_OPEN, matches, wagers
from bot.store.scope import Scope

_THEIRS = (
    wagers.c.server_id == sql.bindparam("server_id"),
    wagers.c.member_id == sql.bindparam("member_id"),
)
_OPEN_WAGERS = Prepared(sql.select(wagers).where(*_THEIRS, wagers.c.settled_at.is_(None)))
_LOST_SINCE = sql.select(sql.func.sum(wagers.c.stake - wagers.c.returned)).where(
    *_THEIRS, wagers.c.settled_at > sql.bindparam("since"), ~wagers.c.voided
)


def open_wagers(scope: Scope, member_id: int) -> list[Wager]:
    rows = _OPEN_WAGERS.rows(
        scope.connection, {"server_id": scope.server_id, "member_id": member_id}
    )
    return sorted((WAGERS.record(row) for row in rows), key=lambda wager: wager.match_number)


def lost_since(scope: Scope, member_id: int, since: float) -> int:
    values = {"server_id": scope.server_id, "member_id": member_id, "since": since}
    return int(scope.connection.execute(_LOST_SINCE, values).scalar() or 0)


def dealing(scope: Scope, character_ids: list[int]) -> list[int]:
    query = sql.select(matches.c.number).where(
        matches.c.server_id == scope.server_id, IS_OPEN, matches.c.dealer_id.in_(character_ids)
    )
    return list(scope.connection.scalars(query))


def every_open_stake(scope: Scope) -> list[tuple[int, str, int, int]]:
    """Character, game, match and amount."""
    query = (
        sql.select(wagers.c.character_id, matches.c.game, matches.c.number, wagers.c.stake)
        .join_from(matches, wagers)
        .where(matches.c.server_id == scope.server_id, IS_OPEN, wagers.c.stake > 0)
    )
    return sorted(tuple(row) for row in scope.connection.execute(query) if row.character_id)
