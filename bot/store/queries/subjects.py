"""Finding a shard's timers, boards and messages when it starts, and boards that share a ping."""

from operator import eq

import sqlalchemy as sql

from bot.store.records import subjects
from bot.store.records.matches import IS_OPEN, matches
from bot.store.records.outbox import outbox
from bot.store.records.servers import HALF_PURGED
from bot.store.records.subjects import IN_HAND, IS_IN_HAND, Alarm, Subject, boards, timers
from bot.store.rows import joins
from bot.store.scope import Scope
from bot.store.shards import Shard

LEAST_AFTER_OUTAGE_SECONDS = 60


def subjects_from(scope: Scope, query: sql.Select[int, str, int]) -> list[Subject]:
    return sorted(map(Subject._make, scope.connection.execute(query).all()))


def every_alarm(scope: Scope, shard: Shard) -> dict[Alarm, float]:
    key = timers.c.server_id, timers.c.kind, timers.c.number, timers.c.purpose
    query = sql.select(*key, sql.func.coalesce(timers.c.remind_at, timers.c.due_at))
    rows = scope.connection.execute(query.where(shard.filter(timers))).all()
    return {
        Alarm(Subject(server_id, kind, number), purpose): at
        for server_id, kind, number, purpose, at in rows
    }


def give_time_back(scope: Scope, whose: Shard | Alarm, away_since: float, now: float) -> None:
    """Give clocks back the time in which nobody could move. They do not start over."""
    due_at, remind_at, seconds = timers.c.due_at, timers.c.remind_at, timers.c.seconds
    left = _at_least(due_at - away_since, LEAST_AFTER_OUTAGE_SECONDS)
    left = sql.case((left > seconds, seconds), else_=left)
    until_reminder = _at_least(left - (due_at - remind_at), 0)
    if isinstance(whose, Shard):
        chosen = whose.filter(timers)
    else:
        chosen = sql.and_(*map(eq, timers.primary_key, (*whose.subject, whose.purpose)))
    scope.connection.execute(
        sql.update(timers)
        .where(chosen, seconds.is_not(None))
        .values(due_at=now + left, remind_at=now + until_reminder)
    )


def _at_least(value: sql.ColumnElement[float], least: float) -> sql.ColumnElement[float]:
    return sql.case((value < least, least), else_=value)  # NULL stays NULL


def untimed_matches(scope: Scope, shard: Shard) -> list[Subject]:
    its_timer = sql.exists().where(
        joins(timers.c.number, matches.c.number),
        timers.c.kind == subjects.MATCH,
        timers.c.purpose == subjects.CLOCK,
    )
    query = sql.select(matches.c.server_id, matches.c.number)
    query = query.where(matches.c.server_id.not_in(HALF_PURGED))
    rows = scope.connection.execute(query.where(IS_OPEN, ~its_timer, shard.filter(matches)))
    return [Subject(server_id, subjects.MATCH, number) for server_id, number in rows]


def boards_behind(scope: Scope, shard: Shard) -> list[Subject]:
    is_behind = boards.c.shown_version < boards.c.version
    query = IN_HAND.where(
        is_behind, ~boards.c.unreachable, ~boards.c.is_withheld, shard.filter(boards)
    )
    return subjects_from(scope, query)


def outdate_clocks_shown(scope: Scope, shard: Shard) -> None:
    chosen = sql.update(boards).where(IS_IN_HAND, boards.c.shows_clock, shard.filter(boards))
    scope.connection.execute(chosen.values(version=boards.c.version + 1))


def channels_with_messages(scope: Scope, shard: Shard) -> list[tuple[int, int]]:
    query = sql.select(outbox.c.server_id, outbox.c.channel_id).distinct()
    return sorted(map(tuple, scope.connection.execute(query.where(shard.filter(outbox)))))


def subjects_with_ping(scope: Scope, ping_id: int) -> list[Subject]:
    query = IN_HAND.where(boards.c.server_id == scope.server_id, boards.c.ping_id == ping_id)
    return subjects_from(scope, query)
