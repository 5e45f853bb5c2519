import asyncio

import pytest

from bot.engine.core import subjects, timers
from bot.engine.kinds import KINDS
from bot.engine.scheduler import Scheduler, Shard
from bot.errors import InDoubt, StorageError
from bot.store.database.writer import Writer, _Failure
from bot.store.records.subjects import Subject, Timer
from tests.support.inn import BRYNJA, SERVER, THRAIN, TOM
from tests.support.refusals import refused
from tests.support.tables import Standing
from tests.support.time import SteppedTime


@pytest.fixture
async def time(inn):
    time = SteppedTime(inn)
    time.scheduler = Scheduler(inn.engine, time.background)
    yield time
    await time.background.close()


@pytest.mark.parametrize("damage", ["state = '{oops'", "state = '{}'", "terms = ''", "format = 99"])
async def test_a_damaged_match_is_refunded_and_stops_no_other(inn, time, damage, caplog):
    inn.dice.load(10, 9, 10, 8, 10, 9, 10, 8)
    broken, _ = [await inn.open(user, "blackjack", 10) for user in (BRYNJA, THRAIN)]
    await inn.sql(f"UPDATE matches SET {damage} WHERE number = 1")
    with refused("match_damaged"):
        await inn.move(BRYNJA, broken, "hit")
    await time.advance(300)
    assert await inn.mina(BRYNJA, THRAIN) == [100, 105]
    assert "Refunding broken match 1" in caplog.text


async def test_an_outage_gives_the_time_back_to_its_own_shard_only(inn, time):
    match = await inn.duel()
    own = Shard((SERVER >> 22) % 8, 8)

    async def remaining_after(seconds, shard):
        time.scheduler.pause(shard)
        await time.advance(seconds)
        await time.scheduler.resume(shard)
        return (await inn.view_match(match)).deadline - inn.now

    assert await remaining_after(100, Shard((own.number + 1) % 8, 8)) == 200
    await time.scheduler.resume(own)
    await time.advance(100)
    assert await remaining_after(1000, own) == 200
    assert await remaining_after(2, own) == 198
    await time.advance(190)
    assert await remaining_after(30, own) == 60
    await time.advance(60)
    assert (await inn.view_match(match)).timed_out == (0, 1)


async def test_a_disconnect_during_a_resume_keeps_the_clocks_stopped(inn, time):
    match = await inn.duel()
    resuming = asyncio.create_task(time.scheduler.resume(Shard()))
    await asyncio.sleep(0)
    time.scheduler.pause(Shard())
    await resuming
    await time.advance(1000)
    assert (await inn.view_match(match)).timed_out == ()


async def test_a_commit_arms_its_timer_though_its_caller_was_cancelled(inn, time):
    caller = asyncio.create_task(inn.open(BRYNJA, "darts", 10))
    await asyncio.sleep(0)
    caller.cancel()
    await inn.sql("SELECT 1")
    assert await inn.mina(BRYNJA) == 90
    await time.advance(900)
    assert await inn.mina(BRYNJA) == 100


async def test_a_commit_whose_answer_is_lost_still_gets_its_board_and_timer(inn, time, monkeypatch):
    commit, announced = Writer._commit, []
    inn.engine.listeners.append(lambda changes: announced.extend(changes.boards))

    def commit_then_drop(*arguments):
        return [_Failure(InDoubt("the connection dropped")) for _ in commit(*arguments)]

    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(Writer, "_commit", commit_then_drop)
        await inn.open(BRYNJA, "darts", 10)
    await time.advance(1)
    assert announced == [Subject(SERVER, "match", 1)]
    await time.advance(900)
    assert await inn.mina(BRYNJA) == 100


async def test_any_subject_can_have_a_timer_which_survives_a_restart(inn, time, monkeypatch):
    candle, burnt = Subject(SERVER, "candle", 1), []

    def burn_out(transaction, number):
        burnt.append(transaction.now)

    monkeypatch.setitem(KINDS, "candle", subjects.Kind({"burn out": burn_out}, None))
    at = inn.now + 60
    inn.engine.listeners.clear()
    await inn.engine.write(SERVER, timers.set_timers, Timer(*candle, "burn out", at))
    await time.advance(30)
    await Scheduler(inn.engine, time.background).resume(Shard())
    await time.advance(30)
    assert burnt == [at]


async def test_a_subject_with_no_board_has_a_timer_for_each_purpose(inn, time, monkeypatch):
    inn_sign, began, done = Subject(SERVER, "sign", 1), inn.now, []

    def noting(what):
        return lambda transaction, _: done.append((what, transaction.now - began))

    purposes = {each: noting(each) for each in ("open", "close", "repaint")}
    monkeypatch.setitem(KINDS, "sign", subjects.Kind(purposes, None))
    due = [Timer(*inn_sign, each, began + 60 * at) for at, each in enumerate(purposes, 1)]
    await inn.engine.write(SERVER, timers.set_timers, *due)
    await inn.engine.write(SERVER, timers.clear_timer, inn_sign, "repaint")
    await time.advance(90)
    await time.jump(3600)
    await time.advance(900)
    assert done == [("open", 60), ("close", 3720)] and await inn.sql("SELECT * FROM timers") == []


@pytest.mark.parametrize("seconds", [150, 86_400, -150, -3600])
@pytest.mark.parametrize("played", [0, 200])
async def test_a_wall_clock_that_jumps_takes_no_time_nor_adds_much(inn, time, played, seconds):
    reminders = []
    inn.engine.listeners.append(lambda changes: reminders.extend(changes.messages))
    match = await inn.duel()
    await time.advance(played)
    await time.jump(seconds)
    await time.advance(299 - played)
    assert (await inn.view_match(match)).timed_out == () and len(reminders) == 1
    await time.advance(62)
    assert (await inn.view_match(match)).timed_out == (0, 1)


async def test_a_clock_that_is_set_back_during_a_reconnection_freezes_no_turn(inn, time):
    await time.scheduler.resume(Shard())
    match = await inn.duel()
    time.scheduler.pause(Shard())
    await time.jump(-3600)
    await time.scheduler.resume(Shard())
    await time.advance(300)
    assert (await inn.view_match(match)).timed_out == (0, 1)


async def test_a_clock_that_is_set_back_freezes_no_table(inn, time):
    await inn.set(dealer_pace_seconds=2)
    table = await Standing(inn).open()
    inn.dice.load(3, 4, 3, 4)
    for begun in (1, 2):
        await table.bet(TOM)
        await time.jump(-3600)
        await time.advance(40)
        assert (await table.shown()).table.rounds_begun == begun
        await time.jump(-3600)


async def test_a_start_gives_a_timer_to_an_open_match_that_has_none(inn, time, caplog):
    playing, _ = await inn.duel(), await inn.open(TOM, "darts", 10)
    await inn.sql("DELETE FROM timers")
    with pytest.raises(AssertionError, match="#2 is open, but has no timer"):
        await inn.check_books()
    await time.scheduler.resume(Shard())
    await time.advance(300)
    assert (await inn.view_match(playing)).timed_out == (0, 1) and await inn.mina(TOM) == 100
    assert "Giving a timer to match 2" in caplog.text
