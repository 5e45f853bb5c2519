"""Fetching and storing whole records by their keys."""

import dataclasses
from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, TypeVar

import sqlalchemy as sql

from bot.store import records, schema
from bot.store.database.prepared import Prepared

RecordT = TypeVar("RecordT")


def upsert(table: sql.Table) -> Prepared:
    """Spelled out because SQLite and PostgreSQL agree on it, where SQLAlchemy has one for each."""
    keys = ", ".join(f'"{column.name}"' for column in table.primary_key)
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    values = ", ".join(f":{column.name}" for column in table.columns)
    changes = ", ".join(
        f'"{column.name}" = excluded."{column.name}"'
        for column in table.columns
        if not column.primary_key
    )
    insert = f'INSERT INTO "{table.name}" ({names}) VALUES ({values})'
    return Prepared(sql.text(f"{insert} ON CONFLICT ({keys}) DO UPDATE SET {changes}"))


def _matching(table: sql.Table, names: Iterable[str]) -> list[sql.ColumnElement[bool]]:
    return [table.c[name] == sql.bindparam(name) for name in names]


@cache
def _select(table: sql.Table, names: tuple[str, ...]) -> Prepared:
    return Prepared(sql.select(table).where(*_matching(table, names)))


class Rows(Generic[RecordT]):
    def __init__(self, table: sql.Table, record_type: type[RecordT]) -> None:
        fields = dataclasses.fields(record_type)  # type: ignore[arg-type]
        assert [field.name for field in fields] == table.columns.keys(), table.name
        self._table = table
        self._record_type = record_type
        self._keys = tuple(column.name for column in table.primary_key)
        self._upsert = upsert(table)
        highest = sql.select(sql.func.max(table.c[self._keys[-1]]))
        self._highest = Prepared(highest.where(*_matching(table, self._keys[:-1])))
        self._flags = [each.name for each in table.columns if isinstance(each.type, sql.Boolean)]

    def get(self, connection: sql.Connection, *key: object) -> RecordT | None:
        found = self.where(connection, **dict(zip(self._keys, key, strict=True)))
        return found[0] if found else None

    def numbered(self, connection: sql.Connection, server_id: int, number: int) -> RecordT | None:
        """By a number that somebody typed, which may be too large for its column."""
        return self.get(connection, server_id, number) if 0 < number < 2**31 else None

    def one(self, connection: sql.Connection, *key: object) -> RecordT:
        """A record that another one refers to, and so must exist."""
        (record,) = self.where(connection, **dict(zip(self._keys, key, strict=True)))
        return record

    def where(self, connection: sql.Connection, **equal: Any) -> list[RecordT]:
        """In key order."""
        rows = _select(self._table, tuple(equal)).rows(connection, equal)
        # Sorted here, since ORDER BY would tempt SQLite away from the index that fits.
        found = [self._record_type(*row) for row in sorted(rows)]
        for record in found:
            for name in self._flags:
                setattr(record, name, bool(getattr(record, name)))
        return found

    def put(self, connection: sql.Connection, *stored: RecordT) -> None:
        self._upsert.run(connection, [vars(record) for record in stored])

    def delete(self, connection: sql.Connection, **equal: Any) -> None:
        connection.execute(sql.delete(self._table).where(*_matching(self._table, equal)), equal)

    def next_number(self, connection: sql.Connection, server_id: int) -> int:
        ((highest,),) = self._highest.rows(connection, {"server_id": server_id})
        return int(highest or 0) + 1


FACTS = Rows(schema.facts, records.Fact)
SERVERS = Rows(schema.servers, records.Server)
MEMBERS = Rows(schema.members, records.Member)
FORGOTTEN = Rows(schema.forgotten, records.Forgotten)
CHARACTERS = Rows(schema.characters, records.Character)
ENTRIES = Rows(schema.entries, records.Entry)
PREVIEWS = Rows(schema.previews, records.Preview)
TABLES = Rows(schema.tables, records.Table)
MATCHES = Rows(schema.matches, records.MatchRow)
WAGERS = Rows(schema.wagers, records.Wager)
JOURNAL = Rows(schema.journal, records.Step)
