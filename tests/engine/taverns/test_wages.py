"""A wage is paid once a period, whole or not at all."""

import asyncio

import pytest

from bot.engine.admin import retiring
from bot.engine.economy import collecting, wages
from bot.engine.moving_in import cast
from bot.engine.people import characters
from bot.engine.taverns import keeping
from bot.errors import Refusal
from bot.money import MOST_MINA
from tests.support.databases import needs_sqlite
from tests.support.inn import BRYNJA, GM, SERVER, TOM, WREN, guest
from tests.support.refusals import refused, words_of
from tests.support.restores import back_up, restore
from tests.support.taverns import Alehouse

GUARD, BARD, DAY = 555555555555555551, 555555555555555552, 86400


async def from_mint(inn, mina, role=SERVER, days=7):
    await inn.act(GM, wages.set_wage, None, role, mina * 100, days)


async def from_till(inn, mina, role=SERVER, by=WREN):
    await inn.act(by, keeping.set_wage, None, role, mina * 100, 7)


async def collect(inn, user, *roles, character=None):
    actor = inn.actor(user)._replace(role_ids=roles)
    return await inn.engine.act(actor, collecting.collect, character)


async def test_every_wage_that_the_roles_earn_comes_with_the_stipend_and_no_arrears(inn):
    await inn.set(stipend_mina=1)
    for mina, role in ((10, SERVER), (20, GUARD), (40, BARD)):
        await from_mint(inn, mina, role)
    assert (await collect(inn, TOM, GUARD)).next_at == inn.now + DAY
    assert await inn.mina(TOM) == 131
    inn.now += 7 * DAY - 1
    await collect(inn, TOM, GUARD)
    assert await inn.mina(TOM) == 132
    inn.now += 70 * DAY
    await collect(inn, TOM, GUARD)
    assert await inn.mina(TOM) == 163
    await inn.check_books()


async def test_a_wage_is_for_its_role_alone(inn):
    with refused("no_stipend"):
        await collect(inn, TOM, GUARD)
    await from_mint(inn, 10, GUARD)
    with refused("earns_no_wage"):
        await collect(inn, TOM, BARD)


async def take_a_second_character(inn):
    await inn.act(TOM, characters.create, "Hob", None)


async def end_it_and_set_it_again(inn):
    await from_till(inn, 0)
    await from_till(inn, 11)


async def be_forgotten_twice(inn):
    for _ in range(2):
        await inn.forget(TOM)
        await take_a_second_character(inn)


@pytest.mark.parametrize(
    "trick", [take_a_second_character, end_it_and_set_it_again, be_forgotten_twice]
)
async def test_no_trick_brings_the_next_payday_nearer(inn, trick):
    await Alehouse.open(inn)
    await from_till(inn, 10)
    due_at = (await collect(inn, TOM)).next_at
    await trick(inn)
    inn.now = due_at - 1
    with refused("nothing_collected", f"<t:{int(due_at)}"):
        await collect(inn, TOM)
    inn.now = due_at
    assert (await collect(inn, TOM)).paid


async def test_it_goes_where_it_last_did_while_that_character_is_theirs(inn):
    async def a_week_later(character=None):
        inn.now += 7 * DAY
        await collect(inn, TOM, character=character)
        return await inn.purses_of(TOM)

    await from_mint(inn, 10)
    await collect(inn, TOM)
    await take_a_second_character(inn)
    assert await a_week_later() == {"Tom": 120, "Hob": 0}
    assert await a_week_later("Hob") == {"Tom": 120, "Hob": 10}
    await inn.act(TOM, characters.use, "Tom")
    assert await a_week_later() == {"Tom": 120, "Hob": 20}
    await inn.act(TOM, retiring.retire, "Hob", "Tom")
    assert await a_week_later() == {"Tom": 150}
    await inn.act(TOM, characters.create, "Ulf", None)
    await a_week_later("Ulf")
    await inn.act(GM, cast.give, "Ulf", WREN, TOM)
    assert await a_week_later() == {"Tom": 160}


async def test_a_till_that_cannot_pay_it_whole_pays_nothing_and_it_stays_due(inn):
    anvil = await Alehouse.open(inn, till=9)
    await from_till(inn, 10)
    await from_mint(inn, 1)
    (unpaid,) = (await collect(inn, TOM)).unpaid
    assert "The Anvil cannot pay" in words_of(unpaid)
    assert await inn.read(collecting.prospect, TOM.id, ()) == inn.now + 7 * DAY
    await anvil.deposit(BRYNJA, 1)
    await collect(inn, TOM)
    assert (await inn.mina(TOM), await anvil.till()) == (111, 0)


async def test_a_full_purse_leaves_it_due(inn):
    await from_mint(inn, 10)
    await inn.give(TOM, MOST_MINA - 105)
    with refused("nothing_collected", "no room"):
        await collect(inn, TOM)
    await inn.give(TOM, -5)
    assert (await collect(inn, TOM)).paid


async def test_racing_collectors_keyholders_and_bets_never_overdraw_a_till(inn):
    anvil = await Alehouse.open(inn, till=55)
    await from_till(inn, 10)
    inn.dice.load(3, 4)
    racers = [collect(inn, guest(number // 2)) for number in range(16)]
    racers[3:3] = [anvil.withdraw(WREN, 10), inn.open(TOM, "craps", 10)]
    results = await asyncio.gather(*racers, return_exceptions=True)
    assert all(isinstance(it, Refusal) for it in results if isinstance(it, Exception))
    paid = await inn.sql("SELECT target FROM transfers WHERE reason = 'wage'")
    assert len(paid) == len(set(paid)) >= 4
    assert 0 <= await anvil.till() < 10
    await inn.check_books()


async def test_only_keyholders_set_a_tills_wages_and_closing_ends_them(inn):
    anvil = await Alehouse.open(inn)
    with refused("not_a_keyholder"):
        await from_till(inn, 10, by=TOM)
    await from_till(inn, 10)
    await anvil.close()
    with refused("no_stipend"):
        await collect(inn, TOM)


async def test_there_is_a_limit_which_does_not_stop_a_change(inn):
    for role in range(1, wages.MOST_WAGES + 1):
        await from_mint(inn, 1, role)
    with refused("too_many_wages"):
        await from_mint(inn, 1)
    with refused("no_such_wage"):
        await from_mint(inn, 0)
    await from_mint(inn, 2, role=1)


async def test_paydays_are_exported_and_erased(inn):
    await from_mint(inn, 10, GUARD)
    await collect(inn, TOM, GUARD)
    assert f'"role_id": {GUARD}' in await inn.exported(TOM)
    await inn.forget(TOM)
    assert await inn.sql("SELECT * FROM paydays") == []


@needs_sqlite
async def test_a_restore_makes_due_only_what_it_takes_back_and_not_for_the_forgotten(inn):
    tavern = await Alehouse.open(inn)
    await from_till(inn, 10)
    await collect(inn, BRYNJA)
    back_up(inn)
    for user in (TOM, guest(0)):
        await collect(inn, user)
    await inn.forget(guest(0))
    await restore(inn)
    await collect(inn, TOM)
    for user in (BRYNJA, TOM, guest(0)):
        with refused("nothing_collected"):
            await collect(inn, user)
    assert (await inn.mina(BRYNJA, TOM), await tavern.till()) == ([110, 110], 80)
