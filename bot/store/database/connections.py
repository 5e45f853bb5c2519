"""Where a database is, and how to connect to it safely."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import Damaged, SetupError, StorageError
from bot.store.prepared import Prepared

LOCK_WAIT_SECONDS = 2
POSTGRES_CONNECTIONS = 8
LONG_READ_SECONDS = 600  # Discord takes no answer after 15 minutes
_STEPS_BETWEEN_CHECKS = 200_000  # a few milliseconds of SQLite's work
# Any other error is a fault of the database, or of the way to it.
_WRONG_STATEMENTS = (sql.exc.IntegrityError, sql.exc.DataError, sql.exc.ProgrammingError)
_NO_PRIVILEGE = "42501"
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002")

_WRITER_PRAGMAS = (
    "page_size = 2048",  # for a new file; a round changes a few bytes each of many pages
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS, a plain fsync leaves a commit in the drive's cache
    "secure_delete = ON",  # what /privacy forget erases must not linger in free pages
    "cache_size = -64000",  # KiB at most
    "wal_autocheckpoint = 32000",  # pages; busy ones are then written back less often
    "temp_store = MEMORY",
)


@dataclass(frozen=True, repr=False)
class Location:
    """A SQLite file or a PostgreSQL URL."""

    address: str

    @property
    def is_sqlite(self) -> bool:
        return "://" not in self.address

    @property
    def path(self) -> Path:
        return Path(self.address).resolve()

    def __repr__(self) -> str:
        """The address without its password, and so safe to log."""
        return self.address if self.is_sqlite else re.sub(r"(?<=://).*@|\?.*", "", self.address)


@contextmanager
def storage_errors() -> Iterator[None]:
    try:
        yield
    except (sql.exc.DBAPIError, sql.exc.TimeoutError, sqlite3.Error) as error:
        cause = getattr(error, "orig", None) or error
        code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", "")
        if isinstance(error, _WRONG_STATEMENTS) and code != _NO_PRIVILEGE:
            raise
        fault = Damaged if code.startswith(_DAMAGE) else StorageError
        raise fault(str(cause).strip().partition("\n")[0]) from error


def _begin_with(engine: sql.Engine, begin: str, pragmas: tuple[str, ...] = ()) -> None:
    """Take transactions out of the sqlite3 module's hands, which starts them too late."""
    statement = Prepared(sql.text(begin))

    @sql.event.listens_for(engine, "connect")
    def prepare(driver_connection: Any, _record: object) -> None:
        driver_connection.isolation_level = None
        for pragma in pragmas:
            driver_connection.execute(f"PRAGMA {pragma}").close()

    @sql.event.listens_for(engine, "begin")
    def start(connection: sql.Connection) -> None:
        statement.run(connection)


def _postgres(location: Location, **options: Any) -> sql.Engine:
    try:
        from bot.store.database import postgres

        url = sql.make_url(location.address).set(drivername="postgresql+psycopg")
        engine = sql.create_engine(
            url, pool_size=POSTGRES_CONNECTIONS, pool_pre_ping=True, hide_parameters=True, **options
        )
        sql.event.listen(engine, "do_connect", postgres.connect)
        return engine
    except ImportError:
        raise SetupError(
            "PostgreSQL needs the postgres extra. In the Alehouse folder, run:\n"
            '  pip install ".[postgres]"'
        ) from None
    except (ValueError, sql.exc.ArgumentError):
        raise SetupError(
            "The database URL cannot be read. Write it as postgresql://user:password@host/name."
        ) from None


def _sqlite_options() -> dict[str, Any]:
    # Parameters are hidden from error messages because seeds and secret moves are among them.
    return {"connect_args": {"timeout": LOCK_WAIT_SECONDS}, "hide_parameters": True}


def _read_only_url(driver: str, location: Location) -> sql.URL:
    query = {"mode": "ro", "uri": "true"}
    return sql.URL.create(driver, database=location.path.as_uri(), query=query)


def writing_engine(location: Location, *, foreign_keys: bool = True) -> sql.Engine:
    if not location.is_sqlite:
        return _postgres(location)
    url = sql.URL.create("sqlite", database=str(location.path))
    engine = sql.create_engine(url, pool_size=1, max_overflow=0, **_sqlite_options())
    _begin_with(engine, "BEGIN IMMEDIATE", (*_WRITER_PRAGMAS, f"foreign_keys = {foreign_keys}"))
    return engine


def reading_engine(location: Location) -> sql.Engine:
    """A read-only engine, on which each transaction sees one moment."""
    if not location.is_sqlite:
        options = {"postgresql_readonly": True}
        return _postgres(location, isolation_level="REPEATABLE READ", execution_options=options)
    engine = sql.create_engine(_read_only_url("sqlite", location), **_sqlite_options())
    _begin_with(engine, "BEGIN")
    return engine


def async_reading_engine(location: Location) -> AsyncEngine:
    url = _read_only_url("sqlite+aiosqlite", location)
    engine = create_async_engine(url, pool_size=4, max_overflow=0, **_sqlite_options())
    _begin_with(engine.sync_engine, "BEGIN")
    return engine


@contextmanager
def transaction(engine: sql.Engine) -> Iterator[sql.Connection]:
    """One transaction on an engine that is not needed afterwards."""
    try:
        with storage_errors(), engine.begin() as connection, at_length(connection):
            yield connection
    finally:
        engine.dispose()


@contextmanager
def at_length(
    connection: sql.Connection, is_unwanted: Callable[[], bool] | None = None
) -> Iterator[None]:
    """Allow statements that take minutes, and interrupt them once nobody wants the answer."""
    driver: Any = connection.connection.driver_connection
    if connection.dialect.name == "sqlite":
        driver.set_progress_handler(is_unwanted, _STEPS_BETWEEN_CHECKS)
        try:
            yield
        finally:
            driver.set_progress_handler(None, 0)
        return
    connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
    driver.patience, driver.is_unwanted = LONG_READ_SECONDS, is_unwanted
    try:
        yield
    finally:
        driver.patience = driver.is_unwanted = None


def lock_server(connection: sql.Connection, server_id: int) -> None:
    """Until the commit, keep other processes from writing to this server."""
    if connection.dialect.name == "postgresql":
        connection.execute(sql.text("SELECT pg_advisory_xact_lock(:id)"), {"id": server_id})
