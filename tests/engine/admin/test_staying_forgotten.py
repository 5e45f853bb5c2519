import pytest

from bot.engine.economy import payments
from bot.engine.matches import lobby, refereeing
from bot.engine.people import limits, members
from tests.support.inn import BRYNJA, GM, THRAIN, TOM, WREN
from tests.support.refusals import refused
from tests.support.rosters import bring_in, by_name


async def test_nobody_elses_act_brings_a_forgotten_member_back(inn):
    await inn.act(TOM, members.welcome)
    await inn.forget(TOM)
    for act in (
        inn.act(WREN, payments.pay, TOM, 100),
        inn.give(TOM, 5),
        inn.open(WREN, "splendarr", 0, opponent=TOM),
        inn.open(WREN, "wager", 0, caption="A race", referee=TOM),
    ):
        with refused("stays_forgotten"):
            await act
    done = await inn.act(GM, payments.grant_to_all, [TOM, WREN], 500, None)
    assert done.entry.fact.values["members"] == 1
    assert str(TOM.id) not in await inn.everything()
    await inn.act(TOM, members.welcome)
    await inn.act(WREN, payments.pay, TOM, 100)
    assert await inn.mina(TOM) == 1


async def test_a_break_outlasts_being_forgotten_twice(inn):
    await bring_in(inn, by_name(("Hilda", "tom", 5)))
    until = await inn.act(TOM, limits.take_break, 48)
    for _ in range(2):
        await inn.forget(TOM)
    await inn.act(TOM, members.welcome)
    assert (await inn.read(limits.standing, TOM.id)).break_until == until


async def test_the_stipend_falls_due_when_it_would_have(inn):
    await inn.set(stipend_mina=10)
    *_, due_at = await inn.act(TOM, payments.claim_stipend, None)
    await inn.forget(TOM)
    inn.now = due_at - 1
    with refused("stipend_not_due"):
        await inn.act(TOM, payments.claim_stipend, None)
    inn.now = due_at
    await inn.act(TOM, payments.claim_stipend, None)
    assert await inn.mina(TOM) == 10


@pytest.mark.parametrize("end", ["ruled", "voided"])
async def test_a_wager_that_has_begun_keeps_its_title_until_it_ends(inn, end):
    match = await inn.open(BRYNJA, "wager", 5, caption="Who fells Tom?", referee=WREN)
    for user, step in ((TOM, lobby.join), (TOM, lobby.leave), (THRAIN, lobby.join)):
        await inn.act(user, step, match.number)
    await inn.act(WREN, lobby.start, match.number)
    await inn.forget(TOM)
    assert await inn.sql("SELECT caption FROM matches") == [("Who fells Tom?",)]
    if end == "ruled":
        await inn.agree(WREN, refereeing.RULING, match.number, "draw")
    else:
        await inn.void(match)
    assert "Tom" not in await inn.everything()
