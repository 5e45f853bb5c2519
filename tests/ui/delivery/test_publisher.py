"""Races between clocks and boards, with a courier that a test can stall."""

import asyncio
from dataclasses import replace
from unittest.mock import AsyncMock, Mock

from bot.engine import boards
from bot.ui.delivery.publisher import MOST_IN_BACKGROUND, Publisher
from tests.support.inn import BRYNJA, TOM
from tests.support.wire import until


class Sender:
    def __init__(self, stalled_match):
        self.stalled_match, self.release, self.sent = stalled_match, asyncio.Event(), []

    async def deliver(self, match, message_id, _reply):
        self.sent.append((match.number, message_id))
        if match.number == self.stalled_match:
            await self.release.wait()
        return 77

    def close(self):
        self.release.set()


async def test_one_stalled_board_holds_up_no_other(inn):
    stalled, other = [await inn.open(user, "darts", 1) for user in (BRYNJA, TOM)]
    publisher = Publisher(inn.engine, sender := Sender(stalled.number))
    for _ in range(MOST_IN_BACKGROUND + 1):
        publisher.refresh(stalled)
    publisher.refresh(other)
    await until(lambda: len(sender.sent) == 2, 10)
    assert sender.sent == [(1, None), (2, None)]
    await publisher.close()


async def test_a_tick_that_commits_with_the_first_posting_edits_that_board(inn, monkeypatch):
    match = await inn.open(BRYNJA, "darts", 1)
    publisher = Publisher(inn.engine, sender := Sender(None))
    write = inn.engine.write

    async def write_with_a_tick(server, use_case, *arguments):
        result = await write(server, use_case, *arguments)
        if use_case is boards.mark_shown and len(sender.sent) == 1:
            publisher.refresh(replace(match, version=match.version + 1))
        return result

    monkeypatch.setattr(inn.engine, "write", write_with_a_tick)
    await publisher.post(match, Mock())
    await until(lambda: len(sender.sent) == 2, 10)
    assert sender.sent == [(1, None), (1, 77)]
    await publisher.close()


async def test_the_log_names_a_failure_that_has_no_words_of_its_own(inn, caplog):
    publisher = Publisher(inn.engine, Mock(deliver=AsyncMock(side_effect=TimeoutError)))
    await publisher.post(await inn.open(BRYNJA, "darts", 1), Mock())
    await publisher.close()
    assert caplog.messages[0].endswith(" yet: TimeoutError")
