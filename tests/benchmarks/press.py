"""What a throw at darts costs the real process, in turns with a bot that only redraws."""

import asyncio
import itertools
import random
from contextlib import AsyncExitStack
from pathlib import Path

from bot.games.darts import ROUNDS, State
from bot.ui.pictures import darts
from tests.benchmarks.checkouts import checkouts
from tests.benchmarks.wire import cpu_seconds, peak_mb, throw
from tests.support.inn import guest
from tests.support.wire import Host, StandIn, until

TURNS, BOARDS = 12, 10
RULES = "dealer_pace_seconds = 0\nstarting_mina = 10000"
AFTERMATH_SECONDS = 0.1  # for whatever follows a redraw

_newcomers = itertools.count()  # so that no picture is helped by an earlier match's names


class BareHost(Host):
    def command(self, *_):
        state = State(((12,), (17,)), order=(0, 1), contenders=(0, 1), last_thrower=1)
        (self.folder / "darts.png").write_bytes(darts.draw(state, ["Guest 1", "The dealer"]))
        script = Path(__file__).with_name("bare_bot.py")
        return [script, self.discord.api_url, self.discord.gateway_url]


async def open_board(discord, number):
    """Darts against the dealer, in a channel of its own, waiting for the first throw."""
    command = await discord.command(guest(number), "darts", where=discord.add_channel(), stake=5)
    board = await until(lambda: "Darts #" in discord.text(command.answer_id) and command.answer_id)
    if begin := discord.buttons(board).get("Play the dealer"):
        await discord.click(guest(number), board, begin)
    await until(lambda: "Throw" in discord.buttons(board))
    return board


async def redrawn_by_throw(discord, number, board):
    before = discord.messages[board]
    await throw(discord, number, board)
    await until(lambda: discord.messages[board] is not before)


async def cpu_ms_per_throw(discord, bot):
    """One turn: every throw of some matches, one at a time. Most third throws pay out."""
    guests = list(itertools.islice(_newcomers, BOARDS))
    opened = await asyncio.gather(*(open_board(discord, number) for number in guests))
    boards = dict(zip(guests, opened, strict=True))
    await asyncio.sleep(AFTERMATH_SECONDS)
    began = cpu_seconds(bot)
    for _ in range(ROUNDS):
        for number, board in boards.items():
            await redrawn_by_throw(discord, number, board)
    await asyncio.sleep(AFTERMATH_SECONDS)
    spent = cpu_seconds(bot) - began
    for number, board in boards.items():
        while "Tie-break:" in discord.text(board):
            await redrawn_by_throw(discord, number, board)
    return 1000 * spent / (ROUNDS * BOARDS)


async def press(folder):
    async with AsyncExitStack() as stack:
        rivals = {}
        for name, checkout in (checkouts() | {"bare": None}).items():
            (folder / name).mkdir()
            discord = await stack.enter_async_context(StandIn(latency=False))
            host = (Host if checkout else BareHost)(
                folder / name, discord, rules=RULES, checkout=checkout or folder
            )
            async with host.running():
                pass  # a first start migrates, with libraries that a later one need not load
            rivals[name] = discord, await stack.enter_async_context(host.running())
            await cpu_ms_per_throw(*rivals[name])  # to warm up
        cpu = dict.fromkeys(rivals, 0)
        for _ in range(TURNS):
            for name in random.sample(list(rivals), len(rivals)):
                cpu[name] += await cpu_ms_per_throw(*rivals[name]) / TURNS
        memory = {name: peak_mb(bot) for name, (_, bot) in rivals.items()}
    figures = {}
    for measure, unit, values in (("cpu", "ms", cpu), ("peak", "mb", memory)):
        for name, value in values.items():
            figures[f"press_{measure}_{name}_{unit}"] = value
            if name != "this":
                figures[f"press_{measure}_this_to_{name}"] = values["this"] / value
    return figures
