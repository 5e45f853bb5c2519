"""No member can stall a table, end a shift, tie up a bank or ping somebody again and again."""

import pytest

from bot.engine.core import outbox
from bot.engine.matches import lobby
from bot.engine.people import limits
from tests.support.dice import totals
from tests.support.inn import BRYNJA, THRAIN, TOM, WREN
from tests.support.refusals import refused
from tests.support.tables import Standing

PEST = BRYNJA


@pytest.fixture
def pings(inn):
    """When each was stored, from the start of the test."""
    times, start = [], inn.now
    inn.engine.listeners.append(
        lambda changes: times.extend(
            each.at - start for each in changes.messages if each.topic == outbox.CALL
        )
    )
    return times


async def challenge(inn, user=PEST, stake=5):
    return await inn.wake(await inn.open(user, "splendarr", stake, opponent=TOM))


async def test_challenging_and_cancelling_pings_once_in_ten_minutes(inn, pings):
    for _ in range(21):
        await inn.act(PEST, lobby.cancel, (await challenge(inn)).number)
        inn.now += 30
    assert pings == [0, 600]
    await challenge(inn, THRAIN)
    assert pings == [0, 600, 630]


async def test_a_challenge_that_stands_gets_its_ping_when_the_ten_minutes_are_up(inn, pings):
    await inn.act(PEST, lobby.cancel, (await challenge(inn)).number)
    match = await challenge(inn)
    inn.now += 600
    await inn.wake(match)
    assert pings == [0, 600]


async def test_a_challenge_that_was_played_does_not_hold_up_the_next(inn, pings):
    match = await challenge(inn)
    await inn.act(TOM, lobby.join, match.number)
    await inn.move(TOM, await inn.act(PEST, lobby.start, match.number), "concede")
    await challenge(inn)
    assert pings == [0, 0]


async def test_playing_the_dealer_instead_earns_no_second_ping(inn, pings):
    for _ in range(3):
        match = await challenge(inn, stake=0)
        await inn.concede(await inn.act(PEST, lobby.play_dealer, match.number), PEST)
    assert pings == [0]


async def test_somebody_on_a_break_is_pinged_only_for_a_friendly_game(inn, pings):
    await inn.act(TOM, limits.take_break, 5)
    await challenge(inn)
    assert pings == []
    await challenge(inn, stake=0)
    assert pings == [0]


async def test_joining_and_leaving_pings_the_opener_once(inn, pings):
    match = await inn.open(TOM, "darts", 5, pace="posts")
    for _ in range(5):
        await inn.wake(await inn.act(PEST, lobby.join, match.number))
        await inn.act(PEST, lobby.leave, match.number)
    assert pings == [0]


async def test_betting_and_taking_back_pings_the_dealer_once(inn, pings):
    table = await Standing(inn).open(dealer=TOM, pace="posts")
    for _ in range(5):
        await table.bet(PEST)
        await inn.wake((await table.shown()).upcoming)
        await table.take_back(PEST)
    assert pings == [0]


async def test_a_guest_who_keeps_a_table_waiting_gets_less_time_until_they_play(inn):
    table, clocks = await Standing(inn, "blackjack").open(), []
    for plays in (False, False, False, False, True, True):
        inn.dice.load(10, 8, 10, 7)
        await table.bet(PEST)
        if (await table.shown()).upcoming:
            await table.call(PEST)
        clocks.append((await table.shown()).deadline - inn.now)
        await (table.move(PEST, "stand") if plays else table.run_out())
    assert clocks == [300, 300, 30, 30, 30, 300]


async def test_a_dealers_clocks_that_run_side_by_side_count_as_one(inn):
    table = await Standing(inn).open("standard", dealer=TOM)
    matches = [await inn.open(PEST, "craps", 5, seats=1) for _ in range(5)]
    inn.dice.load(*totals(*[7] * 6))
    for match in matches:
        await inn.run_out(match)
    assert not (await table.shown()).table.is_dealer_away
    await inn.run_out(await inn.open(PEST, "craps", 5, seats=1))
    assert (await table.shown()).table.is_dealer_away


async def test_a_member_has_one_lobby_against_a_characters_bank(inn):
    table = await Standing(inn).bank(WREN)
    own, others = [await inn.open(each, "craps", 10, seats=3) for each in (PEST, TOM)]
    with refused("one_lobby_a_bank", "#1"):
        await inn.open(PEST, "craps", 10, seats=2)
    with refused("one_lobby_a_bank"):
        await inn.act(PEST, lobby.join, others.number)
    await table.bet(PEST)
    await inn.act(PEST, lobby.cancel, own.number)
    await inn.act(PEST, lobby.join, others.number)
    assert await inn.mina(WREN) == 100 - 5 - 5 - 2.5
