"""Buttons and forms of the matches in `release-1.db`, which `tests/support/phases.py` made.

Match N was opened by guest 4N−4 and joined by the next. Tom deals from 18 on.
"""

import pytest
import pytest_asyncio

from tests.released.replay import OPEN_MATCHES, TOM, guest, mentions, replaying

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def replay(tmp_path_factory):
    async with replaying(OPEN_MATCHES, tmp_path_factory.mktemp("matches")) as replay:
        yield replay


@pytest.mark.parametrize(
    ("custom_id", "user", "match", "before", "rolled"),
    [
        ("ale:move:4:3:hit", guest(13), 4, [2, 3, 4, 5, 6, 7], [8]),
        ("ale:move:7:3:throw", guest(25), 7, [20, 1, 5], [17]),
        ("ale:move:18:1:roll", TOM, 18, [], [3, 5]),
        ("ale:move:19:1:deal", TOM, 19, [], [4, 6, 9, 3]),
        ("ale:move:21:1:order", TOM, 21, [], [6, 14]),
        ("ale:move:22:2:stones", TOM, 22, [], [1, 2, 3, 10, 11, 1, 2]),
    ],
)
async def test_a_move_rolls_its_dice_in_its_match(replay, custom_id, user, match, before, rolled):
    await replay.press(user, custom_id, dice=rolled)
    assert await replay.faces(match) == before + rolled


async def test_the_last_dart_of_a_tie_break_wins_the_pot(replay):
    await replay.press(guest(29), "ale:move:8:9:throw", dice=[19])
    assert [await replay.mina(guest(each)) for each in (28, 29)] == [90, 110]


async def test_a_button_from_an_earlier_prompt_does_nothing(replay):
    await replay.press(guest(32), "ale:move:9:1:throw")
    assert await replay.faces(9) == [20, 1]


async def test_the_dealer_turns_the_card_and_can_then_draw(replay):
    await replay.press(TOM, "ale:move:20:3:reveal")
    board = replay.message_with("ale:move:20:3:reveal")
    replay.tavern.dice.load(11)
    (label,) = [each for each, custom_id in board.buttons.items() if "draw" in custom_id]
    await replay.member(TOM).press(board, label)
    assert await replay.faces(20) == [10, 9, 2, 2, 11]


async def test_bars_laid_against_the_house_bring_the_stones(replay):
    await replay.press(guest(64), "ale:move:17:1:4", dice=[1] * 7)
    assert await replay.faces(17) == [1] * 7


async def test_secret_shows_a_side_what_it_laid(replay):
    answer = await replay.press(guest(44), "ale:secret:12")
    assert answer.is_private and mentions(answer, "2 swords")


async def test_return_stops_the_bot_laying_for_a_player(replay):
    await replay.press(guest(61), "ale:return:16")
    await replay.press(guest(61), "ale:move:16:5:2")
    await replay.press(guest(60), "ale:move:16:5:3", dice=[1] * 7)
    # Had they still been away, the bot would have laid four swords again for the next round.
    assert not mentions(await replay.press(guest(61), "ale:secret:16"), "4 swords")


async def test_join_takes_the_next_seat(replay):
    await replay.press(guest(100), "ale:join:6")
    assert await replay.places(guest(100)) == [(6, "seat", 2, 10)]


async def test_join_with_a_side_takes_a_seat_on_it(replay):
    await replay.press(guest(101), "ale:join:10:1")
    assert await replay.places(guest(101)) == [(10, "seat", 1, 10)]


async def test_join_asks_for_a_stake_in_a_game_against_the_house(replay):
    await replay.press(guest(102), "ale:join:3")
    await replay.member(guest(102)).submit(stake="6")
    assert await replay.places(guest(102)) == [(3, "seat", 2, 6)]


async def test_a_join_form_that_was_left_open_takes_a_seat(replay):
    await replay.submit(guest(103), "ale:join-form:1", "ale:join:1", stake="7", luck="a red moon")
    assert await replay.places(guest(103)) == [(1, "seat", 2, 7)]


@pytest.mark.parametrize(("custom_id", "side"), [("ale:back:11:0", 0), ("ale:back:11:1", 1)])
async def test_back_asks_for_a_bet_on_its_side(replay, custom_id, side):
    await replay.press(guest(104 + side), custom_id)
    await replay.member(guest(104 + side)).submit(stake="8")
    assert await replay.places(guest(104 + side)) == [(11, "crowd", side, 8)]


async def test_a_back_form_that_was_left_open_has_expired(replay):
    answer = await replay.submit(guest(106), "ale:back-form:11:0", "ale:back:11:0", stake="9")
    assert answer.refuses("unknown_button") and await replay.places(guest(106)) == []
