import asyncio

import pytest

from bot.engine.scheduler import Scheduler, Shard
from tests.support.inn import BRYNJA, SERVER, THRAIN
from tests.support.refusals import refused


@pytest.mark.parametrize("damage", ["state = '{oops'", "state = '{}'", "terms = ''", "format = 99"])
async def test_a_damaged_match_is_refunded_and_stops_no_other(inn, damage, caplog):
    inn.dice.load(10, 9, 10, 8, 10, 9, 10, 8)
    broken, sound = [await inn.open(user, "blackjack", 10) for user in (BRYNJA, THRAIN)]
    await inn.sql(f"UPDATE matches SET {damage} WHERE number = 1")
    with refused("match_damaged", "#1 is damaged"):
        await inn.move(BRYNJA, broken, "hit")
    inn.now += 300
    changes = asyncio.Queue()
    clocks = Scheduler(inn.engine, changes.put_nowait)
    clocks.follow(broken)
    clocks.follow(sound)
    assert {(await changes.get()).status for _ in range(2)} == {"cancelled", "finished"}
    assert await inn.mina(BRYNJA, THRAIN) == [100, 105]
    assert "Refunding broken match 1" in caplog.text


async def test_an_outage_gives_fresh_clocks_to_its_own_shard_only(inn):
    match = await inn.duel()
    own = Shard((SERVER >> 22) % 8, 8)
    clocks = Scheduler(inn.engine, print)

    async def remaining_after(seconds, shard):
        clocks.pause(shard)
        inn.now += seconds
        await clocks.resume(shard)
        return (await inn.view_match(match)).deadline - inn.now

    assert await remaining_after(100, Shard((own.number + 1) % 8, 8)) == 200
    assert clocks.running(own) == []
    assert await remaining_after(1000, own) == 300
    assert await remaining_after(2, own) == 298
    assert await remaining_after(60, own) == 300
    assert clocks.running(own) == [match.key]
    await clocks.stop()


async def test_a_disconnect_during_a_resume_keeps_the_clocks_stopped(inn):
    await inn.duel()
    clocks = Scheduler(inn.engine, print)
    resuming = asyncio.create_task(clocks.resume(Shard()))
    await asyncio.sleep(0)
    clocks.pause(Shard())
    await resuming
    assert clocks.running(Shard()) == []
