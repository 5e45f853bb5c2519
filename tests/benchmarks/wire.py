"""The real process on the stand-in: a rush of clicks."""

import asyncio
import os
import re
import time
from pathlib import Path

from bot.engine.core import subjects
from bot.engine.matches import lobby
from bot.engine.matches.create import MatchRequest, open_match
from bot.ui.boards import frame
from bot.ui.narration import Narrator
from tests.support.inn import SERVER, Inn, guest
from tests.support.wire import Host, StandIn, until

COMPONENTS_V2 = 1 << 15
RUSH = 1000


async def open_matches(folder, discord, count):
    """Darts against the dealer, each in a channel, waiting for a Throw. Gives their boards' ids."""
    narrator = Narrator()

    async def one(number):
        channel = discord.add_channel()
        actor = inn.actor(guest(number), channel=channel)
        match = await inn.engine.act(actor, open_match, MatchRequest("darts", 5))
        match = await inn.act(guest(number), lobby.play_dealer, match.number)
        components = frame.render(match, narrator, pictures=False).as_new()["view"].to_components()
        board = discord.create({"components": components, "flags": COMPONENTS_V2}, channel)
        await inn.engine.write(SERVER, subjects.mark_shown, match.subject, 2, int(board))
        return board

    async with Inn(str(folder / "alehouse.db"), scripted=False) as inn:
        batches = [
            await asyncio.gather(*map(one, range(first, min(first + 500, count))))
            for first in range(0, count, 500)
        ]
    return [board for batch in batches for board in batch]


async def throw(discord, number, board):
    return await discord.click(guest(number), board, discord.buttons(board)["Throw"])


def cpu_seconds(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_mb(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1.024 / 1000


async def throw_at_once(discord, bot, boards):
    """`boards` maps each guest's number to their board."""
    discord.requests.clear()
    began, cpu_before = time.monotonic(), cpu_seconds(bot)
    clicks = [await throw(discord, number, board) for number, board in boards.items()]
    for board in boards.values():
        await until(lambda board=board: "Round 2" in discord.text(board), 120)
    waits = [click.acknowledged_at - click.sent_at for click in clicks if click.acknowledged_at]
    figures = {
        "acknowledged_in_time": len(waits),
        "slowest_acknowledgement_s": max(waits),
        "all_redrawn_s": time.monotonic() - began,
    }
    await asyncio.sleep(1)  # for whatever follows a redraw
    return figures | {"cpu_s": cpu_seconds(bot) - cpu_before, "requests": len(discord.requests)}


async def _rush(folder, name, latency):
    async with StandIn(latency=latency) as discord:
        boards = await open_matches(folder, discord, RUSH + 2)
        async with Host(folder, discord).running() as bot:
            await until(lambda: "Ready as" in bot.log())
            await throw_at_once(discord, bot, {RUSH + 1: boards.pop()})  # to warm up
            lone = await throw_at_once(discord, bot, {RUSH: boards.pop()})
            figures = await throw_at_once(discord, bot, dict(enumerate(boards)))
    figures["lone_click_redrawn_s"] = lone["all_redrawn_s"]
    figures["lone_click_requests"] = lone["requests"]
    return {f"{name}_{key}": value for key, value in figures.items()}


async def rush(folder):
    return await _rush(folder, "rush", latency=False)


async def distant_rush(folder):
    return await _rush(folder, "distant_rush", latency=True)
