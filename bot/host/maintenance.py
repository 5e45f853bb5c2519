"""Looking after the database: audits, backups, restores, and the move to PostgreSQL."""

import time
from functools import partial
from pathlib import Path

from bot.config import Config
from bot.engine.admin import restores
from bot.engine.admin.instalment_kinds import INSTALMENT_KINDS
from bot.engine.core.runner import Engine
from bot.engine.kinds import KINDS
from bot.errors import SetupError
from bot.store import restoring
from bot.store.database.backups import check_pages, snapshot
from bot.store.database.connections import Location
from bot.store.database.migrating import inspecting, require_file
from bot.store.queries import audit as auditing
from bot.store.scope import NO_SERVER, Scope

MOST_FAULTS_SHOWN = 50


def _report(result: auditing.Audit) -> None:
    if result.faults:
        heading = f"The books do not balance. Differences found: {len(result.faults):,}"
        raise SetupError("\n".join([heading, *result.faults[:MOST_FAULTS_SHOWN]]))
    print(f"The books balance: {result.transfers:,} transfers audited.")


def audit(config: Config) -> None:
    source = Location(config.database_address)
    require_file(source)
    if source.is_sqlite:
        check_pages(source.path)
    with inspecting(source) as connection:
        _report(auditing.audit(Scope(connection, NO_SERVER)))


def backup(config: Config, target: Path) -> None:
    source = Location(config.database_address)
    require_file(source)
    if target.is_dir() or (source.is_sqlite and target.resolve() == source.path):
        raise SetupError(f"{target} is a folder, or the database itself.\nName a new file.")
    snapshot(source, target, check_pages)
    print(f"Backed up to {target}.")


def restore(config: Config, backup_file: Path) -> None:
    mend = partial(restores.mend, Engine(config.rules, time.time, KINDS, INSTALMENT_KINDS))
    mended, kept = restoring.restore(backup_file, Location(config.database_address), mend)
    print(f"Restored {backup_file}." + (f" What it replaced is saved as {kept}." if kept else ""))
    print(f"Open matches refunded, as their dice may have been seen: {mended.refunded:,}.")
    if mended.is_whole or mended.erased or mended.limited:
        print(f"Members and unclaimed characters erased again: {mended.erased:,}.")
        print(f"Members whose later break or loss cap was carried over: {mended.limited:,}.")
    if not mended.is_whole:
        print(
            "The database that this replaces was missing, damaged or no later copy of it, so "
            "erasures, breaks and loss caps since the backup may be lost. Ask members to repeat "
            "them.\nMatch and entry numbers jump ahead, so that none is given out twice."
        )
    audit(config)
    print("Start the bot, and it redraws the boards.")


def copy_to_postgres(config: Config, url: str) -> None:
    _report(restoring.to_postgres(Location(config.database_address), Location(url)))
    print("Copied. Set `database` to that URL and start the bot. The SQLite file is unchanged.")
