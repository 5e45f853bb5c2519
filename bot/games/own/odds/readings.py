"""How often each throw of some dice comes."""

from collections import Counter
from collections.abc import Sequence
from math import comb

import icepool  # type: ignore[import-untyped]

from bot.games.own.conditions import Clause, Total, faces_in, needs_total, patterns_in
from bot.games.own.dice import SHORTEST_RUN, Dice, Pattern, Reading

ANY_TOTAL = Total(0, None)


def readings(dice: Dice, clauses: Sequence[Clause]) -> Counter[Reading]:
    """In how many ways each throw can come, of those that these clauses tell apart."""
    if patterns_in(clauses) or faces_in(clauses):
        return _face_by_face(dice, _Reader(dice, clauses))
    totals = dice.count @ icepool.Die(dice.every_face)
    return Counter({Reading(total): ways for total, ways in totals.items()})


class _Reader:
    """Keeps only what is asked of a throw, so that most throws come to read alike."""

    def __init__(self, dice: Dice, clauses: Sequence[Clause]) -> None:
        patterns = patterns_in(clauses)
        self.blank = Reading(is_run=Pattern.RUN in patterns and dice.count >= SHORTEST_RUN)
        self._keeps_total = needs_total(clauses)
        self._keeps_alike = bool(patterns - {Pattern.RUN})
        self._faces = faces_in(clauses)

    def adding(self, so_far: Reading, face: int, count: int, *, is_run: bool) -> Reading:
        first, second, _ = sorted((*so_far.most_alike, count * self._keeps_alike), reverse=True)
        showing = so_far.showing + ((face, count),) * bool(count and face in self._faces)
        return Reading(
            so_far.total + face * count * self._keeps_total, (first, second), is_run, showing
        )


def _face_by_face(dice: Dice, reader: _Reader) -> Counter[Reading]:
    """Share the dice among the faces, from the lowest up. icepool would recurse once for each."""
    sides = Counter(dice.every_face)
    found, ways_so_far = Counter[Reading](), Counter([(dice.count, reader.blank)])
    for face in sorted(sides):
        before, ways_so_far = ways_so_far, Counter()
        for (left, so_far), ways in before.items():
            for count in range(left + 1):
                goes_on = count == 1 and (left == 1 or face + 1 in sides)
                is_run = so_far.is_run and (goes_on or (not count and left == dice.count))
                reading = reader.adding(so_far, face, count, is_run=is_run)
                more = ways * comb(left, count) * sides[face] ** count
                if count == left:
                    found[reading] += more
                else:
                    ways_so_far[left - count, reading] += more
    return found
