from itertools import combinations

import pytest

from bot.games.blackjack import View
from bot.ui.pictures import blackjack, canvas
from bot.ui.pictures.canvas import Canvas, Pen
from bot.ui.pictures.marks import WIDTH

LONGEST_HAND = 22  # twenty 1s, and a Double
FRAME = 9
STUDS = 4


@pytest.fixture
def painted(monkeypatch):
    """The box of every card and word that goes on a canvas, and the size of the last canvas."""
    boxes, size = [], []

    def note(drawn):
        size[:] = WIDTH, drawn.height
        boxes[:] = [
            (left, top, left + piece.image.width, top + piece.image.height)
            for piece, left, top, _ in drawn.marks[STUDS:]
        ]

    monkeypatch.setattr(Canvas, "png", note)
    return boxes, size


def overlapping(boxes):
    return [
        (one, other)
        for one, other in combinations(boxes, 2)
        if one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
    ]


def hands_of(length):
    """The lowest, a bust one, and one with a card face down."""
    lowest = (1,) * length
    yield lowest, False
    yield (*lowest[2:], 11, 11), False
    if length == 2:
        yield (10,), True
        yield (11,), True


@pytest.mark.parametrize("seats", range(1, 7))
@pytest.mark.parametrize("name", ["Þjóðólfr (Ágy)", "W" * 32, "Ярослав"])
def test_nothing_overlaps_or_leaves_the_table_whatever_the_hands(painted, seats, name):
    boxes, size = painted
    for length in range(2, LONGEST_HAND + 1):
        for hand, face_down in hands_of(length):
            blackjack.draw(View((hand,) * seats, hand, face_down, ()), name, [name] * seats, ())
            assert len(boxes) >= (seats + 1) * (len(hand) + 2)
            assert overlapping(boxes) == []
            for left, top, right, bottom in boxes:
                assert min(left, top, size[0] - right, size[1] - bottom) > FRAME


@pytest.mark.parametrize("seats", [1, 2, 6])
def test_a_cards_number_can_be_read_however_long_the_hand(monkeypatch, seats):
    sizes, write = [], Pen.text

    def noted(pen, centre, text, size, fill):
        sizes.append(size * pen._scale / canvas._SMOOTHING)
        write(pen, centre, text, size, fill)

    monkeypatch.setattr(Pen, "text", noted)
    for piece in (blackjack._card, blackjack._tile):
        piece.cache_clear()
    for length in range(2, LONGEST_HAND + 1):
        hand = (1,) * length
        blackjack.draw(View((hand,) * seats, hand, False, ()), "Hob", ["Pip"] * seats, ())
    assert min(sizes) >= 26
