"""Going back to a backup, as `alehouse restore` does."""

from functools import partial
from pathlib import Path

from bot.engine.admin import restores
from bot.store import restoring
from bot.store.database.backups import snapshot
from bot.store.database.connections import Location


def back_up(inn):
    snapshot(Location(inn.address), Path(f"{inn.address}.backup"))


async def restore(inn, is_ruined=False):
    """From a ruin, nothing can be learnt of what has happened since."""
    await inn.engine.close()
    if is_ruined:
        Path(inn.address).write_bytes(b"ruined")
    backup, mend = Path(f"{inn.address}.backup"), partial(restores.mend, inn.engine)
    restoring.restore(backup, Location(inn.address), mend)
    await inn.engine.open(inn.address)
