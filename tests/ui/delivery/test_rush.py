"""In a rush, moves are acknowledged before any is made."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from bot.ui.delivery import rush
from tests.support.wire import until


class Moves:
    """Moves that do not end, and whose acknowledgements do not arrive, until told."""

    def __init__(self):
        self.rush = rush.Rush()
        self.may_acknowledge, self.may_end = asyncio.Event(), asyncio.Event()
        self.defer = AsyncMock(side_effect=self.may_acknowledge.wait)
        self.tasks, self.begun = [], 0

    async def send(self, count):
        self.tasks += [asyncio.create_task(self._move()) for _ in range(count)]
        await asyncio.sleep(0)

    async def _move(self):
        async with self.rush.admit(AsyncMock(defer=self.defer)):
            self.begun += 1
            await self.may_end.wait()


@pytest.fixture
async def moves(monkeypatch):
    monkeypatch.setattr(rush, "MOST_UNACKNOWLEDGED", 2)
    monkeypatch.setattr(rush, "PATIENCE_SECONDS", 600)
    moves = Moves()
    yield moves
    moves.may_acknowledge.set()
    moves.may_end.set()
    await asyncio.gather(*moves.tasks)
    assert not moves.rush.is_on


@pytest.mark.parametrize("is_answered", [True, False])
async def test_work_waits_for_a_rush_to_be_acknowledged_but_not_for_ever(
    moves, monkeypatch, is_answered
):
    monkeypatch.setattr(rush, "LONGEST_WAIT_SECONDS", 600 if is_answered else 0.01)
    await moves.send(5)
    assert (moves.begun, moves.defer.call_count) == (2, 3)
    work = asyncio.create_task(moves.rush.wait_out())
    if is_answered:
        await asyncio.sleep(0)
        assert not work.done()
        moves.may_acknowledge.set()
        await until(lambda: moves.begun == 5)
    await asyncio.wait_for(work, 60)


async def test_only_new_moves_make_a_rush(moves, monkeypatch):
    monkeypatch.setattr(rush, "PATIENCE_SECONDS", 0)
    await moves.send(2)
    await asyncio.sleep(0.001)
    await moves.send(2)
    assert (moves.begun, moves.defer.call_count) == (4, 0)
