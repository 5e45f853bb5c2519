"""The picture of a server's own game, with the dice that are hardest to fit."""

import pytest

from bot.games.own.dice import Dice
from bot.ui.pictures import own
from bot.ui.pictures.canvas import Canvas, width_of
from bot.ui.pictures.dice import stand_ins
from bot.ui.pictures.marks import WIDTH

SHAPES = [Dice(10, sides) for sides in (2, 3, 4, 8, 10, 12, 20, 100, 1000)]
MARKED = [
    Dice(10, 8, (100, 2, 3, 4, 5, 6, 7, 8)),
    Dice(10, 2, (-1_000_000, 1_000_000)),
    Dice(10, 4, (-100, 0, 1, 9999)),
    Dice(10, 2, (1, 2), ("Tails", "W" * 16)),
    Dice(3, 2, (1, 2), ("Tails", "Heads")),
]


@pytest.mark.parametrize("dice", [*SHAPES, *MARKED])
def test_a_whole_throw_is_lettered_large_enough_and_on_the_table(monkeypatch, dice):
    lettered = []
    monkeypatch.setattr(Canvas, "text", lambda _, *given: lettered.append(given))
    faces = (dice.every_face[-1],) * dice.count
    row = own.Row(name="W" * 32, dice=dice, faces=faces, figure="−200,000,000", lives=20)
    for count in (1, 2, 4, 8):
        lettered.clear()
        own.draw([row] * count)
        on_dice = [each for each in lettered if len(each) == 4]  # the rest have an anchor
        assert len(on_dice) in (dice.count, dice.count * count)
        assert min(size for _, _, size, *_ in lettered) >= 26
        for (x, _), text, size, _ in on_dice:
            assert 20 < x - width_of(text, size) / 2 < x + width_of(text, size) / 2 < WIDTH - 20


def test_a_long_turn_shows_its_latest_dice_and_says_so(monkeypatch):
    lettered = []
    monkeypatch.setattr(Canvas, "text", lambda _self, _at, text, *_: lettered.append(text))
    own.draw([own.Row(name="Wren", dice=Dice(10, 1000), faces=tuple(range(1, 301)))] * 2)
    shown = [int(text) for text in lettered if text.isdigit()]
    assert shown[-1] == 300 and f"the last {len(shown)} of 300 dice" in lettered


def test_words_that_would_look_alike_are_numbered():
    dice = Dice(1, 4, (1, 2, 3, 4), ("Ace ♥", "Ace ♠", "King", "龍"))
    assert stand_ins(dice) == {1: "#1", 2: "#2", 4: "#4"}
