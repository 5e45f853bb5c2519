"""Replacing a database with a backup, and moving one to PostgreSQL. The bot must be stopped."""

from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sql

from bot.errors import Damaged, SetupError
from bot.store.database.backups import check_pages, copy_rows, snapshot
from bot.store.database.connections import Location, reading_engine, transaction, writing_engine
from bot.store.database.migrating import inspecting, migrate, require_file, sole_use
from bot.store.database.permissions import SQLITE_FILES
from bot.store.queries.audit import Audit, audit
from bot.store.records import metadata
from bot.store.records.people import members
from bot.store.scope import NO_SERVER, Scope


def check_backup(file: Path) -> None:
    """Check a backup's pages and books, and raise `Damaged` unless `restore` would take it."""
    check_pages(file)
    with transaction(reading_engine(Location(str(file)))) as connection:
        if faults := audit(Scope(connection, NO_SERVER)).faults:
            raise Damaged(f"the books do not balance: {faults[0]}")


def restore(backup: Path, target: Location) -> Path | None:
    """Replace the database with a backup, and give the old one's new place, if there was one."""
    if not target.is_sqlite:
        raise SetupError(
            "`restore` replaces a SQLite file.\nFor PostgreSQL, restore into a SQLite file first, "
            "then use `copy-to-postgres` with an empty database."
        )
    source = Location(str(backup))
    require_file(source)
    with sole_use(target), TemporaryDirectory(dir=target.path.parent) as folder:
        # Nothing is replaced until a copy of the backup has opened and balanced.
        candidate = Location(str(Path(folder, backup.name)))
        try:
            snapshot(source, candidate.path, check_pages)
        except Damaged as error:
            raise SetupError(f"{backup} is damaged ({error}).\nTry an older backup.") from None
        if not backup.stat().st_size:
            raise SetupError(f"{backup} is empty, so nothing was restored.\nTry another backup.")
        migrate(candidate)
        with inspecting(candidate) as connection:
            if faults := audit(Scope(connection, NO_SERVER)).faults:
                raise SetupError(f"{backup} does not balance ({faults[0]}).\nTry an older backup.")
        with transaction(writing_engine(candidate)) as connection:
            # Receipts may have shown these seeds since the backup was made.
            connection.execute(sql.update(members).values(next_seed=None))
        snapshot(candidate, ready := Path(folder, "ready"))
        kept = Path(f"{target.path}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S}")
        # Moved rather than copied, since it may be too damaged to read; its log goes with it.
        for suffix in SQLITE_FILES:
            if (old := Path(f"{target.path}{suffix}")).exists():
                old.rename(f"{kept}{suffix}")
        ready.rename(target.path)
    return kept if kept.exists() else None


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
