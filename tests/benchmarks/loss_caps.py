"""Rounds late in a very long day under a loss cap, beside the first rounds of one."""

import asyncio
import time

from bot.engine.people import limits
from tests.benchmarks.rounds import fill
from tests.support.inn import GM, Inn, guest
from tests.support.tables import Standing

USUAL_DAY = 150  # rounds: an evening of two and a half hours, at one a minute
LONG_DAY = 10 * USUAL_DAY
SECONDS_APART = 40  # so the long day and a usual one after it fit in 24 hours
TURN = 10  # rounds


async def cap_the_player(inn):
    await inn.act(guest(0), limits.set_loss_cap, 10_000)


async def cap_the_bank(inn):
    await inn.act(GM, limits.set_loss_cap, 10_000)
    await inn.give(GM, 100_000)
    await (await Standing(inn).open()).bank(GM)


async def _play(inn):
    inn.now += SECONDS_APART
    await inn.open(guest(0), "craps", 10)


async def _cpu_seconds(inn):
    began = time.process_time()
    for _ in range(TURN):
        await _play(inn)
    return time.process_time() - began


async def _late_to_first(folder, set_cap):
    async with (
        Inn(str(folder / f"{set_cap.__name__}_first.db"), scripted=False) as first,
        Inn(str(folder / f"{set_cap.__name__}_late.db"), scripted=False) as late,
    ):
        for inn, played in ((first, 1), (late, LONG_DAY)):
            await fill(inn, 1)
            await set_cap(inn)
            await asyncio.gather(*(_play(inn) for _ in range(played)))
        turns = [
            (await _cpu_seconds(first), await _cpu_seconds(late)) for _ in range(USUAL_DAY // TURN)
        ]
        assert await late.sql("SELECT count(finished_at) FROM matches") >= [(LONG_DAY + USUAL_DAY,)]
    at_first, at_last = map(sum, zip(*turns, strict=True))
    return at_last / at_first


async def loss_caps(folder):
    return {
        "capped_player_late_to_first": await _late_to_first(folder, cap_the_player),
        "capped_bank_late_to_first": await _late_to_first(folder, cap_the_bank),
    }
