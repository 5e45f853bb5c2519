"""Races between commits and boards, with a sender that a test can stall."""

import asyncio
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from bot.concurrency.background import Background
from bot.engine.core import boards, subjects
from bot.engine.core.changes import Board
from bot.engine.matches import lobby
from bot.engine.matches.create import MatchRequest, open_match
from bot.store.records.subjects import BoardRow
from bot.ui.delivery.publisher import CATCH_UP_BOARDS, Publisher
from tests.support.inn import BRYNJA, CHANNEL, SERVER, THRAIN, TOM, guest
from tests.support.wire import until


class Sender:
    def __init__(self):
        self.stalled, self.release, self.sent = None, asyncio.Event(), []

    def has_token(self, *_):
        return False

    async def deliver(self, board, message_id, _reply):
        self.sent.append((board.shown.title, message_id))
        if board.shown.title == self.stalled:
            await self.release.wait()
        return 77


@pytest.fixture
async def sender(inn):
    sender, background = Sender(), Background()
    channels = AsyncMock(turn=lambda *_: nullcontext())
    sender.publisher = Publisher(inn.engine, background, sender, channels)
    yield sender
    await background.close()


async def test_one_stalled_board_holds_up_no_other(inn, sender):
    sender.stalled = "Darts #1"
    stalled = await inn.open(BRYNJA, "darts", 1)
    for _ in range(20):
        await inn.engine.write(SERVER, subjects.announce, stalled.subject)
    await inn.open(TOM, "darts", 1)
    await until(lambda: len(sender.sent) == 2, 10)
    assert sender.sent == [("Darts #1", None), ("Darts #2", None)]


async def test_a_change_that_commits_during_the_first_posting_edits_that_board(inn, sender):
    sender.stalled = "Darts #1"
    posting = asyncio.create_task(sender.publisher.post(Mock(), inn.open(BRYNJA, "darts", 1)))
    await until(lambda: sender.sent, 10)
    await inn.act(THRAIN, lobby.join, 1)
    sender.release.set()
    await posting
    await until(lambda: len(sender.sent) == 2, 10)
    assert sender.sent == [("Darts #1", None), ("Darts #1", 77)]


async def test_a_board_is_posted_though_its_caller_was_cancelled(inn, sender):
    caller = asyncio.create_task(sender.publisher.post(Mock(), inn.open(BRYNJA, "darts", 1)))
    await asyncio.sleep(0)
    caller.cancel()
    assert await until(lambda: sender.sent, 10) == [("Darts #1", None)]


async def test_any_subject_can_have_a_board(inn, sender):
    notice = SimpleNamespace(title="A notice", prompt=0, is_open=True, deadline=None, awaited=())
    board = Board(BoardRow(SERVER, "notice", 1, CHANNEL), notice)
    await inn.engine.write(SERVER, boards.redraw, board)
    await until(lambda: sender.sent, 10)
    await asyncio.sleep(0)
    assert await inn.sql("SELECT kind, message_id, shown_version FROM boards") == [
        ("notice", 77, 1)
    ]


async def test_the_log_names_a_failure_that_has_no_words_of_its_own(inn, sender, caplog):
    sender.deliver = AsyncMock(side_effect=TimeoutError)
    await sender.publisher.post(Mock(), inn.open(BRYNJA, "darts", 1))
    assert caplog.messages[0].endswith(" yet: TimeoutError")


async def test_a_start_catches_up_each_servers_first_board_before_anys_second(inn, sender):
    behind = [(await inn.open(guest(number), "darts", 1)).subject for number in range(12)]
    other = await inn.engine.act(inn.actor(TOM, SERVER + 1), open_match, MatchRequest("darts", 1))
    announced = []
    inn.engine.listeners[:] = [lambda changes: announced.extend(changes.boards)]
    catching_up = asyncio.create_task(sender.publisher.catch_up([*behind, other.subject]))
    await until(lambda: len(announced) >= CATCH_UP_BOARDS, 10)
    catching_up.cancel()
    assert other.subject in announced[:CATCH_UP_BOARDS]
