import asyncio

import pytest

from bot.engine.core import pings
from tests.support.inn import CHANNEL, guest
from tests.support.wire import answer, until

HALF_A_TURN = 150


def standing(wired):
    return [each["content"] for each in wired.discord.messages.values() if each["content"]]


async def remind(wired, matches):
    wired.inn.now += HALF_A_TURN
    await wired.wake(*matches)


async def throw(wired, number, match):
    await wired.inn.move(guest(number), match, "throw")
    await wired.settle()


async def test_pings_that_are_due_together_share_messages_and_call_everybody_once(wired):
    matches = await wired.shown_darts(30)
    await remind(wired, matches)
    await wired.settle()
    sent = wired.discord.requests
    assert len(sent) <= 4 and {each.status for each in sent} == {200}
    called = [int(user) for each in sent for user in each.body["allowed_mentions"]["users"]]
    assert sorted(called) == [guest(number).id for number in range(30)]
    lines = "\n".join(standing(wired)).splitlines()
    for number, (line, match) in enumerate(zip(lines, matches, strict=True)):
        assert line.startswith(f"<@{guest(number).id}> It is your move in {match.title}.")
        assert line.endswith(wired.board_of(match))


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_shared_ping_loses_each_line_that_is_stale_and_goes_with_the_last(wired, restarts):
    matches = await wired.shown_darts(3)
    wired.discord.limits.are_on = False
    await remind(wired, matches)
    await wired.settle()
    (shared,) = [each for each in standing(wired) if "\n" in each]
    if restarts:
        wired.start()
    await throw(wired, 0, matches[0])
    await throw(wired, 1, matches[1])
    (left,) = standing(wired)
    assert "Darts #2" in shared and "\n" not in left
    assert left.startswith(f"<@{guest(2).id}> Awaited in Darts #3.")
    await throw(wired, 2, matches[2])
    assert standing(wired) == []
    assert await wired.inn.sql("SELECT ping_id FROM boards") == [(None,)] * 3


async def test_a_ping_is_dropped_if_it_is_stale_or_late_by_the_time_there_is_room(wired):
    moved, late = await wired.shown_darts(2)
    wired.inn.now += 10
    (timely,) = await wired.shown_darts(1)
    wired.discord.limits.are_on = False
    has_room = asyncio.Event()
    wired.channels.room_in = lambda _: has_room.wait()
    await remind(wired, [moved, late, timely])
    await wired.inn.move(guest(0), moved, "throw")
    wired.inn.now = late.deadline - 0.5
    has_room.set()
    await wired.settle()
    (posted,) = wired.discord.sent("POST", f"/{CHANNEL}/")
    assert timely.title in posted.body["content"] and "\n" not in posted.body["content"]


async def test_a_ping_is_not_tried_again_after_a_429_that_outlasts_its_time(wired):
    (match,) = await wired.shown_darts(1)
    limited = answer({"retry_after": 3, "global": False}, 429, Via="1.1 google")
    wired.discord.faults["/messages"] = [limited]
    wired.inn.now = match.deadline - pings.TRAVEL_SECONDS - 2.9
    await wired.wake(match)
    await until(lambda: wired.discord.requests)
    wired.inn.now += 3
    await wired.settle()
    assert [each.status for each in wired.discord.requests] == [429]
