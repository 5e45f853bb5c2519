import asyncio

import pytest

from bot.engine.admin import books, corrections
from bot.engine.economy import payments, purses
from bot.engine.matches import crowd
from bot.engine.people import characters
from bot.errors import Refusal
from tests.support.dice import reds, totals
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN, TOM, WREN
from tests.support.refusals import refused


async def undo(inn, entry):
    preview = await inn.act(GM, corrections.hold_undo, entry.number, "a slip")
    return (await inn.act(GM, corrections.undo, preview))[1]


async def backed_duel(inn):
    match = await inn.duel()
    await inn.act(TOM, crowd.back, match.number, 0, 5)
    await inn.act(WREN, crowd.back, match.number, 1, 30)
    inn.dice.load(*reds(3))
    await inn.move(BRYNJA, match, 3)
    return await inn.move(THRAIN, match, 5)


@pytest.mark.parametrize("finished", [False, True])
async def test_a_void_puts_players_crowd_and_leaderboards_back(inn, finished):
    match = await backed_duel(inn)
    if finished:
        await inn.move(THRAIN, match, "concede")
        leaders = await inn.read(purses.leaderboard, "splendarr")
        assert [(person.name, net) for person, net in leaders] == [
            ("Tom", 3000),
            ("Brynja", 1000),
            ("Thráin", -1000),
            ("Wren", -3000),
        ]
    await inn.void(match)
    assert await inn.mina(BRYNJA, THRAIN, TOM, WREN) == [100] * 4
    assert await inn.read(purses.leaderboard, "winnings") == []
    assert (await inn.engine.scan(SERVER, books.open_books)).takes["splendarr"].matches == 0


async def test_the_house_bears_winnings_that_are_already_spent(inn):
    match = await inn.move(THRAIN, await inn.duel(50), "concede")
    await inn.act(BRYNJA, payments.pay, TOM, 13000)
    _, correction, _ = await inn.void(match)
    assert correction.house_bears == 3000
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [0, 100, 230]
    assert (await inn.engine.scan(SERVER, books.open_books)).house == -3000


async def test_a_void_works_once_however_often_and_from_however_many_previews(inn):
    inn.dice.load(*totals(2))
    match = await inn.open(BRYNJA, "craps", 10)
    previews = [
        (await inn.act(GM, corrections.preview_void, match.number, "x"))[0] for _ in range(2)
    ]
    confirms = [inn.act(GM, corrections.void, preview) for preview in previews * 3]
    results = await asyncio.gather(*confirms, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 5
    assert await inn.mina(BRYNJA) == 100


async def test_a_void_finds_a_purse_that_has_been_handed_on_twice(inn):
    inn.dice.load(*totals(2))
    match = await inn.open(BRYNJA, "craps", 10)
    for old, new in (("Brynja", "Ylva"), ("Ylva", "Sigrun")):
        await inn.act(BRYNJA, characters.create, new, None)
        await inn.act(BRYNJA, characters.retire, old, None)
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
        await undo(inn, each.entry)
        with refused("undone_already"):
            await undo(inn, each.entry)
    assert await inn.mina(BRYNJA, THRAIN, TOM, WREN) == [100] * 4


async def test_undoing_a_spent_payment_makes_the_payer_whole(inn):
    payment = await inn.act(BRYNJA, payments.pay, THRAIN, 5000)
    await inn.act(THRAIN, payments.pay, TOM, 14000)
    assert (await undo(inn, payment.entry)).house_bears == 4000
    assert await inn.mina(BRYNJA, THRAIN) == [100, 0]


async def test_retcons_need_a_reason_a_real_subject_and_a_fresh_preview(inn):
    match = await inn.open(BRYNJA, "craps", 10)
    await inn.set(turn_seconds=5)
    for attempt, kind in [
        (inn.act(GM, corrections.preview_void, match.number, "  "), "reason_missing"),
        (inn.act(GM, corrections.preview_void, 2**53 - 1, "x"), "no_such_match"),
        (inn.read(corrections.plan_undo, 2**53 - 1, "x"), "no_such_entry"),
        (inn.read(corrections.plan_undo, 1, "x"), "not_undoable"),
    ]:
        with refused(kind):
            await attempt
    preview, _ = await inn.act(GM, corrections.preview_void, match.number, "x")
    inn.now += 3601
    with refused("preview_gone"):
        await inn.act(GM, corrections.void, preview)
