"""Whole craps rounds through the engine, and reads from a large ledger."""

import asyncio
import os
import random
import shutil
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from bot.engine.economy import payments, purses
from bot.engine.honours.leaderboards import leaderboard
from bot.engine.honours.profiles import profile
from bot.engine.people import characters
from bot.store.queries.audit import audit
from bot.store.scope import NO_SERVER
from tests.support.inn import GM, Inn, guest
from tests.support.tables import Standing

PURSES, MANY_PURSES, MANY_TRANSFERS = 10_000, 100_000, 1_000_000
SAMPLES, SAMPLE_SECONDS = 5, 1.2


async def fill(inn, count):
    await inn.act(
        GM, payments.grant_to_all, [guest(number) for number in range(count)], 10**7, None
    )


async def rounds_per_second(inn, purse_count, callers, seconds=SAMPLE_SECONDS):
    async def caller():
        played = 0
        while time.perf_counter() < began + seconds:
            match = await inn.open(guest(random.randrange(purse_count)), "craps", 10)
            assert match.status == "finished"
            played += 1
        return played

    began = time.perf_counter()
    played = await asyncio.gather(*(caller() for _ in range(callers)))
    return sum(played) / (time.perf_counter() - began)


async def _rates(address):
    """Rounds a second for one caller and for 200, in turns, so that a busy moment slows both."""
    async with Inn(address, scripted=False) as inn:
        await fill(inn, PURSES)
        samples = [
            [await rounds_per_second(inn, PURSES, callers) for callers in (1, 200)]
            for _ in range(SAMPLES)
        ]
        await inn.check_books()
    one, many = map(median, zip(*samples, strict=True))
    return {"rounds_per_s_1_caller": one, "rounds_per_s_200_callers": many}


async def throughput(folder):
    return await _rates(str(folder / "small.db"))


async def table_rounds_per_second(table):
    """Six guests bet, and the last bet begins the round."""
    began, first = time.perf_counter(), await table.seen()
    seen = first
    while time.perf_counter() < began + SAMPLE_SECONDS:
        for number in range(6):
            await table.bet(guest(number), 10, seen)
        seen = seen._replace(rounds_begun=seen.rounds_begun + 1)
    seconds = time.perf_counter() - began
    assert await table.seen() == seen
    return (seen.rounds_begun - first.rounds_begun) / seconds


async def table(folder):
    async with Inn(str(folder / "table.db"), scripted=False) as inn:
        await fill(inn, PURSES)
        standing = await Standing(inn).open()
        for number in range(6):
            await standing.bet(guest(number))
        await standing.call(guest(0))
        samples = [await table_rounds_per_second(standing) for _ in range(SAMPLES)]
        await inn.check_books()
    return {"table_rounds_per_s": median(samples)}


async def postgres(folder):
    from tests.support.databases import POSTGRES, fresh_database  # `--quick` needs no pytest

    if not POSTGRES:
        print("PostgreSQL is left out: set ALEHOUSE_TEST_POSTGRES to its URL.", file=sys.stderr)
        return {}
    with fresh_database(folder) as address:
        return {f"postgres_{name}": rate for name, rate in (await _rates(address)).items()}


async def p99_milliseconds(inn, query, arguments):
    times = []
    for _ in range(500):
        began = time.perf_counter()
        await inn.read(query, *arguments(guest(random.randrange(MANY_PURSES))))
        times.append(1000 * (time.perf_counter() - began))
    return quantiles(times, n=100)[-1]


async def large_ledger(target):
    """A copy of it. It is played once a run, or once for all into ALEHOUSE_BENCH_LEDGER."""
    original = Path(os.environ.get("ALEHOUSE_BENCH_LEDGER") or target.parents[1] / "large.db")
    async with Inn(str(original), scripted=False) as inn:
        if not await inn.sql("SELECT 1 FROM transfers LIMIT 1"):
            await fill(inn, MANY_PURSES)
        while (await inn.sql("SELECT max(id) FROM transfers"))[0][0] < MANY_TRANSFERS:
            await rounds_per_second(inn, MANY_PURSES, 200, seconds=5)
    shutil.copyfile(original, target)
    with target.open("rb+") as copy:
        os.fsync(copy.fileno())  # or else the first checkpoint would pay for it
    return str(target)


async def size(folder):
    async with (
        Inn(str(folder / "small.db"), scripted=False) as small,
        Inn(await large_ledger(folder / "large.db"), scripted=False) as large,
    ):
        await fill(small, PURSES)
        figures = {}
        for callers in (1, 200):
            samples = [
                (
                    await rounds_per_second(small, PURSES, callers),
                    await rounds_per_second(large, MANY_PURSES, callers),
                )
                for _ in range(2 * SAMPLES)
            ]
            at_small, at_large = map(median, zip(*samples, strict=True))
            figures[f"large_to_small_ratio_{callers}"] = at_large / at_small
        for name, query, arguments in [
            ("balance", purses.holdings, lambda user: [user]),
            ("profile", profile, lambda user: [user, None, True]),
            ("history", purses.statement, lambda user: [user, None]),
            ("richest", leaderboard, lambda _: ["richest"]),
            ("winnings", leaderboard, lambda _: [random.choice(["winnings", "craps"])]),
            ("wins", leaderboard, lambda _: ["wins"]),
            ("autocomplete", characters.names, lambda user: [user.id]),
        ]:
            figures[f"{name}_p99_ms"] = await p99_milliseconds(large, query, arguments)
        began = time.perf_counter()
        result = await large.engine.database.scan(NO_SERVER, audit)
        assert result.faults == []
        figures["large_audit_s"] = time.perf_counter() - began
    return figures | {
        "large_transfers": result.transfers,
        "large_mb": (folder / "large.db").stat().st_size / 1e6,
    }
