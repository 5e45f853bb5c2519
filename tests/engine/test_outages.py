"""The engine and its clocks, on a PostgreSQL that fails."""

import asyncio

import pytest

from bot.engine.scheduler import Scheduler, Shard
from bot.errors import InDoubt, StorageError
from bot.store.database import access, writer
from bot.store.records.subjects import Subject
from tests.support.databases import needs_postgres, read_only
from tests.support.inn import BRYNJA, SERVER, Inn
from tests.support.proxy import Proxy
from tests.support.time import SteppedTime

pytestmark = needs_postgres


@pytest.fixture
async def proxy(address):
    async with Proxy(address) as proxy:
        yield proxy


@pytest.fixture
async def inn(proxy):
    async with Inn(proxy.address) as inn:
        inn.time = SteppedTime(inn)
        inn.scheduler = Scheduler(inn.engine, inn.time.background)
        yield inn
        proxy.recover()
        await inn.time.background.close()
        await inn.check_books()


async def test_a_lobbys_clock_outlives_a_database_that_is_read_only(inn, address, caplog):
    lobby = await inn.open(BRYNJA, "darts", 10)
    with read_only(address):
        with pytest.raises(StorageError, match="read-only"):
            await inn.scheduler.note_alive() or await inn.give(BRYNJA, 1)
        await inn.time.advance(lobby.deadline - inn.now + 14)
    assert "A timer cannot use the database" in caplog.text and "broken" not in caplog.text
    assert await inn.mina(BRYNJA) == 90
    await inn.time.advance(100)
    assert await inn.mina(BRYNJA) == 100


@pytest.mark.parametrize("lands", [True, False])
async def test_a_match_has_a_board_and_a_timer_if_its_commit_landed_unheard(inn, proxy, lands):
    announced = []
    inn.engine.listeners.append(lambda changes: announced.extend(changes.boards))
    proxy.drop_at_commit(b"INSERT INTO matches", lands=lands)
    with pytest.raises(InDoubt):
        await inn.open(BRYNJA, "darts", 10)
    await inn.time.advance(1)
    assert announced == [Subject(SERVER, "match", 1)] * lands
    assert await inn.mina(BRYNJA) == (90 if lands else 100)
    await inn.time.advance(900)
    assert await inn.mina(BRYNJA) == 100


@pytest.mark.parametrize("lands", [True, False])
async def test_a_start_whose_commit_is_in_doubt_times_nobody_out(inn, proxy, lands):
    await inn.scheduler.resume(Shard())
    match = await inn.duel()
    await inn.time.background.close()
    inn.engine.listeners.clear()
    inn.now += 5000
    inn.time = SteppedTime(inn)
    proxy.drop_at_commit(b"UPDATE boards SET version", lands=lands)
    inn.time.background.spawn(Scheduler(inn.engine, inn.time.background).resume(Shard()))
    await inn.time.advance(20)
    assert (await inn.view_match(match)).timed_out == ()
    await inn.time.advance(300)
    assert (await inn.view_match(match)).timed_out == (0, 1)


async def test_every_caller_is_answered_by_silence_and_no_write_lands_later(
    inn, proxy, monkeypatch
):
    await inn.give(BRYNJA, 1)
    with monkeypatch.context() as patch:
        patch.setattr(writer, "WAIT_SECONDS", 0.2)
        patch.setattr(access, "READ_SECONDS", 0.2)
        proxy.fall_silent()
        first = asyncio.create_task(inn.give(BRYNJA, 10))
        await proxy.has_swallowed.wait()
        errors = await asyncio.gather(
            first, inn.give(BRYNJA, 20), inn.mina(BRYNJA), return_exceptions=True
        )
    assert [(type(error), str(error)) for error in errors] == [
        (StorageError, "no answer in 0.2 s")
    ] * 3
    proxy.recover()
    assert (await inn.give(BRYNJA, 1)).balance == 10200


async def test_a_connection_that_falls_silent_mid_transaction_is_given_up(inn, proxy, monkeypatch):
    monkeypatch.setattr("bot.store.database.postgres.SILENCE_SECONDS", 2)

    def fall_silent_first(scope):
        proxy.fall_silent()
        scope.connection.exec_driver_sql("SELECT 1")

    with pytest.raises(StorageError, match="no answer in 2 s") as raised:
        await inn.engine.database.write(SERVER, fall_silent_first)
    assert not isinstance(raised.value, InDoubt)
    proxy.recover()
    assert (await inn.give(BRYNJA, 1)).balance == 10100
