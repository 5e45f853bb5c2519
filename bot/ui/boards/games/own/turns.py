"""A turn at a dare, as its row, its news and its rules. It is the same for a pot or a bank."""

from bot.games.own.cards import MOST_THROWS_A_TURN, BankedDareCard, DareCard
from bot.games.own.conditions import patterns_in
from bot.games.own.turns import Turn
from bot.text import listed
from bot.ui.boards.games.own import words
from bot.ui.boards.games.own.base import about_patterns
from bot.ui.pictures.own import Row

AnyDareCard = DareCard | BankedDareCard
WHEN_AWAY = "you stand on what you have"
_MOST_DICE_TOLD = 10


def total(card: AnyDareCard, turn: Turn) -> str:
    return words.number(turn.tally.total(card.turn))


def _threw_bust(card: AnyDareCard, turn: Turn) -> bool:
    """Whether a throw has bust it, so that its total means nothing."""
    limit = card.turn.limit
    return turn.tally.is_bust and (limit is None or turn.tally.lowest <= limit)


def row(card: AnyDareCard, turn: Turn) -> Row:
    is_bust = turn.tally.is_bust
    return Row(
        dice=card.dice,
        faces=tuple(face for throw in turn.throws for face in throw),
        can_grow=True,
        figure=total(card, turn) if turn.throws and not _threw_bust(card, turn) else "",
        note="bust" * is_bust,
        is_out=is_bust,
    )


def _throws(card: AnyDareCard, turn: Turn, told: int) -> str:
    fresh = turn.throws[told:]
    if len(fresh) * card.dice.count > _MOST_DICE_TOLD:
        return f"{len(fresh)} times"
    each = [words.faces_of(card.dice, throw, added=True) for throw in fresh]
    return listed(each) if card.dice.count == 1 else ", then ".join(each)


def news(card: AnyDareCard, turn: Turn, who: str, told: int | None = None) -> str:
    """Say what a turn has come to, with no full stop. `told` counts the throws that are old."""
    if turn.has_stood:
        return f"{who} stands on **{total(card, turn)}**"
    if told is None:
        told = len(turn.throws) - 1 if len(turn.throws) > card.turn.start else 0
    rolls = f"{who} rolls {_throws(card, turn, told)}"
    if _threw_bust(card, turn):
        return f"{rolls}: **bust**"
    end = ", bust" if turn.tally.is_bust else ", and stands" * turn.is_over(card.turn)
    return f"{rolls}, for **{total(card, turn)}**{end}"


def danger(card: AnyDareCard) -> str:
    """What busts a turn, to finish "You bust"."""
    rules = card.turn
    ways = [f"over {words.number(rules.limit)}"] if rules.limit is not None else []
    if rules.bust:
        in_one = " in one throw" * (card.dice.count > 1)
        ways.append(f"on {words.condition(card.dice, rules.bust)}{in_one}")
    return ", or ".join(ways)


def rules(card: AnyDareCard, cost: str) -> list[str]:
    """Say how a turn goes. `cost` finishes "You bust over 21, and"."""
    turn = card.turn
    opening = f" Your turn opens with {turn.start} throws." * (turn.start > 1)
    lines = [
        f"A throw is {words.dice_in_full(card.dice)}.{opening}",
        "**Roll** adds another throw to your total. **Stand** keeps it.",
    ]
    if risk := danger(card):
        passing = "with a total " * (turn.limit is not None)
        lines.append(f"You **bust** {passing}{risk}, and {cost}.")
    if ace := turn.ace:
        face, other = words.number(ace.face), words.number(ace.other_value)
        lines.append(f"Each {face} counts as {face} or {other}, whichever is better.")
    return lines


def rulings(card: AnyDareCard) -> list[str]:
    limit = card.turn.limit
    at_limit = f"on exactly {words.number(limit)}, or " if limit is not None else ""
    return [
        f"A turn stands by itself {at_limit}after {MOST_THROWS_A_TURN} throws. An opening throw "
        "can bust it.",
        *about_patterns(card.dice, patterns_in(card.turn.bust)),
    ]
