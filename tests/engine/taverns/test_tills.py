"""A till as an account, and its keys."""

import asyncio

import pytest

from bot.engine.admin import corrections, privacy
from bot.engine.people import limits
from bot.engine.taverns import keeping, opening
from bot.errors import Refusal
from tests.support.inn import BRYNJA, CHANNEL, GM, THRAIN, TOM, WREN
from tests.support.refusals import refused
from tests.support.taverns import Alehouse


@pytest.fixture
async def anvil(inn):
    return await Alehouse.open(inn)


async def test_anybody_pays_in_and_keyholders_and_gms_pay_out(inn, anvil):
    await anvil.deposit(BRYNJA, 10.5)
    with refused("not_a_keyholder"):
        await anvil.withdraw(BRYNJA, 1)
    await anvil.withdraw(WREN, 20, TOM)
    await anvil.withdraw(GM, 0.5)
    with refused("not_covered", "The Anvil has 90 mina"):
        await anvil.withdraw(WREN, 90.01)
    assert await inn.mina(BRYNJA, TOM, GM) == [89.5, 120, 100.5]


async def test_only_the_owner_or_a_gm_gives_keys_and_anybody_hands_their_own_back(inn, anvil):
    await inn.act(WREN, keeping.give_key, None, TOM)
    await inn.act(GM, keeping.give_key, None, THRAIN)
    await anvil.withdraw(TOM, 1)
    for use_case, whom in ((keeping.give_key, BRYNJA), (keeping.take_key, THRAIN.id)):
        with refused("only_owner_gives_keys"):
            await inn.act(TOM, use_case, None, whom)
    with refused("owner_keeps_key"):
        await inn.act(GM, keeping.take_key, None, WREN.id)
    await inn.act(TOM, keeping.take_key, None, TOM.id)
    with refused("not_a_keyholder"):
        await anvil.withdraw(TOM, 1)


async def test_a_new_owner_takes_the_old_ones_key(inn, anvil):
    await inn.act(GM, opening.open_tavern, "the  anvil", TOM)
    await anvil.withdraw(TOM, 1)
    with refused("not_a_keyholder"):
        await anvil.withdraw(WREN, 1)


async def test_a_channel_has_one_tavern(inn, anvil):
    with refused("channel_is_anothers"):
        await Alehouse.open(inn, "The Docks")
    await inn.act(GM, opening.remove_room, anvil.number, CHANNEL)
    await Alehouse.open(inn, "The Docks")


async def test_racing_keyholders_and_bets_never_overdraw_it(inn):
    anvil = await Alehouse.open(inn, till=12)
    await inn.act(WREN, keeping.give_key, None, TOM)
    for each in (BRYNJA, THRAIN):
        await inn.give(each, 1)
    racers = [anvil.withdraw(WREN, 5), anvil.withdraw(TOM, 5)]
    racers += [inn.open(each, "craps", 10, seats=2) for each in (BRYNJA, THRAIN)]
    outcomes = await asyncio.gather(*racers, return_exceptions=True)
    assert sum(isinstance(each, Refusal) for each in outcomes) == 2
    assert await anvil.till() == 2


async def test_an_undo_takes_from_the_till_and_never_from_its_keyholders(inn):
    anvil = await Alehouse.open(inn, till=0)
    paid_in = await anvil.deposit(BRYNJA, 30)
    paid_out = await anvil.withdraw(WREN, 20)
    await inn.undo(paid_in)
    assert [*await inn.mina(BRYNJA, WREN), await anvil.till()] == [100, 120, 0]
    await inn.undo(paid_out)
    assert [await inn.mina(WREN), await anvil.till(), await inn.house()] == [100, 0, 0]


async def test_closing_pays_the_owner_and_the_house_then_stands_in(inn, anvil):
    paid_in = await anvil.deposit(BRYNJA, 30)
    await anvil.close()
    assert await inn.mina(WREN) == 230
    with refused("no_taverns"):
        await anvil.deposit(BRYNJA, 1)
    await inn.undo(paid_in)
    assert [*await inn.mina(BRYNJA, WREN), await inn.house()] == [100, 230, -30]


async def test_a_forgotten_owner_leaves_it_to_the_gms(inn, anvil):
    assert '"keys"' in await inn.exported(WREN)
    assert (await inn.ask(WREN, privacy.FORGET)).plan.taverns == ["The Anvil"]
    await inn.forget(WREN)
    with refused("not_a_keyholder"):
        await anvil.withdraw(WREN, 1)
    assert (await inn.ask(GM, opening.CLOSING, anvil.name)).plan.heir is None
    await anvil.close()
    assert await anvil.till() == await inn.house() == 0


async def test_a_keyholder_on_a_break_pays_only_into_a_till_that_does_not_bank(inn, anvil):
    guild = await Alehouse.open(inn, "The Guild", channel=None)
    for each in (WREN, BRYNJA):
        await inn.act(each, limits.take_break, 1)
    with refused("keyholder_on_a_break"):
        await anvil.deposit(WREN, 1)
    await guild.deposit(WREN, 1)
    await anvil.deposit(BRYNJA, 1)


async def test_an_undo_tells_of_the_cover_that_a_till_has_put_up(inn):
    tavern = await Alehouse.open(inn, till=0)
    deposit = await tavern.deposit(TOM, 10)
    match = await inn.open(BRYNJA, "craps", 10, seats=2)
    (advice,) = (await inn.ask(GM, corrections.UNDO, deposit.number, "x")).plan.advice
    assert (advice.kind, advice.values["name"]) == ("void_first", "The Anvil")
    await inn.void(match)
    await inn.undo(deposit)
    assert (await inn.mina(TOM), await inn.house()) == (100, 0)
