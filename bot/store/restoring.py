"""Replacing a database with a backup, and moving one to PostgreSQL. The bot must be stopped."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import sqlalchemy as sql

from bot.errors import Damaged, SetupError, StorageError
from bot.store.database import leftovers
from bot.store.database.backups import check_pages, copy_rows, snapshot
from bot.store.database.connections import Location, reading_engine, transaction, writing_engine
from bot.store.database.migrating import inspecting, migrate, require_file, sole_use
from bot.store.database.permissions import SQLITE_FILES, make_private
from bot.store.queries import restores
from bot.store.queries.audit import Audit, audit
from bot.store.records import metadata
from bot.store.scope import NO_SERVER, Scope

T = TypeVar("T")


def check_backup(file: Path) -> None:
    """Check a backup's pages and books, and raise `Damaged` unless `restore` would take it."""
    check_pages(file)
    with transaction(reading_engine(Location(str(file)))) as connection:
        if faults := audit(Scope(connection, NO_SERVER)).faults:
            raise Damaged(f"the books do not balance: {faults[0]}")


def restore(
    backup: Path, target: Location, mend: Callable[[Scope, restores.Since], T]
) -> tuple[T, Path | None]:
    """Replace the database with a backup, once `mend` has allowed for what has happened since.

    Gives what `mend` gave, and the old database's new place, if there was one.
    """
    if not target.is_sqlite:
        raise SetupError(
            "`restore` replaces a SQLite file.\nFor PostgreSQL, `backup` to a SQLite file if you "
            "can, restore over that, then use `copy-to-postgres` with an empty database."
        )
    require_file(Location(str(backup)))
    with sole_use(target), TemporaryDirectory(dir=target.path.parent) as folder:
        # Nothing is replaced until a copy of the backup has opened, balanced and been mended.
        candidate = _checked_copy(backup, Path(folder, "candidate", backup.name))
        with transaction(writing_engine(candidate)) as connection:
            scope = Scope(connection, NO_SERVER)
            mended = mend(scope, _since(scope, target.path, Path(folder, "replaced")))
        snapshot(candidate, ready := Path(folder, "ready"))
        kept = leftovers.before_restore(target)
        # Moved rather than copied, since it may be too damaged to read; its log goes with it.
        for old, new in _files(target.path, kept):
            old.rename(new)
        ready.rename(target.path)
    if not kept.exists():
        return mended, None
    make_private(kept)
    return mended, kept


def _checked_copy(backup: Path, place: Path) -> Location:
    copy = Location(str(place))
    try:
        snapshot(Location(str(backup)), place, check_pages)
    except Damaged as error:
        raise SetupError(f"{backup} is damaged ({error}).\nTry an older backup.") from None
    if not backup.stat().st_size:
        raise SetupError(f"{backup} is empty, so nothing was restored.\nTry another backup.")
    migrate(copy, is_a_copy=True)
    with inspecting(copy) as connection:
        if faults := audit(Scope(connection, NO_SERVER)).faults:
            raise SetupError(f"{backup} does not balance ({faults[0]}).\nTry an older backup.")
    return copy


def _files(database: Path, elsewhere: Path) -> list[tuple[Path, Path]]:
    """Each of a database's files, with the name that it would have in another place."""
    pairs = [(Path(f"{database}{each}"), Path(f"{elsewhere}{each}")) for each in SQLITE_FILES]
    return [(here, there) for here, there in pairs if here.exists()]


def _since(backup: Scope, replaced: Path, place: Path) -> restores.Since:
    """Read what can be read of the replaced database, from a copy, so that it stays as it is."""
    with suppress(OSError, SetupError, StorageError):
        for old, new in _files(replaced, place):
            shutil.copyfile(old, new)
        require_file(copy := Location(str(place)))
        migrate(copy, is_a_copy=True)
        is_sound = False
        with suppress(Damaged):
            check_pages(place)
            is_sound = True
        with inspecting(copy) as connection:
            return restores.since(backup, Scope(connection, NO_SERVER), is_sound=is_sound)
    return restores.Since()


def _row_counts(connection: sql.Connection) -> list[int | None]:
    counting = sql.select(sql.func.count())
    return [connection.scalar(counting.select_from(table)) for table in metadata.sorted_tables]


def to_postgres(source: Location, target: Location) -> Audit:
    """Copy SQLite to PostgreSQL, committing only if the copy is whole and balances."""
    if not source.is_sqlite or not target.address.startswith(("postgresql://", "postgres://")):
        raise SetupError(
            "The config's `database` must be a SQLite file, and the URL postgresql://…."
        )
    with sole_use(source), inspecting(source) as original:
        migrate(target)
        with transaction(writing_engine(target)) as copy:
            if any(_row_counts(copy)):
                raise SetupError(f"{target} is in use already.\nCreate an empty database for this.")
            copy_rows(original, copy)
            result = audit(Scope(copy, NO_SERVER))
            if result.faults or _row_counts(copy) != _row_counts(original):
                raise SetupError(
                    "The copy does not balance, so it was discarded.\nRun `alehouse audit`."
                )
    return result
