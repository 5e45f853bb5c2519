"""Working out notation, within one budget of dice for the whole request."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from lark import Tree

from bot.dice.notation import parse
from bot.dice.terms import Die, Pool
from bot.errors import Refusal
from bot.facts import Fact

MOST_DICE = 1000
MOST_REPEATS = 25
LARGEST_TOTAL = 10**18
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass(frozen=True)
class Result:
    total: int
    reading: str  # the notation, spelled out in full
    working: tuple[str | tuple[Die, ...], ...]  # the same, with dice in place of their terms
    notes: tuple[Fact, ...] = ()


def work_out(notation: str, roll: Callable[[int], int]) -> list[Result]:
    """Roll the notation, and give one result for each repeat."""
    repeats, expression, advantage = parse(notation).children
    count = 1 if repeats is None else int(str(repeats))
    if not 1 <= count <= MOST_REPEATS:
        raise Refusal("repeats_out_of_range", most=MOST_REPEATS)
    if advantage:
        _roll_twice(expression, "kh" if str(advantage).startswith("adv") else "kl")
    roller = _Roller(roll)
    return [roller.visit(expression) for _ in range(count)]


def _roll_twice(expression: Any, keep: str) -> None:
    """Rewrite the lone d20, or else the lone die, as two dice of which one is kept."""
    singles = [
        term
        for term in expression.find_data("dice")
        if int(term.children[0] or 1) == 1
        and all(modifier.data == "reroll" for modifier in term.children[2:])
    ]
    chosen = [term for term in singles if term.children[1] == "20"] or singles
    if len(chosen) != 1:
        raise Refusal("advantage_needs_one_die")
    chosen[0].children = ["2", *chosen[0].children[1:], Tree("selection", [keep, None])]


class _Roller:
    """Works out a tree, with a method for each rule of the grammar."""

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
        return replace(result, reading=f"({result.reading})", working=("(", *result.working, ")"))

    def signed(self, sign: str, operand: Any) -> Result:
        result = self.visit(operand)
        if sign == "+":
            return result
        return Result(-result.total, f"−{result.reading}", ("−", *result.working), result.notes)

    def operation(self, first: Any, sign: str, second: Any) -> Result:
        left, right = self.visit(first), self.visit(second)
        if sign == "/" and right.total == 0:
            raise Refusal("divides_by_zero")
        shown = f" {_SIGNS[sign]} "
        return Result(
            _OPERATIONS[sign](left.total, right.total),
            f"{left.reading}{shown}{right.reading}",
            (*left.working, shown, *right.working),
            (*left.notes, *right.notes, *([Fact("rounds_down")] if sign == "/" else [])),
        )

    def dice(self, *parts: Any) -> Result:
        pool = Pool(*parts)
        total, dice = pool.throw(self._roll_within_budget)
        emptied = [] if any(die.kept for die in dice) else [Fact("every_die_dropped")]
        return Result(total, pool.reading, (tuple(dice),), (*pool.notes, *emptied))

    def _roll_within_budget(self, sides: int) -> int:
        if not self._dice_left:
            raise Refusal("too_many_dice", most=MOST_DICE)
        self._dice_left -= 1
        return self._roll(sides)
