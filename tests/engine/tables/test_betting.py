import asyncio

import pytest

from bot.engine.people import characters, limits
from bot.errors import Refusal
from tests.support.dice import totals
from tests.support.inn import BRYNJA, THRAIN, TOM, WREN, guest
from tests.support.refusals import refused
from tests.support.tables import Standing


@pytest.fixture
async def table(inn):
    return await Standing(inn).open()


async def outcomes(*attempts):
    results = await asyncio.gather(*attempts, return_exceptions=True)
    assert all(each is None or isinstance(each, Refusal) for each in results), results
    return sorted(each.fact.kind if each else "accepted" for each in results)


async def test_the_bot_begins_after_the_betting_time_or_once_everybody_is_back(inn, table):
    inn.dice.load(*totals(7, 2, 7))
    await table.bet(BRYNJA)
    first_bet_at, inn.now = inn.now, inn.now + 10
    await table.bet(TOM, 5)
    assert (await table.shown()).deadline == first_bet_at + 15
    await table.run_out()
    assert await inn.mina(BRYNJA, TOM) == [105, 102.5]
    await table.bet(TOM, 5)
    await table.bet(WREN, 5)
    assert (await table.shown()).upcoming
    await table.bet(BRYNJA)
    assert await inn.mina(BRYNJA, TOM, WREN) == [95, 97.5, 95]
    await table.bet(TOM)
    with refused("bet_first"):
        await table.call(WREN)
    await table.call(TOM)
    assert await inn.mina(BRYNJA, TOM, WREN) == [95, 102.5, 95]
    assert await inn.sql("SELECT * FROM timers") == []


async def test_a_result_stays_on_view_for_the_dealers_pace(inn, table):
    await inn.set(dealer_pace_seconds=4)
    await table.play(BRYNJA, 7)
    while (await table.shown()).in_hand:
        await table.run_out()
    inn.now += 1
    await table.bet(BRYNJA)
    shown = await table.shown()
    assert (shown.latest.number, shown.deadline) == (1, inn.now + 3)
    await table.run_out()
    assert (await table.shown()).latest.number == 2


async def test_a_double_tap_that_ends_a_round_does_not_bet_on_the_next(inn):
    await inn.set(dealer_pace_seconds=2)
    table = await Standing(inn, "blackjack").open()
    inn.dice.load(10, 9, 10, 8, 11)
    await table.bet(BRYNJA)
    await table.call(BRYNJA)
    inn.now += 5
    await table.move(BRYNJA, "hit")
    inn.now += 0.4
    with refused("round_has_gone"):
        await table.bet(BRYNJA)
    await table.bet(TOM)
    inn.now += 0.7
    await table.bet(BRYNJA)
    assert await inn.mina(BRYNJA, TOM) == [80, 90]


async def test_a_bet_just_after_the_bots_last_roll_is_no_double_tap(inn, table):
    await inn.set(dealer_pace_seconds=2)
    inn.dice.load(*totals(4, 4, 7))
    await table.bet(BRYNJA)
    await table.call(BRYNJA)
    await table.run_out()
    await table.bet(BRYNJA)
    await table.run_out()
    with refused("round_has_gone"):  # that one was over at its first roll
        await table.bet(BRYNJA)
    assert await inn.mina(BRYNJA) == 110


async def test_a_second_bet_replaces_the_first_even_with_no_mina_to_spare(inn, table):
    await inn.give(BRYNJA, -90)
    await table.bet(BRYNJA, 5)
    await table.bet(BRYNJA, 10)
    with refused("bet_is_down"):
        await table.bet(BRYNJA, 10)
    with pytest.raises(Refusal):
        await table.bet(BRYNJA, 11)
    assert await inn.mina(BRYNJA) == 0
    await table.take_back(BRYNJA)
    with refused("no_bet_to_take_back"):
        await table.take_back(BRYNJA)
    assert await inn.mina(BRYNJA) == 10
    assert await inn.sql("SELECT * FROM timers") == []


async def test_a_bet_as_a_second_character_returns_the_first_ones_stake(inn, table):
    await table.bet(BRYNJA)
    await inn.act(BRYNJA, characters.create, "Ylva", None)
    await inn.act(BRYNJA, characters.use, "Ylva")
    await inn.give(BRYNJA, 20)
    await table.bet(BRYNJA)
    assert await inn.purses_of(BRYNJA) == {"Brynja": 100, "Ylva": 10}


async def test_a_bet_during_a_round_goes_on_the_next_however_long_that_takes(inn):
    await inn.set(turn_seconds=3600, lobby_seconds=60)
    table = await Standing(inn, "blackjack").open()
    inn.dice.load(10, 9, 10, 8)
    await table.bet(BRYNJA)
    too_late = await table.seen()
    await table.call(BRYNJA)
    with refused("round_has_gone"):
        await table.bet(BRYNJA, seen=too_late)
    await table.bet(TOM, seen=too_late)
    await inn.run_out((await table.shown()).upcoming)
    await table.move(BRYNJA, "stand")
    shown = await table.shown()
    assert [place.person.name for place in shown.upcoming.players] == ["Tom"]
    assert shown.deadline == inn.now + 15


async def test_a_round_keeps_the_terms_of_its_first_bet(inn, table):
    before = await table.seen()
    await inn.set(craps__payout=2)
    with refused("terms_have_changed"):
        await table.bet(BRYNJA, seen=before)
    await table.bet(BRYNJA)
    await inn.set(craps__payout=3)
    await table.open("high")
    await table.play(TOM, 7, stake=5)
    assert await inn.mina(BRYNJA, TOM) == [110, 105]
    await table.play(TOM, 7, stake=20)
    assert await inn.mina(TOM) == 145


@pytest.mark.parametrize("ending", [Standing.close, Standing.reach_closing_time])
async def test_closing_refunds_the_next_round_and_finishes_the_one_in_hand(inn, ending):
    table = await Standing(inn, "blackjack").open(minutes=1, dealer=WREN)
    inn.dice.load(10, 10, 10, 8)
    await table.bet(BRYNJA)
    await table.call(WREN)
    await table.bet(TOM)
    await ending(table)
    with refused("table_has_closed"):
        await table.bet(THRAIN)
    await table.move(BRYNJA, "stand")
    assert await inn.mina(BRYNJA, TOM) == [105, 100]
    assert await inn.sql("SELECT * FROM timers") == []


async def test_six_guests_race_for_the_last_seat(inn, table):
    for number in range(5):
        await table.bet(guest(number))
    seen, late = await table.seen(), [guest(number) for number in range(5, 11)]
    results = await outcomes(*(table.bet(each, seen=seen) for each in late))
    assert results == ["accepted"] + ["round_is_full"] * 5
    assert sorted(await inn.mina(*late)) == [90] + [100] * 5


async def test_six_guests_race_for_the_banks_last_mina(inn, table):
    await inn.give(WREN, -95)
    await table.bank(WREN)
    seen, guests = await table.seen(), [guest(number) for number in range(6)]
    results = await outcomes(*(table.bet(each, seen=seen) for each in guests))
    assert results == ["accepted"] + ["bank_is_broke"] * 5
    inn.dice.load(*totals(7))
    await table.run_out()
    assert sorted(await inn.mina(WREN, *guests)) == [0] + [100] * 5 + [105]


async def test_a_break_and_a_cap_hold_at_a_table(inn, table):
    await inn.act(BRYNJA, limits.set_loss_cap, 10)
    await table.bet(BRYNJA, 5)
    await table.bet(BRYNJA, 10)
    await table.play(TOM, 2)
    with refused("past_loss_cap"):
        await table.bet(BRYNJA, 5)
    await inn.act(TOM, limits.take_break, 1)
    with refused("on_a_break"):
        await table.bet(TOM)


async def test_voiding_the_round_in_hand_or_the_next_leaves_the_table_going(inn):
    table = await Standing(inn, "blackjack").open()
    await table.bank(WREN)
    inn.dice.load(10, 10, 10, 8)
    await table.bet(BRYNJA)
    await table.call(BRYNJA)
    await table.bet(TOM)
    await inn.void((await table.shown()).in_hand)
    assert (await table.shown()).deadline == inn.now + 15
    await inn.void((await table.shown()).upcoming)
    assert await inn.mina(BRYNJA, TOM, WREN) == [100] * 3
    await table.bet(TOM)
    assert (await table.shown()).upcoming.number == 3


async def test_the_audit_finds_cover_that_is_short(inn, table, monkeypatch):
    await table.bank(WREN)
    with monkeypatch.context() as planted:
        planted.setattr("bot.engine.matches.wagering.banked.cover_for", lambda *_: 499)
        await table.bet(BRYNJA)
        with pytest.raises(AssertionError, match=r"holds 4\.99, but could lose 5"):
            await inn.check_books()
        await table.take_back(BRYNJA)
