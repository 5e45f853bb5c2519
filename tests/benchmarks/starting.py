"""The real process on the stand-in: a start with many open matches."""

import asyncio
import re
import time
from pathlib import Path

from tests.benchmarks.wire import open_matches, throw
from tests.support.wire import Host, StandIn, until


async def start(folder):
    async with StandIn() as discord:
        messages = await open_matches(folder, discord, 10_000)
        began = time.monotonic()
        async with Host(folder, discord).running() as bot:
            # This press queues behind the renewal of every clock, so its answer means "ready".
            click = await throw(discord, 0, messages[0])
            await until(lambda: "Round 2" in discord.text(messages[0]))
            await asyncio.sleep(30)
            status = Path(f"/proc/{bot.pid}/status").read_text()
            return {
                "start_to_first_answer_s": click.acknowledged_at - began,
                "start_peak_mb": int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1.024 / 1000,
                "start_edits_in_30_s": len(discord.sent("PATCH", "/channels")),
            }
