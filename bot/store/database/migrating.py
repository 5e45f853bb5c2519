"""Claiming a database, and migrating it after a backup."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sql
from filelock import FileLock, Timeout

from bot.errors import SetupError, StorageError
from bot.store.database import connections, leftovers, revisions
from bot.store.database.backups import snapshot
from bot.store.database.connections import Location, lock_server, transaction
from bot.store.database.permissions import SQLITE_FILES, make_private, require_access
from bot.store.scope import NO_SERVER

log = logging.getLogger(__name__)


@contextmanager
def sole_use(location: Location) -> Iterator[None]:
    """Keep other processes from running a bot on this SQLite file. A crash frees the lock."""
    if not location.is_sqlite:
        yield
        return
    path = location.path
    lock = FileLock(f"{path}.lock", timeout=0, thread_local=False, is_singleton=True)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise SetupError(
            f"Another Alehouse is using {path}.\n"
            "Stop it first, or give this one its own `database`."
        ) from None
    except OSError as error:
        require_access(path, (*SQLITE_FILES, ".lock"), os.R_OK | os.W_OK)
        raise _unwritable(path.parent, error.strerror) from None
    try:
        yield
    finally:
        lock.release()


def _unwritable(folder: Path, cause: str | None) -> SetupError:
    return SetupError(
        f"Cannot write in {folder}: {cause}.\n"
        "Make that folder writable, or set `database` to a file in one that is."
    )


@contextmanager
def _explained(location: Location) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise SetupError(
            f"Cannot use the database {location}: {error}.\n"
            "Check that `database` names an Alehouse database that this user can read and write."
        ) from None


def _revision(connection: sql.Connection, location: Location) -> str | None:
    revision = revisions.current(connection)
    if revision is None and sql.inspect(connection).get_table_names():
        raise SetupError(
            f"{location} holds some other program's tables.\nSet `database` to a new, empty one."
        )
    if revision is not None and revision not in revisions.known():
        raise SetupError(
            f"{location} was written by a newer Alehouse (schema {revision}), and is untouched.\n"
            "Upgrade Alehouse, or restore a backup from before the newer one ran."
        )
    return revision


def require_file(location: Location) -> None:
    if not location.is_sqlite:
        return
    require_access(location.path, SQLITE_FILES, os.R_OK)
    if not location.path.is_file():
        raise SetupError(
            f"There is no database at {location.path}.\n"
            "Check the path. Run this from the bot's folder, or name its config with --config."
        )


@contextmanager
def inspecting(location: Location) -> Iterator[sql.Connection]:
    """A read-only look at an up-to-date database, which a bot may be using."""
    require_file(location)
    with _explained(location), transaction(connections.reading_engine(location)) as connection:
        if _revision(connection, location) != revisions.known()[-1]:
            raise SetupError(f"{location} is not up to date.\nStart `alehouse run` once first.")
        yield connection


def migrate(location: Location, *, is_a_copy: bool = False) -> None:
    """Bring the schema up to date, after saving the old database unless this is only a copy."""
    if location.is_sqlite:
        require_access(location.path, SQLITE_FILES, os.R_OK | os.W_OK)
        if not os.access(location.path.parent, os.W_OK):
            raise _unwritable(location.path.parent, "SQLite keeps its log there")
        make_private(location.path)
    # SQLite changes a table by replacing it, which its foreign keys would forbid.
    engine = connections.writing_engine(location, foreign_keys=False)
    with _explained(location), transaction(engine) as connection:
        lock_server(connection, NO_SERVER)
        revision = _revision(connection, location)
        if revision == revisions.known()[-1]:
            return
        if revision is not None and not is_a_copy:
            backup = leftovers.before_upgrade(location, revision)
            snapshot(location, backup)
            log.info("Upgrading the database. The old one is saved as %s", backup)
        revisions.upgrade(connection, "head")
