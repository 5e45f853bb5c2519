import asyncio

import pytest

from bot.engine.admin import books, retiring
from bot.engine.admin.corrections import UNDO, VOID
from bot.engine.economy import payments
from bot.engine.honours.leaderboards import leaderboard
from bot.engine.people import characters, limits
from bot.errors import Refusal
from bot.facts import Fact
from bot.money import Currency
from bot.ui.cards.correction_cards import correction_text
from tests.support.dice import reds, totals
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN, TOM, WREN
from tests.support.refusals import refused


async def backed_duel(inn):
    match = await inn.duel()
    await inn.back(TOM, match.number, 0, 5)
    await inn.back(WREN, match.number, 1, 30)
    inn.dice.load(*reds(3))
    await inn.move(BRYNJA, match, 3)
    return await inn.move(THRAIN, match, 5)


@pytest.mark.parametrize("finished", [False, True])
async def test_a_void_puts_players_crowd_and_leaderboards_back(inn, finished):
    match = await backed_duel(inn)
    if finished:
        await inn.move(THRAIN, match, "concede")
        leaders = (await inn.read(leaderboard, "splendarr")).leaders
        assert [(person.name, net) for person, net in leaders] == [
            ("Tom", 3000),
            ("Brynja", 1000),
            ("Thráin", -1000),
            ("Wren", -3000),
        ]
    await inn.void(match)
    assert await inn.mina(BRYNJA, THRAIN, TOM, WREN) == [100] * 4
    assert (await inn.read(leaderboard, "winnings")).leaders == []
    assert (await inn.engine.scan(SERVER, books.open_books)).takes["splendarr"].matches == 0


async def test_the_house_bears_winnings_that_are_already_spent(inn):
    match = await inn.move(THRAIN, await inn.duel(50), "concede")
    await inn.act(BRYNJA, payments.pay, TOM, 13000)
    assert [share.borne for share in (await inn.void(match)).shares] == [3000, 0]
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [0, 100, 230]
    assert (await inn.engine.scan(SERVER, books.open_books)).house == -3000


async def test_a_void_works_once_however_often_and_from_however_many_previews(inn):
    inn.dice.load(*totals(2))
    match = await inn.open(BRYNJA, "craps", 10)
    previews = [await inn.ask(GM, VOID, match.number, "x") for _ in range(2)]
    confirms = [inn.confirm(GM, VOID, asked) for asked in previews * 3]
    results = await asyncio.gather(*confirms, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 5
    assert await inn.mina(BRYNJA) == 100


async def test_a_void_finds_a_purse_that_has_been_handed_on_twice(inn):
    inn.dice.load(*totals(2))
    match = await inn.open(BRYNJA, "craps", 10)
    for old, new in (("Brynja", "Ylva"), ("Ylva", "Sigrun")):
        await inn.act(BRYNJA, characters.create, new, None)
        await inn.act(BRYNJA, retiring.retire, old, None)
    await inn.void(match)
    assert await inn.mina(BRYNJA) == 100


async def test_a_damaged_match_can_be_voided(inn):
    match = await backed_duel(inn)
    await inn.sql("UPDATE matches SET state = 'x', terms = 'x', rules = 'x', misses = 'x'")
    await inn.void(match)
    assert await inn.mina(BRYNJA, THRAIN, TOM, WREN) == [100] * 4


async def test_grants_takes_and_payments_can_each_be_undone_once(inn):
    done = [
        await inn.give(BRYNJA, 7.25),
        await inn.give(THRAIN, -40),
        await inn.act(TOM, payments.pay, WREN, 1234),
        await inn.act(GM, payments.grant_to_all, [BRYNJA, TOM], 500, None),
    ]
    for each in done:
        await inn.undo(each.entry)
        with refused("undone_already"):
            await inn.undo(each.entry)
    assert await inn.mina(BRYNJA, THRAIN, TOM, WREN) == [100] * 4


async def test_undoing_a_spent_payment_makes_the_payer_whole(inn):
    payment = await inn.act(BRYNJA, payments.pay, THRAIN, 5000)
    await inn.act(THRAIN, payments.pay, TOM, 14000)
    assert [share.borne for share in (await inn.undo(payment.entry)).shares] == [0, 4000]
    assert await inn.mina(BRYNJA, THRAIN) == [100, 0]


async def test_corrections_need_a_reason_a_real_subject_and_a_fresh_preview_of_ones_own(inn):
    match = await inn.open(BRYNJA, "craps", 10)
    await inn.set(turn_seconds=5)
    for request, kind in [
        ((VOID, match.number, "  "), "reason_missing"),
        ((VOID, 2**53 - 1, "x"), "no_such_match"),
        ((UNDO, 2**53 - 1, "x"), "no_such_entry"),
        ((UNDO, 1, "x"), "not_undoable"),
    ]:
        with refused(kind):
            await inn.ask(GM, *request)
    asked = await inn.ask(GM, VOID, match.number, "x")
    with refused("preview_not_yours"):
        await inn.confirm(TOM, VOID, asked)
    inn.now += 3601
    with refused("preview_gone"):
        await inn.confirm(GM, VOID, asked)


async def test_a_grant_is_taken_back_from_the_members_other_characters(inn):
    grant = await inn.give(BRYNJA, 10_000)
    await inn.act(BRYNJA, characters.create, "Ylva", None)
    await inn.act(BRYNJA, payments.pay, BRYNJA, 1_000_000, None, "Brynja")
    await inn.undo(grant.entry)
    assert (await inn.purses_of(BRYNJA), await inn.house()) == ({"Brynja": 0, "Ylva": 100}, 0)


async def test_a_stake_placed_after_the_preview_brings_a_new_one_whose_advice_works(inn):
    match = await inn.move(THRAIN, await inn.duel(100), "concede")
    first = await inn.ask(GM, VOID, match.number, "x")
    lobby_of_hers = await inn.open(BRYNJA, "darts", 200)
    second = await inn.confirm(GM, VOID, first)
    assert second.plan.advice == [Fact("void_first", name="Brynja", amount=20000, match=2)]
    assert await inn.mina(BRYNJA, THRAIN) == [0, 0]
    with refused("preview_gone"):
        await inn.confirm(GM, VOID, first)
    await inn.void(lobby_of_hers)
    await inn.confirm(GM, VOID, await inn.confirm(GM, VOID, second))
    assert (await inn.mina(BRYNJA, THRAIN), await inn.house()) == ([100, 100], 0)


async def test_an_open_match_that_ends_after_the_preview_is_shown_again(inn):
    match = await inn.duel()
    asked = await inn.ask(GM, VOID, match.number, "x")
    await inn.move(THRAIN, match, "concede")
    assert (await inn.confirm(GM, VOID, asked)).plan.question.kind == "ask_void"
    assert await inn.mina(BRYNJA, THRAIN) == [110, 90]


async def test_a_preview_stands_through_play_that_does_not_alter_it(inn):
    asked = await inn.ask(GM, UNDO, (await inn.give(BRYNJA, 5)).entry.number, "x")
    await inn.open(BRYNJA, "darts", 20)
    await inn.confirm(GM, UNDO, asked)
    assert await inn.mina(BRYNJA) == 80


@pytest.mark.parametrize("grant_first", [True, False])
@pytest.mark.parametrize("is_forgotten", [False, True])
async def test_a_grant_that_was_paid_on_is_undone_in_either_order(inn, grant_first, is_forgotten):
    grant = (await inn.give(BRYNJA, 500)).entry
    payment = (await inn.act(BRYNJA, payments.pay, THRAIN, 58000)).entry
    advice = (await inn.ask(GM, UNDO, grant.number, "x")).plan.advice
    assert advice == [Fact("undo_first", name="Brynja", amount=58000, entry=payment.number)]
    if is_forgotten:
        await inn.forget(BRYNJA)
    for entry in (grant, payment) if grant_first else (payment, grant):
        await inn.undo(entry)
    assert await inn.mina(BRYNJA, THRAIN) == [0 if is_forgotten else 100, 100]
    assert await inn.house() == 0


async def test_a_forgotten_members_grant_leaves_nothing_to_take_back(inn):
    grant = await inn.give(BRYNJA, 500)
    await inn.forget(BRYNJA)
    assert "nothing to take back" in correction_text(
        await inn.undo(grant.entry), Currency(), done=True
    )
    assert await inn.house() == 0


async def test_a_gm_has_no_purse_until_they_play_or_are_paid(inn):
    await inn.undo((await inn.give(BRYNJA, 5)).entry)
    await inn.set(turn_seconds=60)
    await inn.act(GM, limits.set_loss_cap, 5)
    assert [person.name for person, _ in (await inn.read(leaderboard, "richest")).leaders] == [
        "Brynja"
    ]
    await inn.act(BRYNJA, payments.pay, GM, 100)
    assert await inn.mina(GM) == 101
