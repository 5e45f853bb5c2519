import asyncio
import threading

import pytest
from sqlalchemy import text

from bot.engine.economy import payments
from bot.errors import Busy, InDoubt, Repeated, StorageError
from bot.store.database import writer
from tests.support.databases import needs_postgres
from tests.support.inn import BRYNJA, SERVER, THRAIN, TOM, Inn


async def hold_up(inn, server=SERVER):
    """Occupy the writer until the function that this gives is awaited."""
    started, go = threading.Event(), threading.Event()
    task = asyncio.create_task(
        inn.engine.database.write(server, lambda _: started.set() or go.wait(30))
    )
    await asyncio.to_thread(started.wait)

    async def release():
        go.set()
        assert await task

    return release


async def test_a_job_that_fails_takes_nothing_from_those_that_share_its_commit(inn):
    def pay_then_crash(transaction, actor):
        payments.pay(transaction, actor, TOM, 5000)
        raise ZeroDivisionError

    jobs = [
        inn.act(BRYNJA, payments.pay, TOM, 100),
        inn.act(BRYNJA, pay_then_crash),
        inn.act(THRAIN, payments.pay, TOM, 200),
    ]
    results = await asyncio.gather(*jobs, return_exceptions=True)
    assert isinstance(results[1], ZeroDivisionError)
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [99, 98, 103]


async def test_nobody_is_answered_before_the_commit(inn):
    await inn.give(BRYNJA, 1)
    started, go = threading.Event(), threading.Event()
    first = asyncio.create_task(inn.give(BRYNJA, 5))
    last = asyncio.create_task(
        inn.engine.database.write(SERVER, lambda _: started.set() or go.wait(30))
    )
    await asyncio.to_thread(started.wait)
    assert (await inn.mina(BRYNJA), first.done()) == (101, False)
    go.set()
    await asyncio.gather(first, last)
    assert await inn.mina(BRYNJA) == 106


async def test_a_cancelled_callers_write_lands_once_and_its_key_says_so(inn):
    release, actor = await hold_up(inn), inn.actor(BRYNJA)
    caller = asyncio.create_task(inn.engine.act(actor, payments.pay, TOM, 100))
    await asyncio.sleep(0)
    caller.cancel()
    await release()
    with pytest.raises(Repeated):
        await inn.engine.act(actor, payments.pay, TOM, 100)
    assert await inn.mina(BRYNJA) == 99


async def test_a_queue_past_its_bound_refuses_politely(inn, monkeypatch):
    monkeypatch.setattr(writer, "LONGEST_QUEUE", 3)
    release = await hold_up(inn)
    grants = asyncio.gather(*(inn.give(BRYNJA, 1) for _ in range(5)), return_exceptions=True)
    await asyncio.sleep(0)
    await release()
    assert [isinstance(result, Busy) for result in await grants] == [False] * 3 + [True] * 2
    assert await inn.mina(BRYNJA) == 103


async def test_readers_cannot_write(inn):
    for read in (inn.engine.database.read, inn.engine.database.scan):
        with pytest.raises(StorageError, match="read-?only"):
            await read(SERVER, lambda scope: scope.connection.execute(text("DELETE FROM memos")))


@needs_postgres
async def test_on_postgres_one_servers_write_does_not_wait_for_anothers(inn):
    release = await hold_up(inn, SERVER + 1)
    assert (await inn.give(BRYNJA, 1)).balance == 10100
    await release()


async def test_a_stuck_write_is_in_doubt_and_those_behind_it_are_withdrawn(inn, monkeypatch):
    started, go = threading.Event(), threading.Event()
    await inn.give(BRYNJA, 1)
    with monkeypatch.context() as patch:
        patch.setattr(writer, "WAIT_SECONDS", 1)
        patch.setattr(writer, "RUN_SECONDS", 1)
        stuck = asyncio.create_task(
            inn.engine.database.write(SERVER, lambda _: started.set() or go.wait(30))
        )
        await asyncio.to_thread(started.wait)
        errors = await asyncio.gather(stuck, inn.give(BRYNJA, 5), return_exceptions=True)
    go.set()
    assert [type(error) for error in errors] == [InDoubt, StorageError]
    assert (await inn.give(BRYNJA, 1)).balance == 10200


async def test_a_commit_is_flushed_through_the_drives_cache(tmp_path):
    async with Inn(str(tmp_path / "alehouse.db")) as inn:
        assert await inn.sql("PRAGMA fullfsync") == [(1,)]
        assert await inn.sql("PRAGMA synchronous") == [(2,)]
