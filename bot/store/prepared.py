"""Statements that are compiled once, for the paths that are taken most.

Executing through SQLAlchemy costs several times what SQLite then does with a small statement.
These are still written in Core, but go straight to the driver, in the connection's transaction.
"""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from operator import itemgetter
from typing import Any

import sqlalchemy as sql

Values = Mapping[str, Any]
Statement = sql.ClauseElement | Callable[[sql.Dialect], sql.ClauseElement]  # built when first run
_KEYS = [f"key{index}" for index in range(20)]  # as many as one look-up takes


class Prepared:
    """A statement compiled once. Rows are the driver's own: SQLite's Booleans are 0 or 1."""

    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._compiled: dict[str, tuple[str, Callable[[Values], Any]]] = {}

    def rows(self, connection: sql.Connection, values: Values) -> list[Any]:
        rows: list[Any] = self._run(connection, [values], fetch=True)
        return rows

    def run(self, connection: sql.Connection, many: Sequence[Values] = ({},)) -> int:
        """Run it once for each set of values, and give the number of rows changed."""
        count: int = self._run(connection, many, fetch=False) if many else 0
        return count

    def _run(self, connection: sql.Connection, many: Sequence[Values], *, fetch: bool) -> Any:
        dialect = connection.dialect
        text, arrange = self._compiled.get(dialect.name) or self._compile(dialect)
        try:
            # One cursor lasts as long as its connection: making one costs as much as a look-up.
            kept = connection.info
            cursor = kept.get("cursor") or kept.setdefault("cursor", connection.connection.cursor())
            if len(many) == 1:
                cursor.execute(text, arrange(many[0]))
            else:
                cursor.executemany(text, map(arrange, many))
            return cursor.fetchall() if fetch else cursor.rowcount
        except dialect.loaded_dbapi.Error as error:
            raise sql.exc.DBAPIError.instance(
                text, None, error, dialect.loaded_dbapi.Error
            ) from error
        except asyncio.CancelledError:
            kept.pop("cursor", None)  # SQLAlchemy has closed it, and the connection lives on
            raise

    def _compile(self, dialect: sql.Dialect) -> tuple[str, Callable[[Values], Any]]:
        """The SQL, and how to arrange values for it: in order for SQLite, by name for psycopg."""
        given = self._statement
        statement = given if isinstance(given, sql.ClauseElement) else given(dialect)
        compiled: Any = statement.compile(dialect=dialect)
        names = compiled.positiontup

        def arrange(values: Values) -> Any:
            return values if names is None else [values[name] for name in names]

        quickest = itemgetter(*names) if names and len(names) > 1 else arrange
        self._compiled[dialect.name] = str(compiled), quickest
        return self._compiled[dialect.name]


class Lookup:
    """A query for the rows that have any of several keys.

    It is a union, since SQLite builds a temporary table for IN, which costs more than the look-ups.
    """

    def __init__(self, query: sql.Select[Any], key: sql.Column[Any]) -> None:
        self._query = query.where(key.table.c.server_id == sql.bindparam("server_id"))
        self._key = key
        self._for_so_many = cache(self._prepare)

    def rows(self, connection: sql.Connection, server_id: int, keys: Sequence[object]) -> list[Any]:
        found = []
        for start in range(0, len(keys), len(_KEYS)):
            some = keys[start : start + len(_KEYS)]
            values = dict(zip(_KEYS, some, strict=False), server_id=server_id)
            found += self._for_so_many(len(some)).rows(connection, values)
        return found

    def _prepare(self, count: int) -> Prepared:
        keys = [sql.bindparam(name, type_=self._key.type) for name in _KEYS[:count]]
        return Prepared(sql.union_all(*(self._query.where(self._key == key) for key in keys)))


def named(names: Iterable[str]) -> dict[str, Any]:
    """A parameter for each of these columns."""
    return {name: sql.bindparam(name) for name in names}


def insert_in(dialect: sql.Dialect, table: sql.Table) -> Any:
    """An insert of a whole row, in the dialect's own form, which can meet a conflict."""
    insert = import_module(f"sqlalchemy.dialects.{dialect.name}").insert
    return insert(table).values(named(table.columns.keys())).inline()


def upsert(table: sql.Table, changes: Callable[[Any], Values] | None = None) -> Prepared:
    """Insert a row, or else change the one that has its key.

    `changes` is given the row that was offered. Without it, that row replaces the old one.
    """

    def build(dialect: sql.Dialect) -> Any:
        offer = insert_in(dialect, table)
        every = {each.name: offer.excluded[each.name] for each in table.c if not each.primary_key}
        return offer.on_conflict_do_update(
            index_elements=table.primary_key, set_=changes(offer.excluded) if changes else every
        )

    return Prepared(build)
