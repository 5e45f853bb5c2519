"""Whatever waits for Discord holds up nobody else."""

import asyncio
import threading
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.engine.core import boards, subjects
from bot.ui.delivery import sender, traffic
from tests.support.inn import SERVER, guest
from tests.support.wire import until
from tests.support.wire.limits import too_many

NEIGHBOUR = SERVER + 1


def redraw(transaction, subject):
    boards.redraw(transaction, subjects.board_of(transaction, subject))


def bring_down(transaction, subject):
    redraw(transaction, subject)
    boards.bring_down(transaction, subject)


async def fill_the_channel(wired, count, change=redraw):
    """Gives matches whose boards wait for a limit that does not reset."""
    matches = await wired.shown_darts(count)
    wired.discord.limits.channel.seconds = 600
    for match in matches:
        await wired.inn.engine.write(SERVER, change, match.subject)
    await until(lambda: len(wired.discord.requests) >= 4)
    return matches


@pytest.mark.parametrize("change", [redraw, bring_down])
async def test_a_full_channel_holds_up_no_other_and_is_never_refused(wired, change):
    await fill_the_channel(wired, 20, change)
    wired.discord.servers.append(NEIGHBOUR)
    for server in (SERVER, NEIGHBOUR):
        channel = wired.discord.add_channel(server)
        await wired.darts(99, server, channel)
        await until(lambda channel=channel: wired.discord.sent("POST", f"/{channel}/"))
    assert {each.status for each in wired.discord.requests} <= {200, 204}


async def test_a_press_redraws_a_board_that_is_waiting_for_its_channel(wired):
    *_, match = await fill_the_channel(wired, 6)
    reply, move = wired.press(), wired.inn.move(guest(5), match, "throw")
    async with asyncio.timeout(60):
        await wired.publisher.update(reply, int(wired.board_of(match)), match.subject, move)
    reply.update_exactly.assert_awaited_once()
    await wired.inn.engine.write(SERVER, redraw, match.subject)
    await until(lambda: reply.update_exactly.return_value.await_count)  # and so does its token


async def test_an_edit_that_is_refused_with_429_is_made_after_the_wait(wired):
    (match,) = await wired.shown_darts(1)
    wired.discord.faults["/messages"] = [too_many(0.5, "shared", code=30046)]
    await wired.inn.engine.write(SERVER, redraw, match.subject)
    await wired.settle()
    refused, made = wired.discord.requests
    assert (made.method, made.status) == ("PATCH", 200) and made.at - refused.at >= 0.5


async def test_a_limit_on_old_messages_is_met_once_and_stops_no_press_or_ping(wired):
    first, second = await wired.shown_darts(2)
    wired.discord.faults["/messages/"] = [too_many(600, "shared", code=30046)]
    for match in (first, second):
        await wired.inn.engine.write(SERVER, redraw, match.subject)
    await until(lambda: wired.discord.requests)
    reply, move = wired.press(), wired.inn.move(guest(0), first, "throw")
    async with asyncio.timeout(60):
        await wired.publisher.update(reply, int(wired.board_of(first)), first.subject, move)
    reply.update_exactly.assert_awaited_once()
    wired.inn.now += 150
    await wired.wake(second)
    await until(lambda: wired.discord.sent("POST", "/messages"))
    assert [each.status for each in wired.discord.sent("PATCH", "/messages")] == [429]


async def test_one_servers_many_channels_leave_turns_for_another(wired):
    order = []

    async def job(server, channel):
        async with wired.channels.turn(server, channel):
            order.append(server)

    await asyncio.gather(*(job(SERVER, channel) for channel in range(30)), job(NEIGHBOUR, 99))
    assert order.index(NEIGHBOUR) < 10


async def test_one_servers_drawings_leave_room_for_anothers(wired):
    order, may_draw = [], threading.Event()

    def draw(server):
        return wired.sender._draw(server, lambda: may_draw.wait(60) and order.append(server))

    drawings = asyncio.gather(*(draw(SERVER) for _ in range(100)), draw(NEIGHBOUR))
    await asyncio.sleep(0)
    may_draw.set()
    await drawings
    assert order.index(NEIGHBOUR) <= sender.MOST_DRAWINGS_QUEUED


async def test_no_second_holds_more_requests_than_discord_allows(monkeypatch):
    now, left_at = 1000.9, []

    async def sleep(seconds):
        left_at[-1] += seconds

    monkeypatch.setattr(traffic, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(traffic, "asyncio", SimpleNamespace(sleep=sleep))
    pace = traffic.Pace(traffic.REQUESTS_PER_SECOND)
    for _ in range(200):
        left_at.append(now)
        await pace.keep()
    assert left_at[:5] == [now] * 5
    assert all(later - first > 1.1 for first, later in zip(left_at, left_at[50:], strict=False))


@pytest.fixture
async def stalled():
    """A server that answers nothing until told, and a session through `Traffic` to it."""
    server = SimpleNamespace(traffic=traffic.Traffic(), seen=[], may_answer=asyncio.Event())

    async def handle(request):
        server.seen.append(request.path)
        await server.may_answer.wait()
        return web.Response(status=204)

    connector = aiohttp.TCPConnector(limit=traffic.MOST_CONNECTIONS)
    async with (
        RawTestServer(handle) as site,
        aiohttp.ClientSession(connector=connector, trace_configs=[server.traffic.trace]) as session,
    ):

        async def send(path, count):
            await asyncio.gather(*(session.post(site.make_url(path)) for _ in range(count)))

        server.send = lambda *given: asyncio.create_task(send(*given))
        yield server
        server.may_answer.set()


async def test_redraws_leave_connections_for_acknowledgements(stalled):
    redraws = stalled.send("/webhooks/1/token", 300)
    await until(lambda: len(stalled.seen) >= traffic.MOST_FOR_MESSAGES)
    acknowledgement = stalled.send("/interactions/1/token/callback", 1)
    await until(lambda: any("/interactions" in path for path in stalled.seen))
    assert len(stalled.seen) == traffic.MOST_FOR_MESSAGES + 1
    stalled.may_answer.set()
    await asyncio.gather(redraws, acknowledgement)
