import asyncio
import threading

import pytest

from bot.engine.economy import purses
from bot.errors import StorageError
from bot.store.database import access
from bot.store.records.servers import SERVERS
from tests.support.inn import BRYNJA, SERVER, Inn

FOR_EVER = "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n FROM up) SELECT count(*) FROM up"


async def scan_for_ever(inn):
    started = threading.Event()

    def query(scope):
        started.set()
        is_sqlite = scope.connection.dialect.name == "sqlite"
        scope.connection.exec_driver_sql(FOR_EVER if is_sqlite else "SELECT pg_sleep(3600)").all()

    task = asyncio.create_task(inn.engine.database.scan(SERVER, query))
    await asyncio.to_thread(started.wait)
    return task


async def test_closing_interrupts_a_scan(address):
    async with Inn(address) as inn:
        scan = await scan_for_ever(inn)
    with pytest.raises(StorageError, match="interrupted"):
        await scan


async def test_a_scan_that_nobody_waits_for_gives_up_its_thread(inn):
    for _ in range(access.SCAN_THREADS + 1):
        (await scan_for_ever(inn)).cancel()
    assert (await inn.engine.scan(SERVER, purses.holdings, BRYNJA)).in_use.balance == 10000


async def test_one_servers_scans_leave_threads_for_another(inn):
    go = threading.Event()
    scan = inn.engine.database.scan
    crowd = asyncio.gather(*(scan(SERVER, lambda _: go.wait(30)) for _ in range(50)))
    await asyncio.sleep(0)
    await scan(SERVER + 1, lambda _: go.set())
    assert all(await crowd)


async def test_a_quick_read_that_is_given_up_spoils_no_later_one(inn):
    def given_up(scope):
        loop.call_soon_threadsafe(reading.cancel)
        SERVERS.get(scope)

    loop = asyncio.get_running_loop()
    reading = asyncio.create_task(inn.engine.database.read(SERVER, given_up))
    await asyncio.wait([reading])
    for _ in range(5):  # once round the pool
        assert await inn.mina(BRYNJA) == 100
