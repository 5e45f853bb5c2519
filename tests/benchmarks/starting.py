"""The real process on the stand-in: a start with many open matches, in turns with any other."""

import asyncio
import os
import pickle
import shutil
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from statistics import median
from unittest.mock import patch

from tests.benchmarks.checkouts import checkouts
from tests.benchmarks.wire import cpu_seconds, peak_mb, throw
from tests.support.inn import SERVER, Inn
from tests.support.wire import Host, StandIn, until
from tests.support.wire.world import Channel

TURNS = 4
# The older checkout runs this, since only a newer one can open another's database.
OPEN_MATCHES = """
import asyncio, pathlib, pickle
from tests.benchmarks.wire import open_matches
from tests.support.wire import StandIn

async def main():
    async with StandIn() as discord:
        boards = await open_matches(pathlib.Path(), discord, 10_000)
        world = boards, discord.messages, list(discord.channels)
        pathlib.Path("world").write_bytes(pickle.dumps(world))

asyncio.run(main())
"""


async def _open_matches(folder):
    """Leave a database for each checkout, all with the same matches."""
    oldest = [*checkouts().values()][-1]
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", OPEN_MATCHES, cwd=folder, env=os.environ | {"PYTHONPATH": str(oldest)}
    )
    assert await process.wait() == 0
    for name in checkouts():
        shutil.copy(folder / "alehouse.db", folder / f"{name}.db")
    async with Inn(str(folder / "this.db")):
        pass  # so that no start has an upgrade to make


@asynccontextmanager
async def _started(folder, name, turn):
    """A process that has answered its first click. Its commands and backup were due."""
    home = folder / f"{name}-{turn}"
    home.mkdir()
    shutil.copy(folder / f"{name}.db", home / "alehouse.db")
    async with StandIn(seed=turn) as discord:
        boards, discord.messages, channels = pickle.loads((folder / "world").read_bytes())
        for channel in channels:
            discord.channels[channel] = Channel(channel, SERVER)
        began = time.monotonic()
        async with Host(home, discord, checkout=checkouts()[name]).running() as bot:
            # This press queues behind the renewal of every clock, so its answer means "ready".
            click = await throw(discord, 0, boards[0])
            await until(lambda: "Round 2" in discord.text(boards[0]))
            yield discord, bot, click.acknowledged_at - began


async def start(folder):
    # An installed bot has its bytecode, which the first turn writes here.
    compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    samples = defaultdict(list)
    await _open_matches(folder)
    with patch.dict(os.environ, compiled):
        for turn in range(1 + TURNS):
            for name in checkouts():
                async with _started(folder, name, turn) as (_, bot, seconds):
                    samples[f"start_to_first_answer_{name}_s"].append(seconds)
                    samples[f"start_cpu_{name}_s"].append(cpu_seconds(bot))
        figures = {name: median(values[1:]) for name, values in samples.items()}
        async with _started(folder, "this", 1 + TURNS) as (discord, bot, _):
            await asyncio.sleep(30)
            figures["start_peak_mb"] = peak_mb(bot)
            figures["start_edits_in_30_s"] = len(discord.sent("PATCH", "/channels"))
    if beside := figures.get("start_to_first_answer_beside_s"):
        figures["start_this_to_beside"] = figures["start_to_first_answer_this_s"] / beside
    return figures
