"""A dealer who stops to write a post keeps their seat."""

import pytest

from tests.support.dice import totals

TURN, HOLD, HOUR = 300, 1800, 3600


@pytest.fixture
async def board(tavern):
    return await tavern.gm.slash(
        "gm table open", game="craps", stakes="standard", dealer=tavern.wren, dealer_cut=50
    )


async def miss_two_rounds(tavern, board):
    tavern.dice.load(*totals(2, 2))
    for _ in range(2):
        await tavern.tom.press(board, "Bet 10")
        await tavern.wait(TURN + 1)


def pings(tavern):
    return [each for each in tavern.messages() if each.stored.ping_user_ids]


async def test_hold_stops_the_clock_for_half_an_hour_and_bets_can_still_be_taken_back(
    tavern, board
):
    assert "Hold" in board.disabled_buttons
    for each in (tavern.tom, tavern.brynja):
        await each.press(board, "Bet 10")
    await tavern.wait(TURN - 60)
    assert pings(tavern)
    assert (await tavern.tom.press(board, "Hold")).refuses("only_dealer_holds")
    hold = board.buttons["Hold"]
    await tavern.wren.press(board, "Hold")
    assert "Wren is writing" in board.text and not pings(tavern)
    assert (await tavern.wren.press_stale(board, hold)).refuses("held_already")

    await tavern.brynja.press(board, "Take back")
    assert await tavern.brynja.balance() == "Brynja has 100 mina"
    await tavern.restart(down_seconds=600)
    await tavern.wait(HOLD + 50)
    assert "Next bets: Tom 10" in board.text and pings(tavern)
    await tavern.wait(11)
    assert "Craps #1" in board.text


async def test_hold_comes_once_a_round_before_it_or_within_it(tavern, board):
    tavern.dice.load(*totals(4, 5, 4, 6, 5))
    await tavern.tom.press(board, "Bet 10")
    await tavern.wren.press(board, "Hold")
    await tavern.wren.press(board, "Roll")
    assert "Hold" in board.disabled_buttons and "is writing" not in board.text
    for _ in range(2):
        await tavern.wren.press(board, "Roll")

    await tavern.tom.press(board, "Bet 10")
    await tavern.wren.press(board, "Roll")
    await tavern.wren.press(board, "Hold")
    await tavern.wait(HOLD + TURN - 1)
    assert "Wren is writing" in board.text and "3 rolls left" in board.text
    await tavern.wren.press(board, "Roll")
    await tavern.wait(TURN + 1)
    assert "Time ran out for Wren" in board.text


async def test_a_dealer_cannot_hold_a_guests_clock(tavern):
    board = await tavern.gm.slash("gm table open", game="blackjack", dealer=tavern.wren)
    tavern.dice.load(10, 5, 10, 7)
    await tavern.tom.press(board, "Bet 10")
    hold = board.buttons["Hold"]
    await tavern.wren.press(board, "Deal")
    assert (await tavern.wren.press_stale(board, hold)).refuses("nothing_to_hold")


async def test_the_bot_deals_for_no_cut_until_an_absent_dealer_presses(tavern, board):
    await miss_two_rounds(tavern, board)
    assert "Wren is away, so the bot deals" in board.text
    tavern.dice.load(*totals(2, 2, 2))
    await tavern.tom.press(board, "Bet 10")
    assert "Craps #3" in board.text
    assert await tavern.wren.balance() == "Wren has 105 mina"  # of the first round alone
    assert (await tavern.wren.press(board, "Bet 5")).refuses("dealer_cannot_bet")
    assert (await tavern.tom.press(board, "I'm back")).refuses("not_the_dealer")

    await tavern.wait(HOUR - 60)
    await tavern.wren.press(board, "I'm back")
    await tavern.wait(HOUR)
    assert "Wren deals for 50%" in board.text
    await tavern.tom.press(board, "Bet 10")
    await tavern.wren.press(board, "Roll")
    assert await tavern.wren.balance() == "Wren has 110 mina"


async def test_beginning_a_round_is_a_press_too(tavern, board):
    await miss_two_rounds(tavern, board)
    await tavern.brynja.press(board, "Bet 10")
    tavern.dice.load(*totals(2))
    await tavern.wren.press(board, "Roll")
    assert "Wren deals" in board.text and await tavern.wren.balance() == "Wren has 110 mina"


async def test_an_hour_away_ends_the_shift_but_an_outage_does_not_count(tavern, board):
    await miss_two_rounds(tavern, board)
    await tavern.restart(down_seconds=2 * HOUR)
    await tavern.wait(HOUR - 60)
    assert "Wren is away" in board.text
    await tavern.wait(61)
    assert "Wren has been away for an hour" in tavern.messages()[-1].text
    assert "Wren" not in board.text and "I'm back" not in board.buttons


async def test_other_staff_can_take_an_absent_dealers_place(tavern, board):
    assert (await tavern.gm.slash("table deal", game="craps")).refuses("dealer_is_on_shift")
    await miss_two_rounds(tavern, board)
    board = await tavern.gm.slash("table deal", game="craps")
    await tavern.wait(2 * HOUR)
    assert "Keeper deals" in board.text
    assert not any("away for an hour" in each.text for each in tavern.messages())


async def test_a_dealer_of_darts_can_hold_go_away_and_come_back(tavern):
    card = await tavern.gm.slash("gm table open", game="darts", dealer=tavern.wren)

    async def darts():
        match = await tavern.tom.slash("darts", stake=0, seats=2)
        await tavern.brynja.press(match, "Join")
        return match

    first = await darts()
    await tavern.wren.press(first, "Hold")
    for seconds in (TURN + 1, TURN + 1):
        assert "Roll for order" in first.buttons
        await darts()
        await tavern.wait(seconds)
    assert "Throw" in first.buttons and "Wren is away" in card.text
    assert "Throw" in (await darts()).buttons
    await tavern.wren.press(card, "I'm back")
    assert "Away" not in first.text and "Roll for order" in (await darts()).buttons
