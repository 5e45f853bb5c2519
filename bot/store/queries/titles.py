"""Queries about titles."""

import sqlalchemy as sql

from bot.store.prepared import Prepared
from bot.store.queries.standings import is_on_show
from bot.store.records.honours import ALL_TIME, Title, titles
from bot.store.scope import Scope

_THEIRS = (
    titles.c.server_id == sql.bindparam("server"),
    titles.c.character_id == sql.bindparam("character"),
)
_COUNT = Prepared(sql.select(sql.func.count()).where(*_THEIRS))
_NEWEST = Prepared(
    sql.select(titles)
    .where(*_THEIRS)
    .order_by(titles.c.at.desc(), titles.c.source_kind.desc(), titles.c.source_number.desc())
    .limit(sql.bindparam("count"))
    .offset(sql.bindparam("skip"))
)


def count_of(scope: Scope, character_id: int) -> int:
    values = {"server": scope.server_id, "character": character_id}
    return int(_COUNT.rows(scope.connection, values)[0][0])


def newest_of(scope: Scope, character_id: int, count: int, skip: int) -> list[Title]:
    values = {"server": scope.server_id, "character": character_id, "count": count, "skip": skip}
    return [Title(*row) for row in _NEWEST.rows(scope.connection, values)]


def holders_on_show(scope: Scope, source_kind: str, source_number: int) -> list[int]:
    query = sql.select(titles.c.character_id).where(
        titles.c.server_id == scope.server_id,
        titles.c.source_kind == source_kind,
        titles.c.source_number == source_number,
        is_on_show(titles.c.character_id),
    )
    return sorted(scope.connection.scalars(query))


def most_titled(scope: Scope, season: int, count: int) -> list[tuple[int, int]]:
    """Characters and how many titles they have. It counts all of the server's."""
    query = (
        sql.select(titles.c.character_id, sql.func.count())
        .where(titles.c.server_id == scope.server_id, is_on_show(titles.c.character_id))
        .where(sql.true() if season == ALL_TIME else titles.c.season == season)
        .group_by(titles.c.character_id)
        .order_by(sql.func.count().desc(), titles.c.character_id)
    )
    return [(number, held) for number, held in scope.connection.execute(query.limit(count))]
