"""What must be true of each game's board."""

import re

import pytest

from bot.engine.core.transaction import User
from bot.engine.tables import opening
from bot.games import BUILT_IN
from bot.ui.pictures.canvas import Canvas
from tests.support.boards import seated, words_on
from tests.support.inn import BRYNJA, GM, THRAIN, guest

STAND_IN = re.compile(r"Seat \d|Player \d|Amber|Jade|Dealer")


@pytest.mark.parametrize("game", ["blackjack", "darts", "splendarr"])
async def test_a_label_in_the_picture_stands_beside_its_name_in_the_text(inn, monkeypatch, game):
    names = ["Ярослав", "千尋", "Ольга"]
    *users, dealer = (User(guest(number).id, name) for number, name in enumerate(names))
    await inn.act(GM, opening.open_table, game, dealer=dealer)
    inn.dice.load(2, 6, 3, 4, 5, 6)
    match, lettered = await seated(inn, game, users), []
    monkeypatch.setattr(Canvas, "text", lambda _self, _at, text, *_: lettered.append(text))
    for _ in range(3):
        lettered.clear()
        in_text = re.findall(rf"({'|'.join(names)}) \((.*?)\)", words_on(match, pictures=True))
        expected = {
            "blackjack": [("Ольга", "Dealer"), ("Ярослав", "Seat 1"), ("千尋", "Seat 2")],
            "splendarr": [("Ярослав", "Amber"), ("千尋", "Jade")],
        }
        assert [label for _, label in in_text] == list(filter(STAND_IN.fullmatch, lettered))
        if game == "darts":
            order = match.view.order or (0, 1)
            assert in_text == [(names[seat], f"Player {n}") for n, seat in enumerate(order, 1)]
        else:
            assert in_text == expected[game]
        match = await inn.run_out(match)


@pytest.mark.parametrize("game", BUILT_IN)
async def test_a_name_that_a_picture_can_letter_needs_no_label(inn, game):
    assert not STAND_IN.search(words_on(await seated(inn, game, [BRYNJA, THRAIN]), pictures=True))


@pytest.mark.parametrize(
    ("game", "moves", "promise"),
    [
        ("craps", 0, "7 or 11 wins"),
        ("craps", 1, "3 rolls left"),
        ("blackjack", 0, "not dealt yet"),
        ("darts", 0, "First, a d20 each"),
        ("darts", 1, "throws first"),
        ("darts", 2, "Round 1 of 3"),
        ("splendarr", 0, "lay your bars"),
    ],
)
async def test_a_voided_board_promises_nothing_more(inn, game, moves, promise):
    await inn.act(GM, opening.open_table, game, dealer=guest(0))
    inn.dice.load(2, 3)
    match = await seated(inn, game, [BRYNJA, THRAIN])
    for _ in range(moves):
        match = await inn.run_out(match)
    assert promise in words_on(match)
    await inn.void(match)
    assert promise not in words_on(await inn.view_match(match))
