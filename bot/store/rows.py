"""Declaring a table from a dataclass, and fetching and storing its records whole."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from types import NoneType
from typing import Annotated, Any, Generic, TypeVar, get_args, get_type_hints

import sqlalchemy as sql

from bot.store.prepared import Prepared, insert_in, named, upsert
from bot.store.scope import NO_SERVER, Scope

RecordT = TypeVar("RecordT")

DiscordId = Annotated[int, sql.BigInteger]
Amount = Annotated[int, sql.BigInteger]  # in hundredths of a mina
_TYPES = {
    int: sql.Integer,
    str: sql.Text,
    float: sql.Double,
    bool: sql.Boolean,
    bytes: sql.LargeBinary,
}

metadata = sql.MetaData()


def declare(name: str, record_type: type, key: str, *constraints: Any) -> sql.Table:
    """Describe a table that the migrations make, with a column for each field of the record."""
    columns = []
    for field, hint in get_type_hints(record_type, include_extras=True).items():
        is_optional = NoneType in get_args(hint)
        kind = get_args(hint)[0] if is_optional else hint
        column_type = _TYPES.get(kind) or get_args(kind)[1]
        columns.append(sql.Column(field, column_type, nullable=is_optional))
    return sql.Table(name, metadata, *columns, sql.PrimaryKeyConstraint(*key.split()), *constraints)


@dataclass
class SpentNumbers:
    """Numbers that a table must not give out again, though a restore has lost their rows."""

    server_id: DiscordId  # or NO_SERVER, for every server
    name: str  # of the table
    highest: int


spent_numbers = declare("spent_numbers", SpentNumbers, "server_id name")


def index(name: str, columns: str, *, unique: bool = False, where: str | None = None) -> sql.Index:
    """An index on the server, and then those columns."""
    only = sql.text(where) if where else None
    return sql.Index(
        name, "server_id", *columns.split(), unique=unique, sqlite_where=only, postgresql_where=only
    )


def refers(column: str, table: str, to: str) -> sql.ForeignKeyConstraint:
    return sql.ForeignKeyConstraint(["server_id", column], [f"{table}.server_id", f"{table}.{to}"])


def joins(column: sql.Column[Any], other: sql.Column[Any]) -> sql.ColumnElement[bool]:
    """The condition that joins two tables by these columns, within one server."""
    return (column.table.c.server_id == other.table.c.server_id) & (column == other)


def _matching(table: sql.Table, names: Iterable[str]) -> list[sql.ColumnElement[bool]]:
    return [table.c[name] == sql.bindparam(name) for name in ("server_id", *names)]


@cache
def _select(table: sql.Table, names: tuple[str, ...]) -> Prepared:
    return Prepared(lambda _: sql.select(table).where(*_matching(table, names)))


@cache
def _delete(table: sql.Table, names: tuple[str, ...]) -> Prepared:
    return Prepared(sql.delete(table).where(*_matching(table, names)))


def _update(table: sql.Table) -> sql.Update:
    _, *key = table.primary_key.columns.keys()
    others = [column.name for column in table.columns if not column.primary_key]
    return sql.update(table).where(*_matching(table, key)).values(named(others))


def _highest(table: sql.Table) -> sql.Select[Any, Any]:
    """The highest number that is stored, and the highest that is spent."""
    stored = sql.select(sql.func.max([*table.primary_key][-1])).where(*_matching(table, ()))
    spent = sql.select(sql.func.max(spent_numbers.c.highest)).where(
        spent_numbers.c.server_id.in_([sql.bindparam("server_id"), sql.bindparam("every")]),
        spent_numbers.c.name == sql.bindparam("name"),
    )
    return sql.select(stored.scalar_subquery(), spent.scalar_subquery())


class Rows(Generic[RecordT]):
    """One server's records in a table. A key is given without the server, which is the scope's."""

    def __init__(self, name: str, record_type: type[RecordT], key: str, *constraints: Any) -> None:
        self.table = table = declare(name, record_type, key, *constraints)
        self._record_type = record_type
        self._key = tuple(table.primary_key.columns.keys())
        self._get = _select(table, self._key[1:])
        self._flags = [each.name for each in table.columns if isinstance(each.type, sql.Boolean)]
        # Building them all would slow every start, and many are never run.
        self._insert = Prepared(lambda dialect: insert_in(dialect, table))
        self._update = Prepared(lambda _: _update(table))
        self._upsert = upsert(table)
        self._highest = Prepared(lambda _: _highest(table))

    def get(self, scope: Scope, *key: object) -> RecordT | None:
        values = dict(zip(self._key, (scope.server_id, *key), strict=True))
        rows = self._get.rows(scope.connection, values)
        return self.record(rows[0]) if rows else None

    def numbered(self, scope: Scope, number: int) -> RecordT | None:
        """Get a record by a number that somebody typed, which may be too large for its column."""
        return self.get(scope, number) if 0 < number < 2**31 else None

    def one(self, scope: Scope, *key: object) -> RecordT:
        """Get a record that another one refers to, and so must exist."""
        record = self.get(scope, *key)
        assert record is not None, f"{self.table.name} has no {key}"
        return record

    def where(self, scope: Scope, **equal: Any) -> list[RecordT]:
        """The records whose columns have these values, in key order."""
        query = _select(self.table, tuple(equal))
        rows = query.rows(scope.connection, {"server_id": scope.server_id, **equal})
        # Sorted here, since ORDER BY would tempt SQLite away from the index that fits.
        return [self.record(row) for row in sorted(rows)]

    def record(self, row: Iterable[Any]) -> RecordT:
        record = self._record_type(*row)
        for name in self._flags:
            setattr(record, name, bool(getattr(record, name)))
        return record

    def add(self, scope: Scope, *new: RecordT) -> None:
        """Insert records. A taken key fails, so that a number given out twice is noticed."""
        self._insert.run(scope.connection, [*map(vars, new)])

    def update(self, scope: Scope, *changed: RecordT) -> None:
        self._update.run(scope.connection, [*map(vars, changed)])

    def put(self, scope: Scope, *stored: RecordT) -> None:
        """Insert records, replacing any with the same key."""
        self._upsert.run(scope.connection, [*map(vars, stored)])

    def delete(self, scope: Scope, **equal: Any) -> None:
        values = {"server_id": scope.server_id, **equal}
        _delete(self.table, tuple(equal)).run(scope.connection, [values])

    def next_number(self, scope: Scope) -> int:
        values = {"server_id": scope.server_id, "every": NO_SERVER, "name": self.table.name}
        ((stored, spent),) = self._highest.rows(scope.connection, values)
        return int(max(stored or 0, spent or 0)) + 1
