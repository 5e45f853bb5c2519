"""The dealer's cut: each round's, on what the bank won beyond its losses to that member."""

import random

import pytest

from bot.engine.admin import retiring
from bot.engine.economy import payments
from bot.engine.people import characters
from tests.support.dice import totals
from tests.support.inn import BRYNJA, THRAIN, TOM, WREN
from tests.support.rosters import bring_in, by_name
from tests.support.tables import Standing

HILDA, GUEST, DEALER = WREN, BRYNJA, TOM
WIN, LOSE = 7, 2  # for the guest


@pytest.fixture
async def table(inn):
    await inn.give(GUEST, 900)
    table = await Standing(inn).open("high", dealer_cut=10)
    return await table.deal(DEALER)


async def earned(inn):
    return round(sum((await inn.purses_of(DEALER)).values()) - 100, 2)


async def test_it_is_paid_with_each_round_on_what_is_won_beyond_earlier_losses(inn, table):
    so_far = []
    for total, stake in ((WIN, 10), (LOSE, 10), (LOSE, 10), (WIN, 20), (LOSE, 20)):
        await table.play(GUEST, total, DEALER, stake)
        so_far.append(await earned(inn))
    assert so_far == [0, 0.5, 1.5, 1.5, 2.5]


@pytest.mark.parametrize("seed", range(6))
async def test_no_pattern_of_leaving_and_returning_changes_it_and_none_is_short(inn, table, seed):
    rounds, comings, has_bank = random.Random(seed // 3), random.Random(seed), seed >= 3
    await inn.act(DEALER, characters.create, "Hob", None)
    if has_bank:
        await table.bank(HILDA, cut=10)
    take = best = 0
    for _ in range(15):
        stake, is_won = rounds.randint(10, 20), rounds.random() < 0.45
        if has_bank:  # whose every mina then covers this bet
            await inn.give(HILDA, 10)
            await inn.act(
                HILDA, payments.pay, THRAIN, round(await inn.mina(HILDA) * 100) - stake * 50
            )
        await table.bet(GUEST, stake)
        inn.dice.load(*totals(4, 4 if is_won else 7))
        await table.call(DEALER)
        when = comings.choice(["never", "mid-round", "afterwards"])
        if when != "mid-round":
            await table.move(DEALER, "roll")
        if when != "never":
            await table.leave(DEALER)
            await table.deal(DEALER, comings.choice(["Tom", "Hob"]))
        take += -stake / 2 if is_won else stake
        best = max(best, take)
        assert await earned(inn) == round(best / 10, 2)
    assert best > 0


async def test_losses_are_one_banks_and_one_members(inn, table):
    await table.play(GUEST, WIN, DEALER)
    await table.bank(HILDA, cut=10)
    await table.play(GUEST, LOSE, DEALER)
    await table.leave(HILDA)
    await table.leave(DEALER)
    await (await table.deal(THRAIN)).play(GUEST, LOSE, THRAIN)
    assert await inn.mina(DEALER, THRAIN) == [101, 101]


async def test_a_void_takes_back_its_rounds_cut_from_the_dealer_for_the_bank(inn, table):
    await table.bank(HILDA, cut=10)
    await table.play(GUEST, LOSE, DEALER)
    await inn.void(await table.play(GUEST, LOSE, DEALER))
    assert await inn.mina(HILDA, GUEST, DEALER) == [109, 990, 101] and await inn.house() == 0


@pytest.mark.parametrize(("voided", "cut"), [([0], 2), ([1], 1), ([1, 0], 2), ([0, 1], 1)])
async def test_a_void_reverses_its_change_to_the_losses_never_below_zero(inn, table, voided, cut):
    rounds = [await table.play(GUEST, WIN, DEALER, 20), await table.play(GUEST, LOSE, DEALER)]
    for index in voided:
        await inn.void(rounds[index])
    await table.play(GUEST, LOSE, DEALER, 20)
    assert await earned(inn) == cut


async def test_a_round_keeps_its_percentage_and_the_next_takes_a_new_one(inn, table):
    await table.play(GUEST, 4, DEALER)
    await table.bet(GUEST)
    await table.open("high", dealer=DEALER, dealer_cut=33)
    inn.dice.load(*totals(7, LOSE))
    await table.move(DEALER, "roll")
    await table.call(DEALER)
    assert await earned(inn) == 1 + 3.3


async def test_a_match_of_its_own_pays_it_too_rounded_down(inn, table):
    await table.open("high", dealer=DEALER, dealer_cut=33)
    await table.play(GUEST, WIN, DEALER, 15)
    inn.dice.load(*totals(LOSE))
    await inn.move(DEALER, await inn.open(GUEST, "craps", 10, seats=1), "roll")
    assert await earned(inn) == 0.82  # a third of 2.5


@pytest.mark.parametrize(("is_forgotten", "house"), [(False, 9), (True, 10)])
async def test_a_dealer_who_goes_mid_round_leaves_it_to_an_heir_or_to_nobody(
    inn, table, is_forgotten, house
):
    await inn.act(DEALER, characters.create, "Hob", None)
    await inn.set(dealer_pace_seconds=2)
    match = await table.play(GUEST, 4, DEALER)
    await (inn.forget(DEALER) if is_forgotten else inn.agree(DEALER, retiring.RETIRE, "Tom", "Hob"))
    inn.dice.load(*totals(7))
    await inn.idle_to_the_end(await inn.view_match(match))
    assert await inn.house() == house
    await inn.void(match)
    assert await inn.house() == 0


@pytest.mark.parametrize("has_bank", [False, True])
async def test_being_forgotten_sheds_no_losses_and_brings_back_none_recovered(inn, table, has_bank):
    if has_bank:
        await table.bank(HILDA, cut=10)
    for stake in (10, 20):
        await table.play(GUEST, WIN, DEALER, stake)
    cuts = []
    for _ in range(3):
        await inn.forget(DEALER)
        await (await table.deal(DEALER)).play(GUEST, LOSE, DEALER)
        cuts.append(await inn.mina(DEALER))
    assert cuts == [0, 0.5, 1]


async def test_losses_outlast_a_second_forget_with_no_return_between(inn, table):
    await table.play(GUEST, WIN, DEALER)
    await bring_in(inn, by_name(("Hob", DEALER.username, 5)))
    for _ in range(2):
        await inn.forget(DEALER)
    await (await table.deal(DEALER)).play(GUEST, LOSE, DEALER)
    assert await inn.mina(DEALER) == 0.5


async def test_being_forgotten_mid_round_is_no_way_out_of_its_loss(inn, table):
    await inn.set(dealer_pace_seconds=2)
    match = await table.play(GUEST, 4, DEALER)
    await inn.forget(DEALER)
    inn.dice.load(*totals(4))
    await inn.idle_to_the_end(await inn.view_match(match))
    await inn.set(dealer_pace_seconds=0)
    await (await table.deal(DEALER)).play(GUEST, LOSE, DEALER)
    assert await inn.mina(DEALER) == 0.5
