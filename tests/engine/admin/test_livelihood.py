"""Where the week's mina went."""

from dataclasses import replace

from bot.engine.admin import books
from bot.engine.admin.livelihood import WEEK_SECONDS, Cause
from bot.money import LARGEST_PURSE, Currency
from bot.store.queries.books import BankTakings
from bot.store.records.wages import Wage
from bot.ui.cards import book_cards
from tests.support.inn import BRYNJA, SERVER


async def test_a_stake_from_before_the_week_is_no_win_from_the_house(inn):
    match = await inn.open(BRYNJA, "splendarr", 10)
    inn.now += WEEK_SECONDS + 1
    await inn.run_out(match)
    found = await inn.engine.scan(SERVER, books.open_books)
    assert found.livelihood.week == {Cause.OPEN_STAKES: 1000}


async def test_the_fullest_books_fit_a_message(inn):
    await inn.give(BRYNJA, 1)
    found, most, name = await inn.engine.scan(SERVER, books.open_books), LARGEST_PURSE - 1, "_" * 32
    week = dict.fromkeys(Cause, -most)
    fullest = replace(
        found,
        tills=[(name, most)] * 50,
        wages=[Wage(SERVER, 0, 2**63 - 1, most, 366)] * 25,
        livelihood=replace(found.livelihood, week=week, players=10**5, broke=10**5),
        takes={f"{name}{number}": books.Take(1, most, most) for number in range(50)},
        banks=[(name, BankTakings(1, 1, most, most))] * 50,
    )
    currency = Currency("x" * 24, "x" * 24)
    assert book_cards.books_card(fullest, currency).room >= 0
    assert book_cards.tills_card(fullest.tills, 1, currency).room > 500
