import pytest

from bot.engine.matches import lobby
from bot.games import BUILT_IN
from bot.games.game import CONCEDE
from bot.ui.boards.games import BOARDS
from tests.support.boards import seated, words_on
from tests.support.dice import reds
from tests.support.inn import BRYNJA, GM, THRAIN, TOM, WREN
from tests.support.tricks import Tricks, TricksBoard


@pytest.fixture(autouse=True)
def a_game_of_three_sides(monkeypatch):
    monkeypatch.setitem(BUILT_IN, "tricks", Tricks())
    monkeypatch.setitem(BOARDS, "tricks", TricksBoard)


async def test_a_friendly_team_match_ends_naming_its_winners(inn):
    match = await seated(inn, "splendarr", [BRYNJA, TOM, THRAIN, WREN], 0, team_size=2)
    assert "Thráin and Wren win this friendly game." in words_on(
        await inn.concede(match, BRYNJA, TOM)
    )


@pytest.mark.parametrize("loser", [BRYNJA, THRAIN])
async def test_a_crowd_that_backed_one_side_is_told_why_it_is_refunded(inn, loser):
    match = await inn.duel()
    await inn.back(TOM, match.number, 1, 5)
    inn.dice.load(*reds(3))
    await inn.move(BRYNJA, match, 3)
    match = await inn.move(THRAIN, match, 5)
    assert "The crowd backed only Thráin, so its bets will come back." in words_on(match)
    match = await inn.move(loser, match, CONCEDE)
    assert "refunded, as only Thráin was backed\nTom gets 5 mina back" in words_on(match)


async def test_a_crowd_is_told_that_the_match_ended_too_soon(inn):
    match = await inn.duel()
    for seat, backer in enumerate((TOM, WREN)):
        await inn.back(backer, match.number, seat, 5)
    match = await inn.move(THRAIN, match, CONCEDE)
    assert "refunded, as the match ended while bets were open" in words_on(match)


async def test_a_crowd_is_told_that_it_missed_the_winner_of_three(inn):
    match = await inn.open(BRYNJA, "tricks", 10)
    for user in (THRAIN, TOM):
        await inn.act(user, lobby.join, match.number)
    for seat, backer in enumerate((WREN, GM)):
        await inn.back(backer, match.number, seat, 5)
    inn.dice.load(1, 2, 3, 4, 98, 99)
    match = await inn.idle_to_the_end(await inn.act(BRYNJA, lobby.start, match.number))
    assert "refunded, as nobody backed Tom" in words_on(match)
