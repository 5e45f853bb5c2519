"""Clocks behind a board that cannot be shown."""

from bot.engine.core import subjects
from bot.engine.matches.extra_day import EXTRA_SECONDS
from tests.support.inn import BRYNJA, SERVER, THRAIN


async def show(inn, match):
    board = await inn.read(subjects.board_of, match.subject)
    await inn.engine.write(SERVER, subjects.mark_shown, match.subject, board.row.version, 1)
    return await inn.view_match(match)


async def hide(inn, match):
    await inn.engine.write(SERVER, subjects.mark_unreachable, match.subject)


async def hidden_duel(inn):
    match = await show(inn, await inn.duel())
    await hide(inn, match)
    return match


async def test_a_turn_waits_a_day_and_then_the_match_is_played_out_and_not_refunded(inn):
    match = await hidden_duel(inn)
    waiting = await inn.run_out(match)
    assert (waiting.prompt, waiting.timed_out) == (match.prompt, ())
    assert waiting.deadline == match.deadline + EXTRA_SECONDS
    await inn.idle_to_the_end(waiting)
    assert inn.now < waiting.deadline + 3600
    assert sorted(await inn.mina(BRYNJA, THRAIN)) == [90, 110]


async def test_showing_and_hiding_the_board_buys_no_second_day(inn):
    match = await show(inn, await inn.run_out(await hidden_duel(inn)))
    assert match.deadline == inn.now + 300
    inn.now += 290
    await hide(inn, match)
    assert (await show(inn, match)).deadline == match.deadline
    await hide(inn, match)
    assert (await inn.run_out(match)).timed_out == (0, 1)


async def test_a_turn_that_is_first_seen_at_its_end_has_a_minute(inn):
    match = await hidden_duel(inn)
    inn.now += 295
    assert (await show(inn, match)).deadline == inn.now + 60


async def test_a_lobby_is_called_off_on_time(inn):
    match = await show(inn, await inn.duel(start=False))
    await hide(inn, match)
    assert not (await inn.run_out(match)).is_open and await inn.mina(BRYNJA) == 100
