"""The copies that upgrades and restores leave. They hold members who have since been erased."""

import glob
import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from bot.store.database.connections import Location

DAYS_KEPT = 30
_ENDING = re.compile(r"\.(schema-\w+\.bak|replaced-(?P<day>\d{8})-\d{6})(-wal|-shm)?")


def _stem(location: Location) -> Path:
    return location.path if location.is_sqlite else Path("alehouse")


def before_upgrade(location: Location, revision: str) -> Path:
    return Path(f"{_stem(location)}.schema-{revision}.bak")


def before_restore(location: Location) -> Path:
    at = datetime.now(UTC)
    while (copy := Path(f"{_stem(location)}.replaced-{at:%Y%m%d-%H%M%S}")).exists():
        at += timedelta(seconds=1)
    return copy


def expired(location: Location, today: date) -> list[Path]:
    stem, found = _stem(location), []
    for file in stem.parent.glob(f"{glob.escape(stem.name)}.*"):
        if ending := _ENDING.fullmatch(file.name.removeprefix(stem.name)):
            # A replaced database was only renamed, so its own time is that of its last write.
            written_on = datetime.fromtimestamp(file.stat().st_mtime, UTC).date()
            made_on = date.fromisoformat(ending["day"]) if ending["day"] else written_on
            if (today - made_on).days >= DAYS_KEPT:
                found.append(file)
    return found
