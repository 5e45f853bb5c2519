"""Each day's check of the database, and its backup."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.config import Config
from bot.errors import AlehouseError, Damaged
from bot.store.database import leftovers
from bot.store.database.access import Database
from bot.store.database.backups import check_pages, snapshot
from bot.store.database.connections import Location
from bot.store.restoring import check_backup

log = logging.getLogger(__name__)

CHECK_SECONDS = 3600
_DAILY = "alehouse-????-??-??.db"


def check_and_back_up(config: Config, day: date) -> None:
    """Check the database and back it up. Old copies go only once both have proved sound."""
    source, folder = Location(config.database_address), config.path(config.backup_folder)
    today = folder / f"alehouse-{day}.db"
    if source.is_sqlite:
        check_pages(source.path)
    if not config.backups_kept:
        return
    for cut_short in folder.glob(f"{_DAILY}.partial*"):
        cut_short.unlink()
    if not _is_sound(today):
        snapshot(source, today, check_backup)
        log.info("Backed up to %s", today)
    # Today's stays even if a wrong clock has dated others after it.
    others = sorted(set(folder.glob(_DAILY)) - {today}, reverse=True)
    for old in others[config.backups_kept - 1 :]:
        old.unlink()
    for old in leftovers.expired(source, day):
        old.unlink()
        log.info("Deleted %s, which had been kept for %d days", old, leftovers.DAYS_KEPT)


def _is_sound(backup: Path) -> bool:
    """Whether a backup exists and can be read. Its books were audited when it was made."""
    if backup.exists() and backup.stat().st_size:
        with suppress(Damaged):
            check_pages(backup)
            return True
    return False


async def look_after(config: Config, database: Database, faults: list[str]) -> None:
    """Check and back up each day. While that fails, `faults` says why."""
    done_on = found = None
    while True:
        if (today := datetime.now(UTC).date()) != done_on:
            try:
                await asyncio.to_thread(check_and_back_up, config, today)
                done_on = today
                faults.clear()
                if database.damage is found:  # what play has met may be where this cannot look
                    database.damage = None
            except Damaged as error:
                database.damage = found = error
                log.error("No backup was made or deleted: %s.", error.advice)
            except Exception as error:
                faults[:] = [f"the daily backup failed ({' '.join(str(error).split())})"]
                log.error(
                    "The daily backup failed, and will be tried again in an hour. %s",
                    error,
                    exc_info=not isinstance(error, AlehouseError | OSError),
                )
        await asyncio.sleep(CHECK_SECONDS)
