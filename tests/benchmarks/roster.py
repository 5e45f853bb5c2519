"""The largest import, while a guest keeps playing."""

import asyncio
import time

from bot.engine import confirmations
from bot.engine.admin import imports
from bot.rosters.reading import read_roster
from bot.rosters.roster import MOST_ROWS
from tests.support.inn import BRYNJA, GM, SERVER, Inn, guest


async def roster(folder):
    rows = "".join(f"{guest(number).id},Guest {number},{number}.5\n" for number in range(MOST_ROWS))
    waits, lags = [], []

    async def keep_timing(times, action):
        while True:
            began = time.perf_counter()
            await action()
            times.append(time.perf_counter() - began)
            await asyncio.sleep(0.05)

    async with Inn(str(folder / "roster.db"), scripted=False) as inn:
        await inn.give(BRYNJA, 100_000)
        others = [
            asyncio.create_task(keep_timing(waits, lambda: inn.open(BRYNJA, "craps", 5))),
            asyncio.create_task(keep_timing(lags, lambda: asyncio.sleep(0.001))),
        ]
        began = time.perf_counter()
        found = await asyncio.to_thread(read_roster, f"id,name,mina\n{rows}".encode(), SERVER)
        actor = inn.actor(GM)
        request = await inn.engine.scan(SERVER, imports.request, found, None)
        asked = await inn.engine.scan(SERVER, confirmations.draft, actor, imports.IMPORT, request)
        preview = (await inn.engine.act(actor, confirmations.hold, asked)).preview.id
        previewed = time.perf_counter()
        await imports.confirm(inn.engine, inn.actor(GM), preview, lambda *_: asyncio.sleep(0))
        confirmed = time.perf_counter()
        await asyncio.sleep(0.2)
        for task in others:
            task.cancel()
        await inn.check_books()
    return {
        "import_preview_s": previewed - began,
        "import_confirm_s": confirmed - previewed,
        "import_longest_wait_for_a_round_s": max(waits),
        "import_longest_event_loop_lag_s": max(lags),
    }
