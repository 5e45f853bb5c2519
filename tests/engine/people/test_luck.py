import pytest

from bot.engine.matches import lobby, receipts, rematch
from bot.engine.people.luck import keep_phrase
from bot.errors import Refusal
from tests.support.inn import BRYNJA, THRAIN, TOM
from tests.support.tables import Standing


async def waiting(inn, user):
    return (await inn.act(user, receipts.next_commitment))[1]


async def on_receipt(inn, match):
    return (await inn.proof(match.number)).receipt.luck


async def test_a_kept_phrase_goes_into_the_real_dice_of_one_bet(inn):
    inn.engine.roll = None
    await inn.act(BRYNJA, keep_phrase, "an old one")
    await inn.act(BRYNJA, keep_phrase, " red  moon ")
    first, second = [await inn.open(BRYNJA, "craps", 5) for _ in range(2)]
    receipt = (await inn.proof(first.number)).receipt
    assert (receipt.luck, receipt.fault()) == (("red moon",), None)
    assert await on_receipt(inn, second) == ()
    await inn.act(BRYNJA, keep_phrase, "once more")
    again = await inn.act(BRYNJA, rematch.play_again, second.number)
    assert await on_receipt(inn, again) == ("once more",)


async def test_a_joiner_uses_theirs_and_a_backer_keeps_theirs(inn):
    for user in (BRYNJA, THRAIN, TOM):
        await inn.act(user, keep_phrase, user.name)
    match = await inn.duel()
    await inn.back(TOM, match.number, 0, 1)
    await inn.idle_to_the_end(match)
    assert await on_receipt(inn, match) == ("Brynja", "Thráin")
    assert [await waiting(inn, user) for user in (BRYNJA, THRAIN, TOM)] == [None, None, "Tom"]


async def test_a_refused_bet_and_one_with_its_own_phrase_leave_it_waiting(inn):
    await inn.act(BRYNJA, keep_phrase, "kept")
    with pytest.raises(Refusal):
        await inn.open(BRYNJA, "darts", 500)
    assert await on_receipt(inn, await inn.open(BRYNJA, "craps", 5, luck="typed")) == ("typed",)
    assert await waiting(inn, BRYNJA) == "kept"


@pytest.mark.parametrize("has_company", [False, True])
async def test_it_outlasts_a_bet_that_is_replaced_or_taken_back(inn, has_company):
    table = await Standing(inn).open()
    if has_company:
        await table.bet(TOM)
    await inn.act(BRYNJA, keep_phrase, "kept")
    await table.bet(BRYNJA, 5)
    await table.take_back(BRYNJA)
    assert await waiting(inn, BRYNJA) == "kept"
    await table.bet(BRYNJA, 5)
    assert await on_receipt(inn, await table.play(BRYNJA, 7, stake=10)) == ("kept",)
    assert await waiting(inn, BRYNJA) is None


async def test_a_lobby_gives_phrases_back_but_not_over_a_newer_one(inn):
    for user in (BRYNJA, THRAIN):
        await inn.act(user, keep_phrase, "old")
    match = await inn.duel(start=False)
    await inn.act(THRAIN, keep_phrase, "new")
    await inn.act(BRYNJA, lobby.cancel, match.number)
    assert [await waiting(inn, user) for user in (BRYNJA, THRAIN)] == ["old", "new"]
    await inn.void(await inn.duel())
    assert await waiting(inn, BRYNJA) is None
