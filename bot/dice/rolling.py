"""Rolling parsed notation, within one budget for the whole request."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lark import Tree

from bot.dice.notation import parse
from bot.errors import Refusal

MOST_DICE = 1000
MOST_SIDES = 1_000_000
MOST_REPEATS = 25
LARGEST_TOTAL = 10**18
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_SELECTIONS = {"k": "kh", "d": "dl"}


@dataclass
class Die:
    face: int
    kept: bool = True
    exploded: bool = False


@dataclass(frozen=True)
class Result:
    total: int
    reading: str  # the notation, spelled out in full
    working: tuple[str | tuple[Die, ...], ...]  # the same, with dice in place of their terms


def roll_request(request: str, roll: Callable[[int], int]) -> list[Result]:
    """One result for each repeat."""
    repeats, expression, advantage = parse(request).children
    count = 1 if repeats is None else int(str(repeats))
    if not 1 <= count <= MOST_REPEATS:
        raise Refusal("repeats_out_of_range", most=MOST_REPEATS)
    if advantage:
        _roll_twice(expression, "kh" if str(advantage).startswith("adv") else "kl")
    roller = _Roller(roll)
    return [roller.visit(expression) for _ in range(count)]


def _roll_twice(expression: Any, keep: str) -> None:
    """Rewrite the lone d20, or else the lone die, as two dice of which one is kept."""
    terms = [term for term in expression.find_data("dice") if len(term.children) == 2]
    singles = [term for term in terms if int(term.children[0] or 1) == 1]
    chosen = [term for term in singles if term.children[1] == "20"] or singles
    if len(chosen) != 1:
        raise Refusal("advantage_needs_one_die")
    chosen[0].children = ["2", chosen[0].children[1], Tree("modifier", [keep, None])]


class _Roller:
    """Has a method for each rule of the grammar."""

    def __init__(self, roll: Callable[[int], int]) -> None:
        self._roll = roll
        self._dice_left = MOST_DICE

    def visit(self, tree: Any) -> Result:
        result: Result = getattr(self, tree.data)(*tree.children)
        if abs(result.total) > LARGEST_TOTAL:
            raise Refusal("total_too_large")
        return result

    def number(self, digits: str) -> Result:
        return Result(int(digits), str(int(digits)), (str(int(digits)),))

    def brackets(self, inner: Any) -> Result:
        result = self.visit(inner)
        return Result(result.total, f"({result.reading})", ("(", *result.working, ")"))

    def signed(self, sign: str, operand: Any) -> Result:
        result = self.visit(operand)
        if sign == "+":
            return result
        return Result(-result.total, f"−{result.reading}", ("−", *result.working))

    def operation(self, first: Any, sign: str, second: Any) -> Result:
        left, right = self.visit(first), self.visit(second)
        if sign == "/" and right.total == 0:
            raise Refusal("divides_by_zero")
        total = _OPERATIONS[sign](left.total, right.total)
        shown = f" {_SIGNS[sign]} "
        reading = f"{left.reading}{shown}{right.reading}"
        return Result(total, reading, (*left.working, shown, *right.working))

    def dice(self, how_many: str | None, kind: str, *modifiers: Any) -> Result:
        count = 1 if how_many is None else int(how_many)
        sides = {"%": 100, "f": 3}.get(kind) or int(kind)
        if count < 1 or not 1 <= sides <= MOST_SIDES:
            raise Refusal("dice_out_of_range", most=MOST_SIDES)
        steps = [_step(*modifier.children) for modifier in modifiers]
        explodes = ("!", 0) in steps
        if explodes and (sides == 1 or kind == "f"):
            raise Refusal("cannot_explode")
        dice = self._throw(count, sides, explodes, offset=-2 if kind == "f" else 0)
        selections = [step for step in steps if step[0] != "!"]
        for how, number in selections:
            _select(dice, how, number)
        reading = f"{count}d{'F' if kind == 'f' else sides}{'!' if explodes else ''}"
        reading += "".join(f"{how}{number}" for how, number in selections)
        return Result(sum(die.face for die in dice if die.kept), reading, (tuple(dice),))

    def _throw(self, count: int, sides: int, explodes: bool, offset: int) -> list[Die]:
        dice = []
        while count:
            if count > self._dice_left:
                raise Refusal("too_many_dice", most=MOST_DICE)
            self._dice_left -= 1
            face = self._roll(sides)
            dice.append(Die(face + offset, exploded=explodes and face == sides))
            count -= not dice[-1].exploded
        return dice


def _step(how: str, number: str | None = None) -> tuple[str, int]:
    if how == "!":
        return "!", 0
    return _SELECTIONS.get(how, str(how)), 1 if number is None else int(number)


def _select(dice: list[Die], how: str, number: int) -> None:
    ranked = sorted((die for die in dice if die.kept), key=lambda die: die.face)
    if number > len(ranked):
        raise Refusal("too_few_to_select", how=how, number=number, count=len(ranked))
    if how.endswith("h"):
        ranked.reverse()
    for die in ranked[number:] if how.startswith("k") else ranked[:number]:
        die.kept = False
