"""The dealer's hand above the guests'."""

from collections.abc import Sequence
from functools import lru_cache

from bot.games.blackjack import BEST, Hand, View
from bot.games.game import DEALER
from bot.ui.pictures.canvas import Box, Canvas, Pen, label, width_of
from bot.ui.pictures.marks import Piece
from bot.ui.pictures.palettes import BRASS, CREAM, FADED, INK, RED

_FACE_DOWN = 0
_BUST = "#ff8a7a"
_BUST_ROOM = 90  # kept free after a name
_NUMBER_SIZE = 68  # on a card 100 wide
_GAP = 2


@lru_cache(maxsize=256)
def _card(value: int, width: int) -> Piece:
    pen = Pen(100, 136, width / 100)
    pen.box((1, 5, 99, 135), 11, "#bfae8c")
    pen.box((1, 1, 99, 131), 11, CREAM)
    if value == _FACE_DOWN:
        pen.box((8, 8, 92, 124), 6, "#7a2a22")
        pen.shape([(50, 30), (76, 66), (50, 102), (24, 66)], "#7a2a22", BRASS)
        pen.disc((50, 66), 7, BRASS)
    else:
        pen.box((8, 8, 92, 124), 6, None, BRASS, 2)
        for y in (22, 110):
            pen.shape([(50, y - 7), (56, y), (50, y + 7), (44, y)], RED)
        pen.text((50, 66), str(value), _NUMBER_SIZE, INK)
    return pen.finish()


@lru_cache(maxsize=256)
def _tile(value: int, width: int, height: int, size: int) -> Piece:
    pen = Pen(width, height, 1)
    pen.box((0, 0, width, height), 4, CREAM)
    pen.text((width / 2, height / 2), str(value), size, INK)
    return pen.finish()


def stand_in(seat: int) -> str:
    return "Dealer" if seat == DEALER else f"Seat {seat + 1}"


def _tiles(canvas: Canvas, hand: Hand, box: Box, size: int) -> float:
    """Lay a long hand in two rows of plain cards, each little wider than its number."""
    left, top, right, bottom = box
    half, height, reach = -(-len(hand) // 2), int(bottom - top) // 2 - _GAP, left
    for row, values in enumerate((hand[:half], hand[half:])):
        widths = [width_of(str(value), size) for value in values]
        margin = min(size * 2 // 3, int(right - left - sum(widths)) // half - _GAP)
        x, y = left, top + height / 2 + row * (height + _GAP)
        for value, width in zip(values, widths, strict=True):
            canvas.place(_tile(value, width + margin, height, size), (x + (width + margin) / 2, y))
            x += width + margin + _GAP
        reach = max(reach, x)
    return reach


def _cards(canvas: Canvas, hand: Hand, box: Box) -> float:
    """Lay a hand's cards in a box, and say how far right they reach."""
    left, top, right, bottom = box
    room = (right - left) / max(len(hand), 1)
    width = int(min((bottom - top - 2) / 1.36, room - 4)) // 4 * 4
    tile_size = int((bottom - top) * 0.36)
    if width * _NUMBER_SIZE / 100 < tile_size:
        return _tiles(canvas, hand, box, tile_size)
    step = min(room, width + 8)
    for index, value in enumerate(hand):
        canvas.place(_card(value, width), (left + width / 2 + index * step, (top + bottom) / 2))
    return left + len(hand) * step


def _hand(canvas: Canvas, box: Box, seat: int, name: str, hand: Hand, on_turn: bool) -> None:
    left, top, right, bottom = box
    is_wide, total = right - left > 400, sum(hand)
    name = label(name, stand_in(seat), 30, right - left - _BUST_ROOM)
    canvas.text((left, top + 16), name, 30, BRASS if on_turn else CREAM, "lm")
    if total > BEST:
        canvas.text((left + width_of(name, 30) + 14, top + 17), "BUST", 26, _BUST, "lm")
    middle, total_room = (top + 38 + bottom) / 2, 120 if is_wide else 76
    cards_end = _cards(canvas, hand, (left, top + 38, right - total_room, bottom))
    x = (right - total_room if is_wide else cards_end) + total_room / 2
    if total:
        shown = f"{total}+" if _FACE_DOWN in hand else str(total)
        colour = FADED if total > BEST else BRASS if total == BEST else CREAM
        canvas.text((x, middle), shown, 72 if is_wide else 48, colour)


def _narrow_hand(canvas: Canvas, box: Box, seat: int, name: str, hand: Hand, on_turn: bool) -> None:
    """Draw a hand with its total beside the name, which leaves the whole width to the cards."""
    left, top, right, bottom = box
    total = sum(hand)
    shown = "BUST" if total > BEST else str(total)
    size, colour = (26, _BUST) if total > BEST else (38, BRASS if total == BEST else CREAM)
    name = label(name, stand_in(seat), 28, right - left - width_of(shown, size) - 18)
    name += ":" if total else ""
    canvas.text((left, top + 16), name, 28, BRASS if on_turn else CREAM, "lm")
    if total:
        canvas.text((left + width_of(name, 28) + 10, top + 16), shown, size, colour, "lm")
    _cards(canvas, hand, (left, top + 38, right, bottom))


def draw(view: View, dealer: str, guests: Sequence[str], on_turn: Sequence[int]) -> bytes:
    is_solo = len(guests) == 1
    row_height = 180 if is_solo else 126
    columns = 3 if len(guests) > 4 else 2  # never a third row of guests, for a phone's sake
    rows = 1 + -(-len(guests) // columns)
    canvas = Canvas(rows * row_height + 40)
    undealt = (_FACE_DOWN, _FACE_DOWN)
    cards = (*view.dealer, _FACE_DOWN) if view.face_down else view.dealer
    _hand(canvas, (40, 20, 690, 10 + row_height), DEALER, dealer, cards or undealt, False)
    for seat, (name, hand) in enumerate(zip(guests, view.hands, strict=True)):
        step = 666 // columns
        left, top = 40 + seat % columns * step, 22 + (1 + seat // columns) * row_height
        box = (left, top, 690 if is_solo else left + step - 16, top + row_height - 10)
        draw_hand = _narrow_hand if columns == 3 else _hand
        draw_hand(canvas, box, seat, name, hand or undealt, seat in on_turn)
    return canvas.png()
