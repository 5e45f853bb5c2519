"""Finding a shard's timers, boards and messages when it starts, and boards that share a ping."""

import sqlalchemy as sql

from bot.store.records import subjects
from bot.store.records.matches import IS_OPEN, matches
from bot.store.records.outbox import outbox
from bot.store.records.servers import HALF_PURGED
from bot.store.records.subjects import IN_HAND, IS_IN_HAND, Subject, Timer, boards, timers
from bot.store.scope import Scope
from bot.store.shards import Shard


def every_timer(scope: Scope, shard: Shard) -> list[Timer]:
    rows = scope.connection.execute(sql.select(timers).where(shard.filter(timers)))
    return [subjects.TIMERS.record(row) for row in rows]


def untimed_matches(scope: Scope, shard: Shard) -> list[Subject]:
    its_timer = sql.exists().where(
        timers.c.server_id == matches.c.server_id,
        timers.c.kind == subjects.MATCH,
        timers.c.number == matches.c.number,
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
    return sorted(Subject(*row) for row in scope.connection.execute(query))


def outdate_clocks_shown(scope: Scope, shard: Shard) -> None:
    chosen = sql.update(boards).where(IS_IN_HAND, boards.c.shows_clock, shard.filter(boards))
    scope.connection.execute(chosen.values(version=boards.c.version + 1))


def channels_with_messages(scope: Scope, shard: Shard) -> list[tuple[int, int]]:
    query = sql.select(outbox.c.server_id, outbox.c.channel_id).distinct()
    return sorted(map(tuple, scope.connection.execute(query.where(shard.filter(outbox)))))


def subjects_with_ping(scope: Scope, ping_id: int) -> list[Subject]:
    query = IN_HAND.where(boards.c.server_id == scope.server_id, boards.c.ping_id == ping_id)
    return sorted(Subject(*row) for row in scope.connection.execute(query))
