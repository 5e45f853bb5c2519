"""The dice of a card, and what can be read from a throw of them."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from bot.games.game import Roll

# The faces that came up. A word stands as its place among the die's words, from 1.
Throw = tuple[int, ...]
SHORTEST_RUN = 3


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    faces: tuple[int, ...] = ()  # what each side shows, unless that is its own number
    words: tuple[str, ...] = ()  # each different one, where the faces are words

    @cached_property
    def every_face(self) -> tuple[int, ...]:
        return self.faces or tuple(range(1, self.sides + 1))

    def throw(self, roll: Roll, count: int | None = None) -> Throw:
        return tuple(self.every_face[roll(self.sides) - 1] for _ in range(count or self.count))

    def written(self, face: int) -> str:
        return self.words[face - 1] if self.words else str(face).replace("-", "−")


class Pattern(Enum):
    """From the lowest to the highest. Each value is its name on a card."""

    PAIR = "pair"
    TWO_PAIR = "two pair"
    THREE_ALIKE = "three alike"
    RUN = "run"
    FULL_HOUSE = "full house"
    FOUR_ALIKE = "four alike"
    FIVE_ALIKE = "five alike"

    @property
    def sets(self) -> tuple[int, ...]:
        """How many dice it needs of one face, and of another."""
        return _SETS[self]


_SETS: dict[Pattern, tuple[int, ...]] = {
    Pattern.PAIR: (2,),
    Pattern.TWO_PAIR: (2, 2),
    Pattern.THREE_ALIKE: (3,),
    Pattern.RUN: (),
    Pattern.FULL_HOUSE: (3, 2),
    Pattern.FOUR_ALIKE: (4,),
    Pattern.FIVE_ALIKE: (5,),
}


def can_contain(dice: Dice, pattern: Pattern) -> bool:
    faces = sorted(set(dice.every_face))
    if pattern is not Pattern.RUN:
        return sum(pattern.sets) <= dice.count and len(pattern.sets) <= len(faces)
    ends = zip(faces, faces[dice.count - 1 :], strict=False)
    return dice.count >= SHORTEST_RUN and any(high - low < dice.count for low, high in ends)


class Reading(NamedTuple):
    """All that a card can ask of a throw. The odds count these, and never single throws."""

    total: int = 0
    most_alike: tuple[int, int] = (0, 0)  # the dice that show the commonest face, and the next
    is_run: bool = False
    showing: tuple[tuple[int, int], ...] = ()  # faces, each with how many dice show it

    def contains(self, pattern: Pattern) -> bool:
        if pattern is Pattern.RUN:
            return self.is_run
        return all(
            held >= needed for held, needed in zip(self.most_alike, pattern.sets, strict=False)
        )

    def count_of(self, face: int) -> int:
        return dict(self.showing).get(face, 0)


def read(throw: Throw) -> Reading:
    counts = Counter(throw)
    first, second, *_ = *sorted(counts.values(), reverse=True), 0, 0
    is_run = len(throw) >= SHORTEST_RUN and first == 1 and max(throw) - min(throw) == len(throw) - 1
    return Reading(sum(throw), (first, second), is_run, tuple(counts.items()))


def best_pattern(throw: Throw) -> Pattern | None:
    reading = read(throw)
    return next((each for each in reversed(Pattern) if reading.contains(each)), None)


def rank(throw: Throw) -> tuple[int, ...]:
    """A key by which to compare hands: by pattern, then by the matched dice, then by the rest."""
    pattern, left = best_pattern(throw), Counter(throw)
    matched: list[int] = []
    for needed in pattern.sets if pattern else ():
        matched.append(max(face for face in left if left[face] >= needed and face not in matched))
        left[matched[-1]] -= needed
    place = [None, *Pattern].index(pattern)
    return place, *matched, *sorted(left.elements(), reverse=True)
