"""Blackjack in words."""

from bot.games.blackjack import BEST, Hand, View, is_blackjack
from bot.games.game import DEALER
from bot.text import listed
from bot.ui.stories.move import Move


def _cards(cards: Hand) -> str:
    return listed([str(card) for card in cards])


def _total(hand: Hand) -> str:
    remark = ", blackjack" if is_blackjack(hand) else ", bust" if sum(hand) > BEST else ""
    return f"**{sum(hand)}**{remark}"


def _guest(move: Move[View]) -> str:
    hand = move.after.hands[move.seat]
    drawn = hand[len(move.before.hands[move.seat]) :]
    if not drawn:
        return f"{move.who} stands on {_total(hand)}."
    verb = "hits" if len(drawn) == 1 else "doubles"
    return f"{move.who} {verb} and draws {_cards(drawn)}: {_total(hand)}."


def _deal(move: Move[View]) -> list[str]:
    view = move.after
    lines = [
        f"{name} is dealt {_cards(hand)}: {_total(hand)}."
        for name, hand in zip(move.sides, view.hands, strict=True)
    ]
    own = view.dealer[:2]
    shown = f"{own[0]} and one face down" if view.face_down else f"{_cards(own)}: {_total(own)}"
    return [*lines, f"{move.who} has {shown}."]


def tell(move: Move[View]) -> list[str]:
    before, hand = move.before, move.after.dealer
    is_turned = before.face_down and not move.after.face_down
    if move.seat != DEALER:  # a guest's move can end the round, which shows the hidden card
        turned = [f"The hidden card was {hand[1]}: {_total(hand)}."] if is_turned else []
        return [_guest(move), *turned]
    deeds = [f"turns over {hand[1]}"] if is_turned else []
    deeds += [f"draws {_cards(drawn)}"] if (drawn := hand[max(2, len(before.dealer)) :]) else []
    lines = [] if before.dealer else _deal(move)
    return [*lines, f"{move.who} {', then '.join(deeds)}: {_total(hand)}."] if deeds else lines
