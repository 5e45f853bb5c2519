import random

import pytest

from tests.support.dice import totals


@pytest.fixture
async def board(tavern):
    return await tavern.gm.slash("gm table open", game="craps", stakes="standard")


async def test_twenty_rounds_take_one_press_a_guest_and_one_message(tavern, board):
    chance, presses, places = random.Random(20), 0, 0
    everybody = [tavern.brynja, tavern.thrain, tavern.tom, tavern.wren]
    seated, rows = everybody[:2], [*board.buttons, *board.disabled_buttons]
    for number in range(1, 21):
        if number % 3 == 0:  # the longest there leaves, and others come
            others = [each for each in everybody if each not in seated]
            seated = chance.sample(others, min(len(others), chance.randint(1, 2))) + seated[:-1]
        for each in seated:
            await each.press(board, "Bet 5")
            presses += 1
            if number == 1:  # later, a round can begin at once, with the last bet that it awaits
                assert "Next bets" in board.text
            if number == 10 and each is seated[0]:
                await tavern.restart(down_seconds=600)
        await tavern.wait(16)
        assert f"Craps #{number}\n" in board.text and "Next bets" not in board.text
        places += board.text.count("· purse")
        assert sorted([*board.buttons, *board.disabled_buttons]) == sorted(rows)
    assert presses == places > 40
    assert [each.id for each in tavern.messages() if not each.is_private] == [board.id]
    print(f"20 rounds, {places} bets, {presses} presses, 1 message")


async def test_an_idle_table_costs_no_requests(tavern, board):
    await tavern.brynja.press(board, "Bet 5")
    await tavern.wait(60)
    before = len(tavern.env.http_requests)
    await tavern.wait(86400)
    assert len(tavern.env.http_requests) == before


async def test_refusals_are_private_and_change_nothing(tavern, board):
    await tavern.gm.slash("gm take", member=tavern.gm, amount=84)
    board = await tavern.gm.slash("table bank", game="craps")
    stale, guests = board.buttons["Bet 5"], [tavern.add(f"Guest {n}") for n in range(6)]
    for each in guests[:5]:
        await each.press(board, "Bet 5")
    before = board.text
    assert (await guests[5].press(board, "Bet 10")).refuses("bank_cannot_cover", "7 mina")
    assert (await tavern.gm.press(board, "Bet 5")).refuses("banker_cannot_bet")
    assert (await guests[0].press(board, "Bet 5")).refuses("bet_is_down")
    assert board.text == before
    await guests[5].press(board, "Bet 5")
    assert (await tavern.tom.press(board, "Bet 5")).refuses("round_is_full")
    await tavern.wait(16)
    assert (await guests[0].press_stale(board, stale)).refuses("round_has_gone")
    assert await tavern.tom.balance() == "Tom has 100 mina"


async def test_the_board_follows_its_terms(tavern):
    board = await tavern.gm.slash("gm table open", game="craps", minutes=60)
    assert "10–20" in board.text and "closes <t:" in board.text
    stale = board.buttons["Bet 10"]
    await tavern.set("craps.payout", 2)
    assert "pays 2x" in board.text
    assert (await tavern.tom.press_stale(board, stale)).refuses("terms_have_changed")
    await tavern.restart(rules=tavern.config.rules.changed({"craps.high_max_stake": 30}))
    assert "Bet 30" in board.buttons
    await tavern.wait(3601)
    assert "this table has closed" in board.text and board.buttons == {}


async def test_another_bet_is_typed_and_starts_from_the_last(tavern, board):
    await tavern.tom.fill(board, "Other bet", stake="7")
    assert "Next bets: Tom 7" in board.text
    await tavern.tom.press(board, "Roll")
    await tavern.tom.press(board, "Other bet")
    assert "'value': '7'" in str(tavern.tom.last.modal)


async def test_the_games_command_bets_where_a_person_deals(tavern, board):
    own = await tavern.tom.slash("craps", stake=5)
    assert "Play again" in own.buttons
    await tavern.gm.slash("table deal", game="craps")
    board = await tavern.tom.slash("craps", stake=6)
    assert "Next bets: Tom 6" in board.text and "Keeper deals" in board.text
    assert [each.id for each in tavern.messages() if "Craps table" in each.text] == [board.id]
    assert "Join" in (await tavern.wren.slash("craps", stake=6, seats=2)).buttons


async def test_resume_moves_the_board_for_anybody_and_leaves_no_stub(tavern, board):
    moved = await tavern.wren.slash("resume")
    assert [each.id for each in tavern.messages()] == [moved.id] != [board.id]
    await tavern.wren.press(moved, "Bet 5")
    assert "Wren 5" in moved.text


async def test_a_deleted_board_comes_back_with_its_round(tavern, board):
    tavern.dice.load(*totals(7))
    await tavern.tom.press(board, "Bet 10")
    tavern.env.backend.delete_message(tavern.channel.id, board.id)
    await tavern.wait(16)
    board = await tavern.tom.slash("resume")
    assert "Tom wins 15" in board.text and len(tavern.messages()) == 1


async def test_a_forgotten_guest_is_taken_off_the_board(tavern, board):
    await tavern.tom.press(board, "Bet 10")
    await tavern.wait(16)
    await tavern.tom.press(await tavern.tom.slash("privacy forget"), "Confirm")
    assert "Craps #1" in board.text and "Tom" not in board.text


async def test_a_guest_whose_bet_is_waiting_is_not_told_to_bet(tavern):
    board = await tavern.gm.slash("gm table open", game="blackjack")
    await tavern.tom.press(board, "Bet 10")
    tavern.dice.load(10, 5, 10, 7)
    await tavern.tom.press(board, "Deal")
    assert (await tavern.wren.press(board, "Hit")).refuses("not_in_round")
    await tavern.wren.press(board, "Bet 10")
    assert (await tavern.wren.press(board, "Hit")).refuses("in_next_round")
