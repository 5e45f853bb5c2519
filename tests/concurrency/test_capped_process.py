import asyncio
import os
import time

import pytest

from bot.concurrency import capped_process
from bot.facts import Fact
from bot.money import amount_of
from tests.support.refusals import refused

TOO_MUCH = Fact("too_much_besides")


async def test_an_answer_and_a_refusal_both_come_back():
    assert await capped_process.call(TOO_MUCH, amount_of, number=1.5) == 150
    with refused("too_many_decimals"):
        await capped_process.call(TOO_MUCH, amount_of, 1.005)


async def test_a_bug_is_not_blamed_on_the_file():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await capped_process.call(TOO_MUCH, divmod, 1, 0)


async def test_memory_is_capped():
    program = f"import time; kept = b'x' * {capped_process.MOST_MEMORY_BYTES}; time.sleep(30)"
    with refused("too_much_besides"):
        await capped_process.call(TOO_MUCH, exec, program)


async def test_asking_for_more_than_any_machine_has_is_refused():
    with refused("too_much_besides"):
        await capped_process.call(TOO_MUCH, bytearray, 2**60)


async def test_time_is_capped(monkeypatch):
    monkeypatch.setattr(capped_process, "LONGEST_SECONDS", 0.1)
    with refused("too_much_besides"):
        await capped_process.call(TOO_MUCH, time.sleep, 600)


async def test_the_process_ends_with_its_caller(tmp_path):
    note = tmp_path / "id"
    program = f"import os, time; open({str(note)!r}, 'w').write(str(os.getpid())); time.sleep(600)"
    caller = asyncio.create_task(capped_process.call(TOO_MUCH, exec, program))
    while not (note.exists() and note.read_text()):
        await asyncio.sleep(0.05)
    caller.cancel()
    await asyncio.wait([caller])
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)


async def test_uploads_go_one_at_a_time_and_no_server_fills_the_queue():
    turns, events = capped_process.Turns(), []

    async def upload(server):
        async with turns.take(server):
            events.append(server)
            await asyncio.sleep(0)
            events.append(server)

    await asyncio.gather(*map(upload, [1, 1, 1, 2]))
    assert events == [1, 1, 2, 2, 1, 1, 1, 1]
