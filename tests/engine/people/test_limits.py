import random

import pytest

from bot.engine.economy import payments
from bot.engine.people import characters, limits
from tests.support.dice import totals
from tests.support.inn import TOM
from tests.support.refusals import refused

DAY = 24 * 3600


async def lose(inn, stake):
    inn.dice.load(*totals(2))
    return await inn.open(TOM, "craps", stake)


async def test_a_break_covers_every_character_and_bet_and_cannot_be_shortened(inn):
    duel = await inn.duel()
    await inn.act(TOM, limits.take_break, 10)
    await inn.act(TOM, characters.create, "Twin", None)
    await inn.give(TOM, 50)
    for attempt in (inn.open(TOM, "craps", 5), inn.back(TOM, duel.number, 0, 1)):
        with refused("on_a_break"):
            await attempt
    with refused("break_not_shortened"):
        await inn.act(TOM, limits.take_break, 1)
    assert await inn.mina(TOM) == 150
    inn.now += 10 * 3600
    assert (await inn.open(TOM, "craps", 5)).number == 2


async def test_a_loss_cap_counts_open_stakes_and_forgets_after_a_day(inn):
    await inn.act(TOM, limits.set_loss_cap, 20)
    await lose(inn, 10)
    await inn.back(TOM, (await inn.duel()).number, 0, 6)
    with refused("past_loss_cap", "open stakes count"):
        await lose(inn, 5)
    inn.now += DAY
    assert (await lose(inn, 10)).status == "finished"


async def test_a_voided_loss_does_not_count(inn):
    await inn.act(TOM, limits.set_loss_cap, 10)
    await inn.void(await lose(inn, 10))
    assert (await lose(inn, 10)).status == "finished"


@pytest.mark.parametrize("looser", [50, None])
async def test_a_looser_cap_waits_a_day_and_a_tighter_one_cancels_it(inn, looser):
    await inn.act(TOM, limits.set_loss_cap, 5)
    assert await inn.act(TOM, limits.set_loss_cap, looser) == inn.now + DAY
    inn.now += DAY - 1
    with refused("past_loss_cap", "loss cap of 5"):
        await lose(inn, 10)
    assert await inn.act(TOM, limits.set_loss_cap, 4) is None
    inn.now += 1
    with refused("past_loss_cap", "loss cap of 4"):
        await lose(inn, 10)
    await inn.act(TOM, limits.set_loss_cap, looser)
    inn.now += DAY
    assert (await lose(inn, 10)).status == "finished"


async def test_the_stipend_is_once_a_member_and_period(inn):
    with refused("no_stipend"):
        await inn.act(TOM, payments.claim_stipend, None)
    await inn.set(stipend_mina=2.5, stipend_hours=12)
    await inn.act(TOM, payments.claim_stipend, None)
    await inn.act(TOM, characters.create, "Twin", None)
    inn.now += DAY / 2 - 1
    with refused("stipend_not_due"):
        await inn.act(TOM, payments.claim_stipend, None)
    inn.now += 1
    await inn.act(TOM, payments.claim_stipend, None)
    assert await inn.mina(TOM) == 2.5


async def test_a_loss_cap_bounds_the_fall_from_the_best_point(inn):
    for _ in range(6):
        inn.dice.load(*totals(7))
        await inn.open(TOM, "craps", 10)
    await inn.act(TOM, limits.set_loss_cap, 10)
    await lose(inn, 10)
    with refused("past_loss_cap"):
        await lose(inn, 5)
    assert await inn.mina(TOM) == 120


async def test_a_win_wins_back_room_but_no_more_than_the_cap(inn):
    await inn.act(TOM, limits.set_loss_cap, 15)
    await lose(inn, 5)
    for room in (1500, 1500):
        inn.dice.load(*totals(7))
        await inn.open(TOM, "craps", 10)
        assert (await inn.read(limits.standing, TOM.id)).room == room


@pytest.mark.parametrize(("first", "second", "hours"), [(None, None, 1), (50, 20, 1), (20, 50, 24)])
async def test_asking_again_starts_the_wait_over_only_for_a_looser_cap(inn, first, second, hours):
    for cap in (5, first):
        await inn.act(TOM, limits.set_loss_cap, cap)
    inn.now += 23 * 3600
    assert await inn.act(TOM, limits.set_loss_cap, second) == inn.now + hours * 3600


@pytest.mark.parametrize("seed", range(3))
async def test_the_quick_check_of_a_cap_always_agrees_with_the_room_left(inn, seed):
    chance, played = random.Random(seed), []
    await inn.give(TOM, 5000)
    await inn.act(TOM, limits.set_loss_cap, 60)
    for _ in range(90):
        inn.now += chance.choice([0, 1, 600, 9000])
        if played and chance.random() < 0.1:
            await inn.void(played.pop(chance.randrange(len(played))))
        if (await inn.read(limits.standing, TOM.id)).room >= 1000:
            inn.dice.load(*totals(chance.choice([7, 7, 2])))
            played.append(await inn.open(TOM, "craps", 10))
        else:
            with refused("past_loss_cap"):
                await inn.open(TOM, "craps", 10)
