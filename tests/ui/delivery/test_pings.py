import asyncio

import pytest

from bot.engine.core import pings, subjects
from bot.ui.delivery import courier
from tests.support.inn import CHANNEL, SERVER, guest
from tests.support.wire import answer, refusal, until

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


@pytest.mark.parametrize("blocked", [[], ["Darts #2. Time"]])
async def test_a_ping_links_to_its_board_after_that_has_moved(wired, blocked):
    moved, other = await wired.shown_darts(2)
    wired.discord.limits.are_on = False
    await remind(wired, [moved, other])
    await wired.settle()
    old = wired.board_of(moved)
    wired.discord.blocked_words += blocked
    await wired.inn.engine.write(SERVER, subjects.bring_down, moved.subject)
    await wired.settle()
    links = [line.rpartition("/")[2] for line in "\n".join(standing(wired)).splitlines()]
    assert links == [wired.board_of(moved), wired.board_of(other)] and old not in links


async def test_so_does_one_that_was_on_its_way_as_the_board_moved(wired):
    (match,) = await wired.shown_darts(1)
    wired.discord.limits.are_on = False
    old, send = wired.board_of(match), wired.channels.send

    async def send_after_a_move(*arguments):
        await wired.inn.engine.write(SERVER, subjects.bring_down, match.subject)
        await until(lambda: old not in wired.discord.messages)
        return await send(*arguments)

    wired.channels.send = send_after_a_move
    await remind(wired, [match])
    await wired.settle()
    (ping,) = standing(wired)
    assert ping.endswith(wired.board_of(match))


async def test_a_ping_outlasts_a_503_and_then_automod(wired, monkeypatch):
    monkeypatch.setattr(courier, "RETRY_SECONDS", (0,))
    (match,) = await wired.shown_darts(1)
    wired.discord.faults["/messages"] = [refusal(503, 0, "Service Unavailable")]
    wired.discord.blocked_words.append("darts")
    await remind(wired, [match])
    await wired.settle()
    assert [each.status for each in wired.discord.requests] == [503, 400, 200]
    assert wired.discord.requests[-1].body["allowed_mentions"]["users"] == [guest(0).id]
    assert standing(wired)[0].endswith(wired.board_of(match))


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
