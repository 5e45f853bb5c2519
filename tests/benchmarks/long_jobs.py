"""The longest jobs, on the large ledger, while a guest plays in another server."""

import asyncio
import time
from contextlib import asynccontextmanager
from unittest.mock import AsyncMock

from bot.engine.admin import books, corrections, upkeep
from bot.engine.core import confirmations
from bot.engine.core.long_jobs import purging
from bot.engine.economy import payments, purses
from bot.engine.matches import receipts
from bot.engine.matches.create import MatchRequest, open_match
from bot.engine.moving_in import import_previews, imports
from bot.rosters.reading import read_roster
from bot.rosters.roster import MOST_ROWS
from bot.store.shards import Shard
from tests.benchmarks.rounds import MANY_PURSES, large_ledger
from tests.support.inn import BRYNJA, GM, SERVER, Inn, guest

NEIGHBOUR = SERVER + 1
QUIET_SECONDS = 10


def sheet():
    """Every other row is a newcomer's, whose character the import has to make."""
    numbers = [row // 2 + row % 2 * MANY_PURSES for row in range(MOST_ROWS)]
    rows = "".join(f"{guest(number).id},Guest {number},{number}.5\n" for number in numbers)
    return f"id,name,mina\n{rows}".encode()


async def preview_import(inn):
    found, actor = await asyncio.to_thread(read_roster, sheet(), SERVER), inn.actor(GM)
    asked = await inn.engine.scan(SERVER, import_previews.draft, actor, found, None)
    await inn.engine.act(actor, confirmations.store_preview, asked)
    while asked.plan.has_questions:
        given, shown = "new" if asked.plan.lookalikes else "set", asked.preview.id
        actor, found, asked = inn.actor(GM), None, None  # the bot keeps neither between presses
        request = actor, shown, given, import_previews.ALL
        asked, _ = await inn.engine.scan(SERVER, import_previews.answer, *request)
        await inn.engine.act(actor, confirmations.ask_again, shown, asked)
    return asked.preview.id


async def preview_undo(inn, entry):
    actor, request = inn.actor(GM), (entry.number, "the wrong sheet")
    asked = await inn.engine.scan(SERVER, confirmations.draft, actor, corrections.UNDO, request)
    return (await inn.engine.act(actor, confirmations.store_preview, asked)).preview.id


class Neighbour:
    def __init__(self, inn):
        self.inn, self.figures = inn, {}

    async def play(self):
        actor = self.inn.actor(BRYNJA, NEIGHBOUR)
        await self.inn.engine.act(actor, open_match, MatchRequest("craps", 5))

    async def read(self):
        await self.inn.engine.read(NEIGHBOUR, purses.holdings, BRYNJA)

    async def receipt(self):
        actor = self.inn.actor(BRYNJA, NEIGHBOUR)
        await self.inn.engine.scan(NEIGHBOUR, receipts.proof_for, actor, 1)

    @asynccontextmanager
    async def during(self, job):
        is_over = False

        async def longest(action):
            waits = []
            while not is_over:
                began = time.perf_counter()
                await action()
                waits.append(time.perf_counter() - began)
                await asyncio.sleep(0.05)
            return max(waits)

        async def longest_lag():
            lag = 0
            while not is_over:
                began = time.perf_counter()
                await asyncio.sleep(0.01)
                lag = max(lag, time.perf_counter() - began - 0.01)
            return lag

        waits = asyncio.gather(*map(longest, (self.play, self.read, self.receipt)), longest_lag())
        began = time.perf_counter()
        yield
        self.figures[f"{job}_s"], is_over = time.perf_counter() - began, True
        names = ("round_wait", "balance_wait", "receipt_wait", "loop_lag")
        self.figures |= {
            f"{job}_{name}_s": wait for name, wait in zip(names, await waits, strict=True)
        }


async def long_jobs(folder):
    async with Inn(await large_ledger(folder / "large.db"), scripted=False) as inn:
        engine, neighbour = inn.engine, Neighbour(inn)
        await engine.act(inn.actor(GM, NEIGHBOUR), payments.grant, BRYNJA, 10**8, None, None)
        await neighbour.play()
        async with neighbour.during("quiet"):
            await asyncio.sleep(QUIET_SECONDS)
        async with neighbour.during("two_books"):
            await asyncio.gather(*(engine.scan(SERVER, books.open_books) for _ in range(2)))
        async with neighbour.during("export"):
            await engine.scan(SERVER, books.export_files)
        async with neighbour.during("import_preview"):
            preview = await preview_import(inn)
        async with neighbour.during("import_confirm"):
            entry = await imports.confirm(engine, inn.actor(GM), preview, AsyncMock())
        async with neighbour.during("undo_preview"):
            preview = await preview_undo(inn, entry)
        async with neighbour.during("undo_confirm"):
            _, undone = await corrections.confirm_undo(engine, inn.actor(GM), preview)
        assert len(undone.shares) == MOST_ROWS
        await inn.check_books()
        await engine.write(SERVER, upkeep.mark_presence, False)
        inn.now += purging.PURGE_AFTER_SECONDS
        async with neighbour.during("purge"):
            await upkeep.review_servers(engine, Shard(), lambda server: server == NEIGHBOUR)
        assert await inn.sql("SELECT DISTINCT server_id FROM transfers") == [(NEIGHBOUR,)]
        await inn.check_books()
    return neighbour.figures
