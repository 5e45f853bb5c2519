"""A character's purse as the bank."""

import pytest

from bot.engine.admin import books
from bot.engine.honours.leaderboards import leaderboard
from bot.engine.matches import lobby
from bot.engine.people import characters, limits
from bot.engine.tables import staff
from tests.support.dice import totals
from tests.support.inn import BRYNJA, SERVER, THRAIN, WREN
from tests.support.refusals import refused


@pytest.fixture
async def bank(inn):
    await inn.act(WREN, characters.create, "Hilda", None)
    await inn.act(WREN, staff.bank, "craps")


@pytest.mark.parametrize(("roll", "after"), [(7, [105, 103, 92]), (2, [90, 94, 116])])
async def test_a_bet_holds_what_the_bank_could_lose_and_the_house_has_no_part(
    inn, bank, roll, after
):
    match = await inn.open(BRYNJA, "craps", 10, seats=2)
    assert await inn.mina(BRYNJA, WREN) == [90, 95]
    inn.dice.load(*totals(roll))
    await inn.act(THRAIN, lobby.join, match.number, None, 6)
    assert await inn.mina(BRYNJA, THRAIN, WREN) == after
    assert (await inn.engine.scan(SERVER, books.open_books)).house == 0
    leaders = (await inn.read(leaderboard, "winnings")).leaders
    assert "Hilda" not in [person.name for person, _ in leaders]
    await inn.void(match)
    assert await inn.mina(BRYNJA, THRAIN, WREN) == [100] * 3


async def test_cover_comes_back_when_a_bet_does(inn, bank):
    match = await inn.open(BRYNJA, "craps", 10, seats=3)
    for _ in range(2):
        await inn.act(THRAIN, lobby.join, match.number, None, 5)
        assert await inn.mina(WREN) == 92.5
        await inn.act(THRAIN, lobby.leave, match.number)
    assert await inn.mina(WREN) == 95
    await inn.run_out(match)
    assert await inn.mina(BRYNJA, THRAIN, WREN) == [100] * 3


async def test_a_bet_that_the_bank_cannot_cover_is_refused_with_one_that_it_can(inn, bank):
    await inn.give(WREN, -96.1)
    with refused("bank_cannot_cover", "7 mina"):
        await inn.open(BRYNJA, "craps", 8, seats=2)
    await inn.open(BRYNJA, "craps", 7, seats=2)
    with refused("bank_is_broke"):
        await inn.act(THRAIN, lobby.join, 1)


async def test_the_banks_member_cannot_bet_and_their_limits_bound_it(inn, bank):
    with refused("banker_cannot_bet"):
        await inn.open(WREN, "craps", 5)
    await inn.act(WREN, limits.set_loss_cap, 3)
    with refused("bank_cannot_cover", "6 mina"):
        await inn.open(BRYNJA, "craps", 10)
    await inn.act(WREN, limits.take_break, 1)
    with refused("bank_is_broke"):
        await inn.open(BRYNJA, "craps", 5)
