"""Records all of a release's fixtures afresh. Never run it for a release that is out.

python -m tests.released.record 3
"""

import asyncio
import json
import shutil
import sys
import tempfile
from pathlib import Path

from bot.cli import main
from bot.config import load_config
from tests.released.commands import commands_of
from tests.released.evening import PARTS, Evening
from tests.released.replay import (
    FIXTURES,
    KEEPER,
    PRIVACY_EXPORTS,
    RELEASES,
    ROOT,
    START,
    write_config,
)
from tests.support import phases
from tests.support.dice import seeded_secrets
from tests.support.tavern import open_tavern


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


async def record_an_evening(folder, target):
    evening, config = Evening(), write_config(folder, "alehouse.db")
    async with open_tavern(
        folder, load_config(config), before_start=lambda each: evening.furnish(each, START - 1000)
    ) as tavern:
        for part in PARTS:
            await part(evening)
        write_json(target / "messages.json", list(evening.kept.values()))
        for name, receipt in evening.receipts.items():
            (target / name).write_bytes(receipt)
        write_json(target / "commands.json", commands_of(tavern.bot))
        export = await evening.slash(KEEPER, "gm export")
        for name in export.files:
            (target / name).write_bytes(await export.download(name))
        for user, name in PRIVACY_EXPORTS.items():
            write_json(target / name, await evening.data(user))
    assert main(["--config", str(config), "backup", str(target / "evening.db")]) == 0


async def record(release):
    target = FIXTURES / f"release-{release}"
    if target != RELEASES[-1]:
        sys.exit(f"Only {RELEASES[-1].name}, the last of `replay.RELEASES`, can be recorded.")
    shutil.rmtree(target, ignore_errors=True)
    (target / "configs").mkdir(parents=True)
    shutil.copy(ROOT / "config.example.toml", target / "configs" / "example.toml")
    await phases.make(target.with_suffix(".db"))
    with tempfile.TemporaryDirectory() as folder:
        await record_an_evening(Path(folder), target)


if __name__ == "__main__":
    with seeded_secrets(0):
        asyncio.run(record(int(sys.argv[1])))
