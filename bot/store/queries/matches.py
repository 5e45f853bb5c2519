"""Queries across matches and wagers."""

from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sql

from bot.store.database.prepared import Prepared
from bot.store.records import Wager
from bot.store.rows import WAGERS
from bot.store.schema import matches, wagers
from bot.store.scope import Scope


class MatchKey(NamedTuple):
    server_id: int
    number: int


@dataclass(frozen=True)
class Shard:
    """A share of the servers, divided as Discord divides them."""

    number: int = 0
    count: int = 1

    def holds(self, server_id: int) -> bool:
        return (server_id >> 22) % self.count == self.number

    def filter(self, table: sql.Table) -> sql.ColumnElement[bool]:
        return table.c.server_id // 2**22 % self.count == self.number


_THEIRS = (
    wagers.c.server_id == sql.bindparam("server_id"),
    wagers.c.member_id == sql.bindparam("member_id"),
)
_OPEN_WAGERS = Prepared(sql.select(wagers).where(*_THEIRS, wagers.c.settled_at.is_(None)))
_LOST_SINCE = sql.select(sql.func.sum(wagers.c.stake - wagers.c.returned)).where(
    *_THEIRS, wagers.c.settled_at > sql.bindparam("since"), ~wagers.c.voided
)
_IS_OPEN = matches.c.deadline.is_not(None)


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
        matches.c.server_id == scope.server_id, _IS_OPEN, matches.c.dealer_id.in_(character_ids)
    )
    return list(scope.connection.scalars(query))


def alarms(scope: Scope, shard: Shard) -> dict[MatchKey, float]:
    """When each open match next needs attention."""
    due = sql.func.coalesce(matches.c.remind_at, matches.c.deadline)
    query = sql.select(matches.c.server_id, matches.c.number, due)
    rows = scope.connection.execute(query.where(_IS_OPEN, shard.filter(matches)))
    return {MatchKey(scope.server_id, number): at for scope.server_id, number, at in rows}


def boards_behind(scope: Scope, shard: Shard) -> list[MatchKey]:
    query = sql.select(matches.c.server_id, matches.c.number).where(
        matches.c.shown_version < matches.c.version, ~matches.c.unreachable, shard.filter(matches)
    )
    return [MatchKey(*row) for row in scope.connection.execute(query)]


def renew_clocks(scope: Scope, which: Shard | MatchKey, now: float) -> None:
    chosen = (
        which.filter(matches)
        if isinstance(which, Shard)
        else (matches.c.server_id == which.server_id) & (matches.c.number == which.number)
    )
    halfway = now + matches.c.clock_seconds / 2
    scope.connection.execute(
        sql.update(matches)
        .where(_IS_OPEN, chosen)
        .values(
            deadline=now + matches.c.clock_seconds,
            remind_at=sql.case((matches.c.remind_at.is_not(None), halfway)),
            version=matches.c.version + 1,
        )
    )
