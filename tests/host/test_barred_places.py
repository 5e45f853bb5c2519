"""The real process where Discord lets it answer and no more, and when an answer comes too late."""

import asyncio

import pytest

from tests.support.inn import BRYNJA, CHANNEL, GM, SERVER, THRAIN, Inn
from tests.support.wire import Host, refusal, until
from tests.support.wire.stand_in import Role
from tests.support.wire.world import PRIVATE

pytestmark = pytest.mark.slow

NO_BOT = SERVER + 1
NOTICE = "Until then, pings and boards can stop"


@pytest.fixture(autouse=True)
def keeper(discord):
    discord.gms.append(GM)


def saying(discord, words):
    return [each for each in discord.messages if words in discord.text(each)]


async def said(discord, words, count=1):
    await until(lambda: len(saying(discord, words)) >= count)
    return saying(discord, words)[count - 1]


def is_private(discord, message_id):
    return bool(discord.messages[message_id]["flags"] & PRIVATE)


async def darts(discord, number=1, **options):
    await discord.command(BRYNJA, "darts", stake=10, **options)
    board = await said(discord, f"Darts #{number}")
    await discord.click(BRYNJA, board, discord.buttons(board)["Play the dealer"])
    await until(lambda: "Throw" in discord.buttons(board))
    return board


async def stop(bot):
    """It finishes what is in hand first, so whatever it would say has been said."""
    bot.terminate()
    assert await bot.wait() == 0 and "ERROR" not in bot.log()


async def test_a_server_with_no_bot_user_is_told_once_and_knows_its_roles(host, discord):
    discord.roles[BRYNJA.id], discord.roles[THRAIN.id] = [77], [88]
    async with host.running() as bot:
        await discord.command(GM, "gm setup", NO_BOT, role=Role(77), staff_role=Role(88))
        assert "without my bot user" in discord.text(await said(discord, "### Set-up"))
        notice = await said(discord, NOTICE)
        assert is_private(discord, notice) and f"guild_id={NO_BOT}" in discord.text(notice)
        await discord.command(BRYNJA, "gm grant", NO_BOT, amount=5.0, member=THRAIN)
        await said(discord, "who now has 105 mina")
        await discord.command(THRAIN, "table deal", NO_BOT, game="craps")
        table = await said(discord, "Craps")
        assert "Thráin" in discord.text(table) and not is_private(discord, table)
        log = discord.channels[discord.add_channel(NO_BOT)]
        thread = discord.channels[discord.add_private_thread(NO_BOT)]
        await discord.command(BRYNJA, "gm setup", NO_BOT, log_channel=log)
        await discord.command(BRYNJA, "gm grant", NO_BOT, amount=5.0, role=Role(88))
        await discord.command(BRYNJA, "gm table open", NO_BOT, game="darts", channel=thread)
        await discord.command(BRYNJA, "gm setup", NO_BOT, log_channel=thread)
        await said(discord, "That needs my bot user", count=4)
        await stop(bot)
    async with host.running() as bot:
        await discord.command(BRYNJA, "gm set", NO_BOT, setting="tables_only", value="true")
        await said(discord, "Changed")
        await discord.command(BRYNJA, "gm table open", NO_BOT, game="darts", threads=True)
        await said(discord, "Darts")
        await darts(discord, where=thread.id)  # so the thread's parent is known
        await stop(bot)
    assert saying(discord, NOTICE) == [notice]


async def test_a_server_with_no_bot_user_is_kept_until_it_removes_the_commands(host, discord):
    address, left = host.database, NO_BOT + 1
    async with host.running() as bot:
        for server in (NO_BOT, left):
            await discord.command(BRYNJA, "balance", server)
        await said(discord, NOTICE, count=2)
        await stop(bot)
    async with Inn(address) as inn:
        await inn.sql("UPDATE servers SET removed_at = 1")
    discord.removed.add(left)
    async with host.running() as bot:
        await until(lambda: f"Purged server {left}" in bot.log())
        await stop(bot)
    async with Inn(address) as inn:
        assert await inn.sql("SELECT server_id, removed_at FROM servers") == [(NO_BOT, None)]
        assert str(left) not in await inn.everything()


async def test_a_private_thread_is_told_once_and_its_tokens_carry_pings_and_lines(host, discord):
    thread = discord.add_private_thread()
    async with host.running() as bot:
        await discord.command(GM, "gm table open", game="darts", channel=discord.channels[thread])
        await said(discord, "which is private")
        await discord.command(BRYNJA, "splendarr", where=thread, stake=5, opponent=THRAIN)
        ping, notice = await said(discord, "You are challenged"), await said(discord, NOTICE)
        assert not is_private(discord, ping) and is_private(discord, notice)
        assert "Mention <@" in discord.text(notice)
        (sent,) = [each for each in discord.sent("POST", "/webhooks") if each.body.get("content")]
        assert sent.body["allowed_mentions"]["users"] == [THRAIN.id]
        (lobby,) = [each for each in discord.messages if "Decline" in discord.buttons(each)]
        await discord.click(THRAIN, lobby, discord.buttons(lobby)["Decline"])
        await until(lambda: ping not in discord.messages)
        board = await darts(discord, 2, where=thread, pace="posts")
        await discord.click(BRYNJA, board, discord.buttons(board)["Throw"])
        await until(lambda: "Round 2" in discord.text(board))
        lines = [each for each in discord.messages.values() if "throws" in each["content"]]
        assert lines and all(each["channel_id"] == str(thread) for each in lines)
        await discord.mention_bot(thread)
        await discord.command(GM, "gm setup", where=thread)
        await said(discord, "I have every permission")
        await stop(bot)
    assert saying(discord, NOTICE) == [notice]
    discord.channels[thread].is_hidden = True
    async with host.running():
        await discord.command(BRYNJA, "darts", where=thread, stake=1)
        await said(discord, NOTICE, count=2)


async def test_a_turn_that_nobody_could_be_called_to_is_not_played_for_them(
    tmp_path, discord, address
):
    hidden = discord.add_channel(hidden=True)
    host = Host(tmp_path, discord, address, rules="dealer_pace_seconds = 0\nturn_seconds = 12")
    async with host.running() as bot:
        board = await darts(discord, where=hidden)
        discord.token_seconds = 0
        await until(lambda: "Gave up showing" in bot.log())
        await asyncio.sleep(7)  # past its deadline
        discord.token_seconds = 900
        await discord.command(THRAIN, "balance", where=hidden)
        anew = await said(discord, "Darts #1", count=2)
        assert anew != board and not is_private(discord, anew) and "Round 1" in discord.text(anew)


async def test_a_replay_does_nothing_and_a_lost_answer_is_made_up_for(host, discord):
    log, hidden = discord.add_channel(), discord.add_channel(hidden=True)
    async with host.running() as bot:
        board = await darts(discord)
        await discord.click(BRYNJA, board, discord.buttons(board)["Throw"], age=8)
        await discord.command(GM, "gm grant", age=8, amount=500.0, member=THRAIN)
        await until(lambda: bot.log().count("Ignored an interaction") == 2)
        discord.faults["/callback"] = [refusal(404, 10062, "Unknown interaction")]
        await discord.command(GM, "gm grant", amount=5.0, member=THRAIN)
        word = await said(discord, "that went through, so do not repeat it. It is entry 1.")
        assert discord.messages[word]["channel_id"] == str(CHANNEL)
        await discord.command(GM, "gm setup", log_channel=discord.channels[log])
        await said(discord, "### Set-up")
        discord.faults["/callback"] = [refusal(404, 10062, "Unknown interaction")]
        await discord.command(THRAIN, "pay", where=hidden, amount=1.0, member=BRYNJA)
        word = await said(discord, f"In <#{hidden}>: <@{THRAIN.id}> My answer did not reach you")
        assert discord.messages[word]["channel_id"] == str(log)
        await discord.command(THRAIN, "balance")
        await said(discord, "Thráin has 104 mina")
        assert "Round 1" in discord.text(board)


async def test_a_board_goes_on_without_its_picture_when_discord_refuses_that(host, discord):
    discord.refuses_edits_with_files = True
    async with host.running():
        board = await darts(discord, where=discord.add_channel(hidden=True))
        await discord.click(BRYNJA, board, discord.buttons(board)["Throw"])
        await until(lambda: "Round 2" in discord.text(board))
    refused = [each for each in discord.requests if each.status == 400]
    bodies = [each.body.get("data", each.body) for each in refused]
    assert len(bodies) == 2 and all(body["attachments"][0]["filename"] for body in bodies)
    assert not discord.sent("PATCH", "/channels")
