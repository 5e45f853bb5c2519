"""The running bot reports its health in a file, which `alehouse health` reads."""

import asyncio
import json
import logging
import time
from pathlib import Path
from typing import TYPE_CHECKING

from bot.config import Config
from bot.errors import SetupError

if TYPE_CHECKING:
    from bot.ui.client import Client

log = logging.getLogger(__name__)

REPORT_SECONDS = 10
STALE_SECONDS = 45


def _write(path: Path, faults: list[str]) -> None:
    partial = path.with_name(path.name + ".partial")
    partial.write_text(json.dumps({"at": time.time(), "faults": faults}))
    partial.replace(path)


async def report(bot: "Client", backup_faults: list[str]) -> None:
    path = bot.config.path(bot.config.health_file)
    try:
        while True:
            faults = await bot.faults() + backup_faults
            try:
                await asyncio.to_thread(_write, path, faults)
            except OSError as error:
                log.error("Cannot write %s: %s", path, error.strerror)
            await asyncio.sleep(1 if faults and not bot.is_ready() else REPORT_SECONDS)
    finally:
        await asyncio.to_thread(path.unlink, missing_ok=True)


def check(config: Config) -> None:
    path = config.path(config.health_file)
    try:
        latest = json.loads(path.read_text())
    except (OSError, ValueError):
        raise SetupError(f"Unhealthy: the bot is not running, or cannot write {path}.") from None
    if time.time() - latest["at"] > STALE_SECONDS:
        raise SetupError("Unhealthy: the bot has stopped reporting. Look at its log and its disk.")
    if latest["faults"]:
        raise SetupError(f"Unhealthy: {'; '.join(latest['faults'])}.")
    print("Healthy: the gateway is connected, and the database takes writes.")
