"""Fetching and storing one server's records, whole, by their keys."""

import dataclasses
from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, TypeVar

import sqlalchemy as sql

from bot.store import records, schema
from bot.store.database.prepared import Prepared, named, upsert
from bot.store.scope import Scope

RecordT = TypeVar("RecordT")


def _matching(table: sql.Table, names: Iterable[str]) -> list[sql.ColumnElement[bool]]:
    return [table.c[name] == sql.bindparam(name) for name in ("server_id", *names)]


@cache
def _select(table: sql.Table, names: tuple[str, ...]) -> Prepared:
    return Prepared(sql.select(table).where(*_matching(table, names)))


@cache
def _delete(table: sql.Table, names: tuple[str, ...]) -> Prepared:
    return Prepared(sql.delete(table).where(*_matching(table, names)))


class Rows(Generic[RecordT]):
    """A key is given without its first column, which is the scope's server."""

    def __init__(self, table: sql.Table, record_type: type[RecordT]) -> None:
        fields = dataclasses.fields(record_type)  # type: ignore[arg-type]
        assert [field.name for field in fields] == table.columns.keys(), table.name
        self._table = table
        self._record_type = record_type
        self._key = tuple(table.primary_key.columns.keys())
        self._get = _select(table, self._key[1:])
        self._flags = [each.name for each in table.columns if isinstance(each.type, sql.Boolean)]
        others = [column.name for column in table.columns if not column.primary_key]
        self._insert = Prepared(sql.insert(table).values(named(table.columns.keys())).inline())
        self._update = Prepared(
            sql.update(table).where(*_matching(table, self._key[1:])).values(named(others))
        )
        self._upsert = upsert(table)
        highest = sql.select(sql.func.max([*table.primary_key][-1]))
        self._highest = Prepared(highest.where(*_matching(table, ())))

    def get(self, scope: Scope, *key: object) -> RecordT | None:
        values = dict(zip(self._key, (scope.server_id, *key), strict=True))
        rows = self._get.rows(scope.connection, values)
        return self.record(rows[0]) if rows else None

    def numbered(self, scope: Scope, number: int) -> RecordT | None:
        """By a number that somebody typed, which may be too large for its column."""
        return self.get(scope, number) if 0 < number < 2**31 else None

    def one(self, scope: Scope, *key: object) -> RecordT:
        """A record that another one refers to, and so must exist."""
        record = self.get(scope, *key)
        assert record is not None, f"{self._table.name} has no {key}"
        return record

    def where(self, scope: Scope, **equal: Any) -> list[RecordT]:
        """In key order."""
        query = _select(self._table, tuple(equal))
        rows = query.rows(scope.connection, {"server_id": scope.server_id, **equal})
        # Sorted here, since ORDER BY would tempt SQLite away from the index that fits.
        return [self.record(row) for row in sorted(rows)]

    def record(self, row: Iterable[Any]) -> RecordT:
        record = self._record_type(*row)
        for name in self._flags:
            setattr(record, name, bool(getattr(record, name)))
        return record

    def add(self, scope: Scope, *new: RecordT) -> None:
        """Fails if a key is taken, so that a number given out twice cannot go unnoticed."""
        self._insert.run(scope.connection, [*map(vars, new)])

    def update(self, scope: Scope, *changed: RecordT) -> None:
        self._update.run(scope.connection, [*map(vars, changed)])

    def put(self, scope: Scope, *stored: RecordT) -> None:
        """For records that are meant to replace any with the same key."""
        self._upsert.run(scope.connection, [*map(vars, stored)])

    def delete(self, scope: Scope, **equal: Any) -> None:
        values = {"server_id": scope.server_id, **equal}
        _delete(self._table, tuple(equal)).run(scope.connection, [values])

    def next_number(self, scope: Scope) -> int:
        ((highest,),) = self._highest.rows(scope.connection, {"server_id": scope.server_id})
        return int(highest or 0) + 1


SERVERS = Rows(schema.servers, records.Server)
INSTALMENTS = Rows(schema.instalments, records.Instalment)
MEMBERS = Rows(schema.members, records.Member)
FORGOTTEN = Rows(schema.forgotten, records.Forgotten)
CHARACTERS = Rows(schema.characters, records.Character)
KEPT_CHARACTERS = Rows(schema.kept_characters, records.KeptCharacter)
SHEET_ROWS = Rows(schema.sheet_rows, records.SheetRow)
CLAIMS = Rows(schema.claims, records.Claim)
ANSWERED_CLAIMS = Rows(schema.answered_claims, records.AnsweredClaim)
FORMER_OWNERS = Rows(schema.former_owners, records.FormerOwner)
ENTRIES = Rows(schema.entries, records.Entry)
PREVIEWS = Rows(schema.previews, records.Preview)
PARTIES = Rows(schema.parties, records.Party)
TABLES = Rows(schema.tables, records.Table)
MATCHES = Rows(schema.matches, records.MatchRow)
WAGERS = Rows(schema.wagers, records.Wager)
JOURNAL = Rows(schema.journal, records.Step)
BOARDS = Rows(schema.boards, records.BoardRow)
OBSTACLES = Rows(schema.obstacles, records.Obstacle)
TIMERS = Rows(schema.timers, records.Timer)
