import pytest

from bot.engine.admin import retiring
from bot.engine.core import outbox
from bot.engine.economy import payments
from bot.engine.matches import lobby
from bot.engine.people import characters
from bot.money import Currency
from bot.wording import say
from tests.support.dice import reds, totals
from tests.support.inn import BRYNJA, GM, THRAIN, TOM, WREN
from tests.support.refusals import refused
from tests.support.tables import Standing

HILDA, GUEST, DEALER = WREN, BRYNJA, TOM


@pytest.fixture
def summaries(inn):
    said = []
    inn.engine.listeners.append(
        lambda changes: said.extend(
            "\n".join(say(line, Currency()) for line in message.values["lines"]).replace("**", "")
            for message in changes.messages
            if message.topic == outbox.NOTICE
        )
    )
    return said


@pytest.fixture
async def table(inn):
    return await (await Standing(inn).bank(HILDA, cut=10)).deal(DEALER)


async def test_the_worked_example(inn, table, summaries):
    await table.bet(GUEST)
    assert await inn.mina(HILDA, GUEST, DEALER) == [95, 90, 100]
    inn.dice.load(*totals(7))
    await table.call(DEALER)
    assert await inn.mina(HILDA, GUEST, DEALER) == [95, 105, 100]
    for _ in range(4):
        await table.play(GUEST, 2, DEALER)
    assert await inn.mina(HILDA, GUEST, DEALER) == [131.5, 65, 103.5]
    await table.leave(DEALER)
    assert await inn.house() == 0
    (summary,) = summaries
    assert "5 rounds" in summary and "+35" in summary and "cut, at 10%: 3.5 mina" in summary


async def test_a_losing_shift_earns_nothing_and_names_its_winner(inn, table, summaries):
    await table.play(GUEST, 7, DEALER)
    await table.close()
    assert await inn.mina(HILDA, GUEST, DEALER) == [95, 105, 100]
    assert "Biggest winner: Brynja, up 5 mina" in summaries[0]


async def test_all_who_tie_as_biggest_winner_are_named(inn, table, summaries):
    await table.bet(THRAIN)
    await table.play(GUEST, 7, DEALER)
    await table.close()
    assert "Biggest winners: Thráin and Brynja, each up 5 mina" in summaries[0]


async def test_a_summary_gives_each_percentage(inn, table, summaries):
    await table.play(GUEST, 2, DEALER)
    await table.bank(HILDA, cut=20)
    await table.play(GUEST, 2, DEALER)
    await table.close()
    assert "cut, at 10% and 20%: 3 mina" in summaries[0]


async def test_a_bank_that_pays_its_purse_away_mid_round_still_pays_the_round(inn, table):
    await table.play(GUEST, 2, DEALER)
    await table.bet(GUEST)
    await inn.act(HILDA, payments.pay, THRAIN, 10400)
    inn.dice.load(*totals(7))
    await table.call(DEALER)
    with refused("bank_is_broke"):
        await table.bet(GUEST)
    await table.bank(THRAIN)
    assert await inn.mina(HILDA, GUEST, DEALER) == [0, 95, 101]
    await table.bet(GUEST)


async def test_a_round_keeps_the_bank_it_began_with_and_the_cut_is_paid_once(inn, table):
    await table.play(GUEST, 2, DEALER)
    await table.bet(GUEST)
    await table.leave(HILDA)
    assert await inn.mina(HILDA, DEALER) == [104, 101]
    inn.dice.load(*totals(2))
    await table.call(DEALER)
    await table.play(GUEST, 2, DEALER)
    await table.leave(DEALER)
    assert await inn.mina(HILDA, GUEST, DEALER) == [118, 70, 102]
    assert await inn.house() == 10 and (await table.shown()).table.closed


async def retire(inn, user):
    await inn.agree(user, retiring.RETIRE, user.name, "Heir")


@pytest.mark.parametrize("go", [retire, lambda inn, user: inn.forget(user)])
async def test_the_bank_goes_for_good_only_between_its_rounds(inn, table, go):
    await inn.act(HILDA, characters.create, "Heir", None)
    await table.bet(GUEST)
    with refused("still_banking", "#1"):
        await go(inn, HILDA)
    inn.dice.load(*totals(2))
    await table.call(DEALER)
    await go(inn, HILDA)
    assert await inn.mina(DEALER) == 101
    await table.play(GUEST, 7, DEALER)
    assert await inn.mina(GUEST) == 95 and (await table.shown()).bank is None


@pytest.mark.parametrize("go", [retire, lambda inn, user: inn.forget(user)])
async def test_the_bot_finishes_the_round_of_a_dealer_who_goes_for_good(inn, table, go):
    await inn.act(DEALER, characters.create, "Heir", None)
    await table.play(GUEST, 2, DEALER)
    await table.play(GUEST, 4, DEALER)
    inn.dice.load(*totals(4))
    await go(inn, DEALER)
    assert await inn.mina(HILDA, GUEST) == [104, 95]


async def test_a_shift_stays_with_its_character(inn, table):
    await inn.act(DEALER, characters.create, "Hob", None)
    await inn.act(DEALER, characters.use, "Hob")
    assert (await table.play(GUEST, 2, DEALER)).dealer.name == "Tom"
    with refused("dealer_cannot_bet"):
        await table.bet(DEALER)
    await table.leave(DEALER)
    assert await inn.purses_of(DEALER) == {"Tom": 101, "Hob": 0}


async def test_the_banks_member_may_deal_but_not_bet(inn):
    table = await Standing(inn).bank(HILDA, cut=50)
    with refused("banker_cannot_bet"):
        await table.bet(HILDA)
    await table.deal(HILDA)
    await table.play(GUEST, 2, HILDA)
    assert (await table.leave(HILDA)).kind == "left_and_closed"
    assert await inn.mina(HILDA) == 110


async def test_taking_up_work_returns_ones_own_bet(inn):
    table = await Standing(inn).open()
    await table.bet(DEALER)
    await table.bet(GUEST)
    await table.deal(DEALER)
    assert await inn.mina(DEALER, GUEST) == [100, 90]


async def test_staff_cannot_push_each_other_out(inn, table):
    with refused("dealer_is_on_shift"):
        await table.deal(THRAIN)
    with refused("dealing_already"):
        await table.deal(DEALER)
    with refused("bank_is_taken"):
        await table.bank(THRAIN)
    with refused("not_working_here"):
        await table.leave(GM)
    with refused("cut_out_of_range"):
        await table.bank(HILDA, cut=51)
    await table.bet(GUEST)
    with refused("only_dealer_begins"):
        await table.call(GUEST)


@pytest.mark.parametrize(("choice", "drawn"), [("stone", 1), ("stones", 7)])
async def test_a_splendarr_dealer_draws_one_stone_or_all(inn, choice, drawn):
    await Standing(inn, "splendarr").deal(DEALER)
    match = await inn.open(BRYNJA, "splendarr", 10)
    await inn.act(THRAIN, lobby.join, match.number)
    match = await inn.act(BRYNJA, lobby.start, match.number)
    match = await inn.move(THRAIN, await inn.move(BRYNJA, match, 3), 5)
    inn.dice.load(*reds(3))
    await inn.move(DEALER, match, choice)
    assert len(inn.dice.loaded) == 7 - drawn
