"""What the bot has to notice for itself: locks, removals, and a connection that has died."""

import asyncio
import time

import pytest

from bot.engine import scheduler
from bot.engine.core import subjects
from bot.engine.matches.extra_day import EXTRA_SECONDS
from bot.store.records.subjects import CLOCK, MATCH, Subject
from tests.support.inn import BRYNJA, GM, SERVER
from tests.support.wire import until

DUE_AT = "SELECT due_at FROM timers"
IS_OUT_OF_REACH = "SELECT 1 FROM boards WHERE unreachable"


async def run_out_the_clock(live):
    """Gives the seconds that are on it afterwards."""
    await live.sql("UPDATE timers SET due_at = 0, remind_at = NULL")
    await live.bot.engine.write(SERVER, subjects.wake, Subject(SERVER, MATCH, 1), CLOCK)
    return await live.stored(DUE_AT) - time.time()


@pytest.mark.parametrize("is_archived", [False, True])
async def test_a_locked_thread_gives_the_extra_day_until_it_is_unlocked(live, is_archived):
    discord, thread = live.discord, live.discord.add_private_thread(with_bot=True)
    async with live.running():
        board = await live.darts(where=thread)
        await discord.change_thread(thread, is_archived=is_archived)
        await discord.change_thread(thread, is_locked=True)
        await live.stored(IS_OUT_OF_REACH)
        assert await run_out_the_clock(live) > EXTRA_SECONDS - 600
        await discord.change_thread(thread, is_locked=False, is_archived=False)
        await live.stored("SELECT 1 FROM boards WHERE shown_version = version")
        due_at = await live.stored(DUE_AT)
        assert due_at <= time.time() + 300
        await until(lambda: str(int(due_at))[:-1] in discord.text(board), 20)
        assert "Round 1" in discord.text(board)


async def test_so_does_one_that_was_locked_while_the_bot_was_away(live):
    thread = live.discord.add_private_thread(with_bot=True)
    async with live.running():
        await live.darts(where=thread)
    live.discord.channels[thread].is_locked = True
    live.discord.requests.clear()
    async with live.running():
        await live.stored(IS_OUT_OF_REACH)
        assert not live.discord.sent("PATCH", "/channels")
        assert await run_out_the_clock(live) > EXTRA_SECONDS - 600


async def test_setup_knows_that_the_bot_was_removed_from_a_private_thread(live):
    thread = live.discord.add_private_thread(with_bot=True)
    async with live.running():
        await live.discord.remove_bot_from(thread)
        await live.discord.command(GM, "gm setup", where=thread)
        assert "I am not in this private thread" in live.discord.text(await live.said("Set-up"))


async def test_a_removal_during_an_outage_starts_the_thirty_days(live):
    stays = SERVER + 1
    live.discord.servers.append(stays)
    async with live.running():
        for count, server in enumerate((SERVER, stays), 1):
            await live.discord.command(BRYNJA, "balance", server)
            await live.said("Brynja has", count)
        live.discord.servers.remove(SERVER)
        await live.discord.invalidate_session()
        removed = "SELECT server_id FROM servers WHERE removed_at IS NOT NULL"
        await live.stored(removed)
        assert await live.sql(removed) == [(SERVER,)] and live.bot.get_guild(stays)


@pytest.mark.slow
async def test_clocks_get_back_the_time_in_which_the_gateway_was_silently_dead(live, monkeypatch):
    monkeypatch.setattr(scheduler, "SHORTEST_OUTAGE_SECONDS", 1)
    live.discord.heartbeat_seconds, patience = 0.5, 3
    async with live.running() as bot:
        await live.darts()
        bot._connection.heartbeat_timeout = patience
        await live.discord.ask_to_reconnect()
        await until(lambda: live.discord.resumes == 1)
        await asyncio.sleep(1)
        due_at = await live.stored(DUE_AT)
        live.discord.go_silent()
        later = await live.stored(f"{DUE_AT} WHERE due_at > {due_at + 0.1}")
        assert later >= due_at + patience


async def test_a_quiet_connection_that_is_dropped_was_not_dead(live, monkeypatch):
    async with live.running() as bot:
        pauses = []
        monkeypatch.setattr(bot.scheduler, "pause", lambda _, seconds: pauses.append(seconds))
        await live.discord.drop_gateway()
        assert await until(lambda: pauses, 20) == [0]
