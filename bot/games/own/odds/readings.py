"""How often each throw of some dice comes."""

from collections.abc import Iterable
from typing import Any

import icepool  # type: ignore[import-untyped]

from bot.games.own.conditions import AgainstDealer, Clause, Contains, Parity, Showing, Total
from bot.games.own.dice import SHORTEST_RUN, Dice, Pattern, Reading

ANY_TOTAL = Total(0, None)


class _Reader(icepool.MultisetEvaluator[int, Reading]):  # type: ignore[misc]
    """Reads throws a face at a time, keeping only what is asked, so that most come to be alike."""

    def __init__(self, count: int, clauses: list[Clause]) -> None:
        patterns = {each.pattern for each in clauses if isinstance(each, Contains)}
        self._count = count
        self._keeps_total = any(
            isinstance(each, Total | Parity | AgainstDealer) for each in clauses
        )
        self._keeps_run = Pattern.RUN in patterns and count >= SHORTEST_RUN
        self._keeps_alike = bool(patterns - {Pattern.RUN})
        self._faces = {each.face for each in clauses if isinstance(each, Showing)}

    def initial_state(self, order: Any, outcomes: Any, /, *sizes: Any, **options: Any) -> Any:
        return Reading(is_run=self._keeps_run), None

    def next_state(self, state: Any, order: Any, face: int, /, *counts: int) -> Any:
        (count,), ((total, alike, is_run, showing), last_face) = counts, state
        if not count:
            return state
        is_run = is_run and count == 1 and (last_face is None or abs(face - last_face) == 1)
        first, second, _ = sorted((*alike, count * self._keeps_alike), reverse=True)
        showing += ((face, count),) * (face in self._faces)
        reading = Reading(
            total + face * count * self._keeps_total, (first, second), is_run, showing
        )
        return reading, face if is_run else None

    def final_outcome(self, state: Any, /, *rest: Any, **options: Any) -> Any:
        return tuple(state[0])


def readings(dice: Dice, clauses: Iterable[Clause]) -> dict[Reading, int]:
    """In how many ways each throw can come, of those that these clauses tell apart."""
    die, asked = icepool.Die(dice.every_face), list(clauses)
    if any(isinstance(each, Contains | Showing) for each in asked):
        found = _Reader(dice.count, asked).evaluate(die.pool(dice.count))
        return {Reading(*each): ways for each, ways in found.items()}
    return {Reading(total): ways for total, ways in (dice.count @ die).items()}
