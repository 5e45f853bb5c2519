import pytest

from bot.engine.matches import lobby
from bot.ui.boards.games import game_board
from tests.support.boards import seated, words_on
from tests.support.inn import BRYNJA, THRAIN, TOM, WREN


async def thrown(inn, match, users, faces):
    inn.dice.load(*faces)
    for user in users:
        match = await inn.move(user, match, "throw")
    return match


@pytest.mark.parametrize("opening", [(20, 1), (1, 20, 3)], ids=["guest first", "dealer first"])
async def test_a_guests_dart_is_announced_with_the_dealers_that_follows_it(inn, opening):
    inn.dice.load(*opening)
    match = await inn.act(BRYNJA, lobby.play_dealer, (await inn.open(BRYNJA, "darts", 5)).number)
    match = await thrown(inn, match, [BRYNJA], [20, 12])
    assert ("Brynja rolled 20: bullseye, +5\nThe dealer rolled 12: second ring, +2") in words_on(
        match
    )
    play = game_board(match.game).describe(match)
    assert (play.event, play.about) == ("bullseye", 0)


async def test_a_dart_is_announced_though_an_away_guests_follows_at_once(inn):
    inn.dice.load(20, 1, 2, 2, 2, 2)
    match = await seated(inn, "darts", [BRYNJA, THRAIN])
    for _ in range(2):
        match = await inn.run_out(await inn.move(BRYNJA, match, "throw"))
    assert ("Brynja rolled 16: inner ring, +3\nThráin rolled 1: miss, +0\n") in words_on(
        await thrown(inn, match, [BRYNJA], [16, 1])
    )


async def test_a_tie_break_says_who_is_in_it_and_how_it_fell(inn):
    users = [BRYNJA, THRAIN, TOM, WREN]
    inn.dice.load(20, 15, 10, 5)
    match = await thrown(inn, await seated(inn, "darts", users), users * 3, [9, 9, 9, 1] * 3)
    assert "Tie-break: Brynja, Thráin and Tom tied on 3." in words_on(match)
    match = await thrown(inn, match, users[:3], [12, 4, 12])
    assert "Brynja and Tom tied again, on 12." in words_on(match)
    match = await thrown(inn, match, [BRYNJA], [10])
    assert (
        "\nBrynja rolled 10\nTie-break: Brynja and Tom tied again, on 12. "
        "Highest roll wins: 10 leads."
    ) in words_on(match)
    match = await thrown(inn, match, [TOM], [15])
    assert "Tom took the tie-break: 15 beats 10." in words_on(match)
