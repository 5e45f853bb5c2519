"""From SIGTERM to exit, while `alehouse run` is deep in each long job on the large ledger."""

import asyncio
import sqlite3
import time
from contextlib import closing

from bot.engine.admin import upkeep
from bot.engine.core.long_jobs import purging
from bot.ui import button_ids as ids
from tests.benchmarks.long_jobs import preview_import
from tests.benchmarks.rounds import large_ledger
from tests.support.databases import POSTGRES, fresh_database
from tests.support.inn import BRYNJA, GM, SERVER, Inn, guest
from tests.support.proxy import Proxy
from tests.support.wire import Host, StandIn, until

UNDER_WAY_SECONDS = 2


async def stop_during(host, begin):
    async with host.running() as bot:
        await until(lambda: "Ready as" in bot.log())
        await begin()
        began = time.perf_counter()
        bot.terminate()
        assert await bot.wait() == 0, bot.log()
        return time.perf_counter() - began


async def stopping(folder):
    large, figures = await large_ledger(folder / "large.db"), {}
    async with Inn(large) as inn:  # or else each start would have every board to draw
        await inn.sql("UPDATE boards SET shown_version = version")

    async def soon():
        await asyncio.sleep(UNDER_WAY_SECONDS)

    async def command(name, **options):
        await discord.command(GM, name, **options)
        await soon()

    async def held_for(job):
        with closing(sqlite3.connect(f"file:{large}?mode=ro", uri=True)) as database:
            held = "SELECT 1 FROM servers WHERE held_for = ?"
            await until(lambda: database.execute(held, [job]).fetchall(), 600)

    async def confirm_import():
        await discord.click(GM, discord.create({}), str(ids.Import("yes", preview)))
        await held_for("instalments")

    async def fall_silent():
        proxy.fall_silent()
        await discord.command(BRYNJA, "craps", stake=5)
        await soon()

    async with StandIn() as discord:
        discord.gms.append(GM)
        figures["quiet"] = await stop_during(Host(folder, discord, "small.db"), soon)
        host = Host(folder, discord, large)
        backups = folder / "backups"
        for made in backups.iterdir():
            made.unlink()
        figures["backup"] = await stop_during(
            host, lambda: until(lambda: any(backups.iterdir()), 600)
        )
        figures["books"] = await stop_during(host, lambda: command("gm books"))
        figures["export"] = await stop_during(host, lambda: command("gm export"))
        async with Inn(large, scripted=False) as inn:
            inn.now = time.time()
            preview = await preview_import(inn)
        figures["import"] = await stop_during(host, confirm_import)
        async with Inn(large, scripted=False) as inn:
            inn.now = time.time() - purging.PURGE_AFTER_SECONDS
            await inn.engine.long_jobs.finish(SERVER)
            assert await inn.mina(guest(0), guest(49_999)) == [0.5, 49_999.5]
            await inn.check_books()
            await inn.engine.write(SERVER, upkeep.mark_presence, False)
        discord.servers = [SERVER + 1]
        figures["purge"] = await stop_during(host, lambda: held_for("purge"))
        discord.servers = [SERVER]
        if POSTGRES:
            with fresh_database(folder) as address:
                async with Proxy(address) as proxy:
                    host = Host(folder, discord, proxy.address)
                    figures["silent_postgres"] = await stop_during(host, fall_silent)
    return {f"sigterm_{name}_s": seconds for name, seconds in figures.items()}
