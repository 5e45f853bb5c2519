"""What Discord refuses by its own rules, with no fault injected."""

import pytest

from bot.engine.core import subjects
from bot.ui.client import reply_to
from bot.ui.delivery import courier, rush
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN
from tests.support.wire import refusal, until
from tests.support.wire.world import PRIVATE


async def test_where_uploads_are_limited_a_board_drops_its_picture_and_stops_trying(live):
    discord = live.discord
    async with live.running():
        board = await live.darts()
        assert discord.messages[board]["attachments"]
        discord.limited.add(SERVER)
        for number in (2, 3):
            await live.press(BRYNJA, board, "Throw")
            assert await live.said(f"Round {number}") == board
    assert not discord.messages[board]["attachments"]
    assert [each.status for each in discord.requests].count(403) == 1


async def test_there_a_card_drops_its_picture_too_and_a_file_is_refused_with_the_cause(live):
    live.discord.limited.add(SERVER)
    async with live.running():
        await live.discord.command(BRYNJA, "craps", stake=5)
        await live.stored("SELECT 1 FROM matches WHERE status = 'finished'")
        asked = await live.discord.command(GM, "gm books")
        await until(lambda: "books" in live.discord.text(asked.answer_id), 20)
        await live.discord.command(GM, "gm export")
        await live.said("Discord has limited uploads in this server")


async def test_a_board_is_posted_though_an_earlier_post_with_its_nonce_was_deleted(wired):
    (match,) = await wired.shown_darts(1)
    (first,) = wired.discord.messages
    wired.discord.limits.are_on = False
    for _ in range(2):
        wired.discord.messages.clear()
        # As a crash leaves it, when the new post was never recorded.
        await wired.inn.sql(f"UPDATE boards SET message_id = {first}, shown_version = 0")
        await wired.inn.engine.write(SERVER, subjects.announce, match.subject)
        await wired.settle()
        assert wired.board_of(match)
    assert [each.status for each in wired.discord.sent("POST", "/messages")] == [200, 404, 200]


async def test_a_board_in_an_archived_thread_is_posted_anew(wired):
    thread = wired.discord.add_private_thread(with_bot=True)
    match = await wired.darts(0, channel=thread)
    await wired.settle()
    wired.discord.channels[thread].is_archived = True
    wired.discord.limits.are_on = False
    await wired.inn.engine.write(SERVER, subjects.redraw, match.subject)
    await wired.settle()
    assert [each.status for each in wired.discord.requests[-2:]] == [400, 200]
    assert not wired.discord.channels[thread].is_archived


async def test_a_summary_outlasts_a_503_and_then_automod(live, monkeypatch):
    monkeypatch.setattr(courier, "RETRY_SECONDS", (0,))
    discord = live.discord
    async with live.running():
        await discord.command(GM, "table deal", game="craps")
        await live.said("Craps")
        discord.faults["/channels"] = [refusal(503, 0, "Service Unavailable")]
        discord.blocked_words.append(GM.name)
        await discord.command(GM, "table leave", game="craps")
        await live.said("shift at the Craps table")
    assert [each.status for each in discord.sent("POST", "/channels")] == [503, 400, 200]


async def test_a_line_outlasts_a_503_and_then_automod_and_still_pings(live, monkeypatch):
    monkeypatch.setattr(courier, "RETRY_SECONDS", (0,))
    discord = live.discord
    async with live.running():
        await discord.command(BRYNJA, "darts", stake=5, seats=2, pace="posts")
        discord.faults["/channels"] = [refusal(503, 0, "Service Unavailable")]
        lobby = await live.said("Darts #1")
        discord.blocked_words.append("brynja")
        await live.press(THRAIN, lobby, "Join")
        await live.said("Over to Player 1")
    posts = discord.sent("POST", "/channels")
    assert [each.status for each in posts[:3]] == [503, 400, 200]
    assert posts[2].body["allowed_mentions"]["users"] == [BRYNJA.id]


@pytest.mark.parametrize(("blocked", "words"), [([], "5–10"), (["5–10"], "blocked my answer")])
async def test_a_refusal_after_thinking_in_public_is_private(live, monkeypatch, blocked, words):
    monkeypatch.setattr(rush, "MOST_UNACKNOWLEDGED", 0)
    discord = live.discord
    discord.blocked_words += blocked
    async with live.running():
        await discord.command(BRYNJA, "craps", stake=1)
        await until(lambda: discord.sent("DELETE", "@original"), 20)
    (answer,) = discord.messages.values()
    assert answer["flags"] & PRIVATE and words in discord.text(answer["id"])


async def test_a_public_answer_can_follow_a_private_word_on_progress(live):
    async def answer_slowly(interaction, _error):
        await reply_to(interaction).progress("Reading")
        await reply_to(interaction).public("Done")

    async with live.running() as bot:
        bot.explain = answer_slowly
        await live.discord.command(BRYNJA, "unknown")
        await until(lambda: live.discord.sent("DELETE", "@original"), 20)
    (answer,) = live.discord.messages.values()
    assert not answer["flags"] & PRIVATE
