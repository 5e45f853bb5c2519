"""The real process, pointed at the stand-in."""

import asyncio
import itertools
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.wire.world import TOKEN

THIS_CHECKOUT = Path(__file__).parents[3]


async def until(condition, seconds=60):
    """The limit only ends a test that would otherwise hang."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


async def synced(process):
    """Wait for its commands to be synced, which play does not."""
    await until(lambda: "Invite the bot" in process.log())


class Host:
    """A folder with a config that points at the stand-in, and `alehouse` run there."""

    def __init__(
        self,
        folder,
        discord,
        database="alehouse.db",
        rules="dealer_pace_seconds = 0",
        checkout=THIS_CHECKOUT,
    ):
        self.folder, self.discord, self.database = folder, discord, database
        self.checkout = checkout
        self._logs = itertools.count()
        urls = f'api_url = "{discord.api_url}"\ngateway_url = "{discord.gateway_url}"'
        (folder / "config.toml").write_text(f"database = '{database}'\n{urls}\n[rules]\n{rules}\n")

    def command(self, *arguments):
        return ["-m", "bot", *arguments]

    async def start(self, *arguments, **environment):
        inherited = {
            key: value for key, value in os.environ.items() if not key.startswith("DISCORD_")
        }
        ours = {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(self.checkout)}
        log = self.folder / f"{next(self._logs)}.log"
        with log.open("w") as output:
            process = await asyncio.create_subprocess_exec(
                sys.executable,
                *self.command(*arguments),
                cwd=self.folder,
                stdout=output,
                stderr=output,
                env=inherited | ours | environment,
            )
        process.log = log.read_text
        return process

    async def finish(self, *arguments, **environment):
        process = await self.start(*arguments, **environment)
        try:
            return await asyncio.wait_for(process.wait(), 120), process.log()
        finally:
            await end(process)

    @asynccontextmanager
    async def running(self, *arguments, shards=1):
        expected = len(self.discord.sessions) + shards
        process = await self.start("run", *arguments)
        try:
            await until(
                lambda: len(self.discord.sessions) >= expected or process.returncode is not None
            )
            assert process.returncode is None, process.log()
            yield process
        finally:
            await end(process)


async def end(process):
    if process.returncode is None:
        process.kill()
    await process.wait()
