"""A card's dice, throws, conditions and bets, in words that are ready to print."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from bot.games.own.cards import Bet, HouseCard, Payout
from bot.games.own.conditions import (
    AgainstDealer,
    Clause,
    Condition,
    Contains,
    Parity,
    Showing,
    Total,
    faces_in,
)
from bot.games.own.dice import Dice, Pattern, Throw
from bot.text import isolated, listed, listed_in_part

_MOST_FACES_LISTED = 13
_MOST_NAMES_LISTED = 4
_WITH_AN_ARTICLE = {Pattern.PAIR, Pattern.RUN, Pattern.FULL_HOUSE}


def number(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def times(multiple: Decimal) -> str:
    return f"{multiple.normalize():,f}x"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def listed_briefly(names: Sequence[str]) -> str:
    """List names, or count the last of a great many."""
    is_few = len(names) <= _MOST_NAMES_LISTED
    return listed(names) if is_few else listed_in_part(names, _MOST_NAMES_LISTED - 1)


def face(dice: Dice, shown: int) -> str:
    return isolated(dice.words[shown - 1]) if dice.words else number(shown)


def dice_in_brief(dice: Dice) -> str:
    """`a d20`, `2d6`, or `3 dice` where they have faces of their own."""
    if dice.faces or dice.words:
        return "one die" if dice.count == 1 else f"{dice.count} dice"
    return f"a d{dice.sides}" if dice.count == 1 else f"{dice.count}d{dice.sides}"


def dice_in_full(dice: Dice) -> str:
    """For a first-timer: `2 dice numbered 1 to 6`."""
    faces, some_dice = dice.every_face, "one die" if dice.count == 1 else f"{dice.count} dice"
    if not dice.words and faces[2:] and faces == tuple(range(faces[0], faces[0] + len(faces))):
        return f"{some_dice} numbered {number(faces[0])} to {number(faces[-1])}"
    marks = listed_in_part([face(dice, each) for each in faces], _MOST_FACES_LISTED)
    return f"{some_dice} marked {marks}"


def faces_of(dice: Dice, throw: Throw, *, added: bool) -> str:
    faces = [face(dice, each) for each in throw]
    return " + ".join(faces).replace("+ −", "− ") if added else " · ".join(faces)


def thrown(dice: Dice, throw: Throw, *, added: bool) -> str:
    """`3 + 4 = **7**` where the total matters, or else just the faces."""
    faces = faces_of(dice, throw, added=added)
    return f"{faces} = **{number(sum(throw))}**" if added and throw[1:] else f"**{faces}**"


def pattern(found: Pattern) -> str:
    return f"a {found.value}" if found in _WITH_AN_ARTICLE else found.value


def _span(total: Total) -> str:
    if total.most is None:
        return f"{number(total.least)} or more"
    return " to ".join(map(number, dict.fromkeys((total.least, total.most))))


def _clause(dice: Dice, clause: Clause, shown: str) -> str:
    noun = "total" if dice.count > 1 else "throw"
    match clause:
        case Total():
            return f"a {noun} of {_span(clause)}"
        case Parity(is_odd):
            return f"an {'odd' if is_odd else 'even'} {noun}"
        case Contains(found):
            return pattern(found)
        case AgainstDealer("higher"):
            return f"a higher {noun} than the dealer's"
        case AgainstDealer():
            return f"the same {noun} as the dealer's"
        case Showing(count, wanted):
            shown = shown or face(dice, wanted)
            if dice.count == 1:
                return f"a throw of {shown}"
            if count == dice.count:
                return f"{'both' if count == 2 else f'all {count}'} dice showing {shown}"
            return f"{'any die' if count == 1 else f'{count} or more dice'} showing {shown}"


def condition(dice: Dice, asked: Condition, shown: str = "") -> str:
    """`a total of 7 or 11, or a pair`. `shown` stands for any face that it names."""
    totals = [each for each in asked if isinstance(each, Total)]
    parts = [_clause(dice, each, shown) for each in asked if not isinstance(each, Total)]
    if totals:
        parts.insert(0, listed([_clause(dice, totals[0], ""), *map(_span, totals[1:])], "or"))
    return (", or " if any(" or " in part for part in parts) else " or ").join(parts)


def payout(dice: Dice, line: Payout, shown: str = "") -> str:
    pays = f"pays {times(line.multiple)}" if line.multiple > 1 else "returns the stake"
    return f"{condition(dice, line.condition, shown)} {pays}"


def bet_name(named: Bet) -> str:
    return f"**{isolated(named.name)}**"


def bet(dice: Dice, offered: Bet) -> str:
    """`**Seven**: a total of 7 pays 5x.`"""
    lines = "; ".join(payout(dice, line) for line in offered.payouts)
    return f"{bet_name(offered)}: {lines}." if offered.name else sentence(lines)


def _on_one_face(offered: Bet) -> tuple[int, tuple[Payout, ...]] | None:
    """The only face that a bet names, and its lines with that face left blank."""

    def blank(clause: Clause) -> Clause:
        return replace(clause, face=0) if isinstance(clause, Showing) else clause

    faces = faces_in(offered.condition)
    lines = (Payout(tuple(map(blank, line.condition)), line.multiple) for line in offered.payouts)
    return (faces.pop(), tuple(lines)) if len(faces) == 1 else None


def bets(card: HouseCard) -> list[str]:
    """A line for each bet, or one for all those that are named after a face and pay alike."""
    alike: dict[tuple[Payout, ...], list[Bet]] = {}
    for each in card.bets:
        found = _on_one_face(each)
        if found and each.name.casefold() == card.dice.written(found[0]).casefold():
            alike.setdefault(found[1], []).append(each)
    lines, group = max(alike.items(), key=lambda item: len(item[1]), default=((), []))
    if len(group) < max(len(set(card.dice.every_face)), 2):
        return [bet(card.dice, each) for each in card.bets]
    pays = "; ".join(payout(card.dice, line, "it") for line in lines)
    others = [bet(card.dice, each) for each in card.bets if each not in group]
    return [f"**A face of your choice**: {pays}.", *others]
