"""Consistent copies of a whole database, made while it is in use."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import sqlalchemy as sql

from bot.errors import Damaged, SetupError, StorageError
from bot.store.database import connections, revisions
from bot.store.database.connections import Location, reading_engine, storage_errors, transaction
from bot.store.records import metadata

_ROWS_PER_INSERT = 5000


def snapshot(source: Location, target: Path, check: Callable[[Path], None] | None = None) -> None:
    """Copy either kind of database to a SQLite file, which appears whole or not at all.

    `check` is given the copy before it takes its name, and may raise `Damaged`.
    """
    partial = target.with_name(target.name + ".partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)  # it holds the seeds of matches still to be played
        try:
            if source.is_sqlite:
                copy_file(source.path, partial)
            else:
                _dump(source, partial)
            with storage_errors(), closing(sqlite3.connect(partial)) as copy:
                copy.execute("PRAGMA fullfsync = ON")
                copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
            if check:
                check(partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except Damaged:
        raise
    except (OSError, StorageError) as error:
        raise SetupError(
            f"Cannot back up {source} to {target}: {getattr(error, 'strerror', None) or error}.\n"
            "Check that the folder is writable and that the disk has room."
        ) from None


def copy_file(source: Path, target: Path) -> None:
    with (
        storage_errors(),
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        copy.execute("PRAGMA fullfsync = ON")
        original.backup(copy)


def check_pages(file: Path) -> None:
    """Read every page and index of a SQLite file. A copy has whatever damage its source has."""
    with transaction(reading_engine(Location(str(file)))) as connection:
        verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
    if verdict != "ok":
        raise Damaged(verdict.splitlines()[-1])


def _dump(source: Location, target: Path) -> None:
    """Copy PostgreSQL to a SQLite file at its own revision, which may not be the newest."""
    with (
        transaction(reading_engine(source)) as original,
        transaction(connections.writing_engine(Location(str(target)))) as copy,
    ):
        revision = revisions.current(original)
        if revision is None:
            raise SetupError(f"{source} holds no Alehouse database to back up.\nCheck `database`.")
        if revision not in revisions.known():
            raise SetupError(
                f"{source} was written by a newer Alehouse (schema {revision}).\n"
                "Back it up with that one."
            )
        revisions.upgrade(copy, revision)
        tables = sql.MetaData()
        tables.reflect(copy)
        # The source has its own copy of any row that the migrations wrote, such as the revision.
        for table in reversed(tables.sorted_tables):
            copy.execute(sql.delete(table))
        copy_rows(original, copy, tables)


def copy_rows(
    original: sql.Connection, copy: sql.Connection, tables: sql.MetaData = metadata
) -> None:
    for table in tables.sorted_tables:
        query = sql.select(table).execution_options(yield_per=_ROWS_PER_INSERT)
        for rows in original.execute(query).mappings().partitions():
            copy.execute(sql.insert(table), [dict(row) for row in rows])
    if copy.dialect.name == "postgresql":
        copy.exec_driver_sql(
            "SELECT setval(pg_get_serial_sequence('transfers', 'id'), max(id)) FROM transfers"
        )
