import pytest

from bot.engine.matches import lobby, moves
from bot.engine.tables import opening
from tests.support.dice import reds, totals
from tests.support.inn import BRYNJA, GM, THRAIN, TOM
from tests.support.refusals import refused


async def test_a_lobby_that_never_starts_refunds_everyone(inn):
    match = await inn.duel(start=False)
    await inn.back(TOM, match.number, 0, 50)
    assert match.deadline == inn.now + 900
    assert (await inn.run_out(match)).status == "cancelled"
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [100, 100, 100]


async def test_a_guest_who_goes_idle_on_19_stands(inn):
    inn.dice.load(10, 9, 10, 8)
    await inn.run_out(await inn.open(BRYNJA, "blackjack", 10))
    assert await inn.mina(BRYNJA) == 105


async def test_an_early_alarm_changes_nothing(inn):
    match = await inn.duel()
    inn.now += 149
    assert await inn.wake(match) == match


async def test_one_side_laying_leaves_the_others_buttons_and_clock_alone(inn):
    before = await inn.duel()
    inn.now += 100
    after = await inn.move(BRYNJA, before, 3)
    assert (after.prompt, after.deadline) == (before.prompt, before.deadline)
    inn.now += 50
    for _ in range(2):
        await inn.wake(after)
    assert [call.board.shown.awaited for call in await inn.next_messages()] == [(THRAIN.id,)]


async def test_after_two_missed_clocks_a_seat_is_played_at_once_until_it_presses(inn):
    match = await inn.duel()
    inn.dice.load(*reds(3) * 4)
    for _ in range(2):
        assert match.view.ready == (False, False)
        match = await inn.run_out(await inn.move(BRYNJA, match, 3))
    assert (match.away, match.view.ready) == ((1,), (False, True))
    match = await inn.move(BRYNJA, match, 3)
    match = await inn.move(THRAIN, match, 6)
    assert (match.away, match.view.ready) == ((), (False, True))
    match = await inn.move(BRYNJA, match, 3)
    assert (match.view.draw.swords, match.view.ready) == ((3, 6), (False, False))


async def test_a_move_between_two_misses_starts_the_count_again(inn):
    inn.dice.load(*reds(3) * 3)
    match = await inn.run_out(await inn.duel())
    await inn.move(BRYNJA, match, 3)
    assert (await inn.run_out(await inn.move(THRAIN, match, 5))).away == ()


async def test_a_human_dealer_paces_the_dice_and_the_bot_steps_in(inn):
    await inn.set(dealer_pace_seconds=2)
    await inn.act(GM, opening.open_table, "craps", dealer=TOM)
    with refused("dealer_cannot_bet"):
        await inn.open(TOM, "craps", 10)
    inn.dice.load(*totals(4, 5, 6, 4))
    match = await inn.move(TOM, await inn.open(BRYNJA, "craps", 10), "roll")
    waits = []
    while match.is_open:
        waits.append(match.deadline - inn.now)
        match = await inn.run_out(match)
    assert (waits, await inn.mina(BRYNJA)) == ([300, 300, 2], 105)


@pytest.mark.parametrize("other_side_has_laid", [False, True])
async def test_coming_back_takes_up_bars_that_nobody_has_seen(inn, other_side_has_laid):
    await inn.act(GM, opening.open_table, "splendarr", dealer=TOM)
    match = await inn.duel()
    for _ in range(2):
        inn.dice.load(*reds(3))
        match = await inn.move(TOM, await inn.run_out(await inn.move(BRYNJA, match, 3)), "stones")
    if other_side_has_laid:
        await inn.move(BRYNJA, match, 3)
    match = await inn.act(THRAIN, moves.come_back, match.number)
    assert (match.view.ready, match.notice.kind) == ((other_side_has_laid, False), "welcome_back")
    assert THRAIN.id in match.awaited and match.deadline == inn.now + 300


async def test_a_lobby_that_fills_at_the_last_moment_gets_a_fresh_clock(inn):
    challenge = await inn.open(BRYNJA, "splendarr", 5, opponent=THRAIN)
    darts = await inn.open(BRYNJA, "darts", 5)
    inn.now += 880
    joined = [await inn.act(THRAIN, lobby.join, each.number) for each in (challenge, darts)]
    assert [match.deadline - inn.now for match in joined] == [900, 300]


async def test_one_clock_plays_a_low_hand_until_it_is_safe_no_longer(inn):
    inn.dice.load(1, 2, 10, 8, 3, 4, 9)
    match = await inn.run_out(await inn.open(BRYNJA, "blackjack", 10))
    assert (match.view.hands, match.status) == (((1, 2, 3, 4, 9),), "finished")
