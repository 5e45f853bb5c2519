"""The real process on the stand-in: a rush of clicks, and a start with many open matches."""

import asyncio
import re
import time
from pathlib import Path

from bot.engine import subjects
from bot.engine.matches import lobby
from bot.ui.boards import frame
from bot.ui.narration import Narrator
from tests.support.inn import SERVER, Inn, guest
from tests.support.wire import Host, StandIn, until

COMPONENTS_V2 = 1 << 15


async def open_matches(folder, discord, count):
    """Darts against the dealer, each waiting for a Throw. Gives their boards' ids."""
    narrator = Narrator()

    async def one(number):
        match = await inn.open(guest(number), "darts", 5)
        match = await inn.act(guest(number), lobby.play_dealer, match.number)
        components = frame.render(match, narrator, pictures=False).as_new()["view"].to_components()
        board = discord.create({"components": components, "flags": COMPONENTS_V2})
        await inn.engine.write(SERVER, subjects.mark_shown, match.subject, 2, int(board))
        return board

    async with Inn(str(folder / "alehouse.db"), scripted=False) as inn:
        batches = [
            await asyncio.gather(*map(one, range(first, first + 500)))
            for first in range(0, count, 500)
        ]
    return [board for batch in batches for board in batch]


async def throw(discord, number, board):
    return await discord.click(guest(number), board, discord.buttons(board)["Throw"])


async def rush(folder):
    async with StandIn(latency=False) as discord:
        messages = await open_matches(folder, discord, 1500)
        async with Host(folder, discord).running() as bot:
            await until(lambda: "Ready as" in bot.log())
            discord.requests.clear()
            await throw(discord, 1000, messages[1000])
            await asyncio.sleep(1)
            lone_requests, began = len(discord.requests), time.monotonic()
            clicks = [await throw(discord, number, messages[number]) for number in range(1000)]
            await until(
                lambda: all("Round 2" in discord.text(each) for each in messages[:1000:50]), 300
            )
            await until(
                lambda: all("Round 2" in discord.text(each) for each in messages[:1000]), 300
            )
            waits = [
                click.acknowledged_at - click.sent_at for click in clicks if click.acknowledged_at
            ]
            return {
                "requests_for_a_lone_click": lone_requests,
                "rush_acknowledged_in_time": len(waits),
                "rush_slowest_acknowledgement_s": max(waits),
                "rush_all_redrawn_s": time.monotonic() - began,
            }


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
