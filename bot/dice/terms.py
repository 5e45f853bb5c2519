"""One term of dice, such as `4d6r1k3`: thrown, rerolled and exploded, then kept, then counted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from bot.errors import Refusal
from bot.facts import Fact

MOST_SIDES = 1_000_000
_SELECTIONS = {"k": "kh", "d": "dl"}
# With no comparison, each spelling means what it does in the bot that it comes from: Dice Maiden's
# take in every face beyond the number, and Avrae's only the number.
_COMPARISONS = {"r": "<=", "ir": "<=", "ie": ">="}


@dataclass
class Die:
    face: int
    kept: bool = True
    exploded: bool = False
    rerolled: bool = False
    succeeded: bool = False


class Pool:
    """A term's dice. Each kind of modifier in the grammar has an `_add_` method."""

    def __init__(self, how_many: str | None, kind: str, *modifiers: Any) -> None:
        self._count = 1 if how_many is None else int(how_many)
        self._sides = {"%": 100, "f": 3}.get(kind) or int(kind)
        self._is_fate = kind == "f"
        if self._count < 1 or not 1 <= self._sides <= MOST_SIDES:
            raise Refusal("dice_out_of_range", most=MOST_SIDES)
        self._rerolled_once: list[range] = []
        self._rerolled_always: list[range] = []
        self._exploding: list[range] = []
        self._selections: list[tuple[str, int]] = []
        self._succeeding: range | None = None
        self.notes: list[Fact] = []  # other bots read some modifiers otherwise
        for modifier in modifiers:
            getattr(self, f"_add_{modifier.data}")(*modifier.children)

    @property
    def reading(self) -> str:
        parts = [f"{self._count}d{'F' if self._is_fate else self._sides}"]
        parts += [f"ro{_spelled(faces)}" for faces in self._rerolled_once]
        parts += [f"rr{_spelled(faces)}" for faces in self._rerolled_always]
        for faces in self._exploding:
            parts.append("!" if faces.start == self._sides else f"e{_spelled(faces)}")
        parts += [f"{how}{number}" for how, number in self._selections]
        if self._succeeding:
            parts.append(f"t{self._succeeding.start}")
        return "".join(parts)

    def throw(self, roll: Callable[[int], int]) -> tuple[int, list[Die]]:
        """Throw the dice, and give the total and every die. Only `roll` bounds how many."""
        dice = [die for _ in range(self._count) for die in self._chain(roll)]
        for how, number in self._selections:
            _select(dice, how, number)
        kept = [die for die in dice if die.kept]
        if self._succeeding is None:
            return sum(die.face for die in kept), dice
        for die in kept:
            die.succeeded = die.face in self._succeeding
        return sum(die.succeeded for die in kept), dice

    def _chain(self, roll: Callable[[int], int]) -> Iterator[Die]:
        """One die, and those that replace it or explode from it."""
        once = self._rerolled_once
        while True:
            face = roll(self._sides) - (2 if self._is_fate else 0)
            if any(face in faces for faces in (*once, *self._rerolled_always)):
                yield Die(face, kept=False, rerolled=True)
                once = []
            elif any(face in faces for faces in self._exploding):
                yield Die(face, exploded=True)
                once = self._rerolled_once
            else:
                yield Die(face)
                return

    def _add_selection(self, how: str, number: str | None) -> None:
        self._selections.append((_SELECTIONS.get(how, str(how)), int(number or 1)))

    def _add_reroll(self, how: str, comparison: str | None, number: str) -> None:
        faces = self._faces(comparison or _COMPARISONS.get(how), int(number))
        if how in ("r", "ro"):
            self._rerolled_once.append(faces)
        elif len(faces) == self._sides:
            raise Refusal("never_stops")
        else:
            self._rerolled_always.append(faces)
        kind = "rerolls_once" if how in ("r", "ro") else "rerolls_always"
        self.notes.append(Fact(kind, faces=span(faces)))

    def _add_explosion(
        self, how: str, comparison: str | None = None, number: str | None = None
    ) -> None:
        if self._sides == 1 or self._is_fate:
            raise Refusal("cannot_explode")
        faces = self._faces(comparison or _COMPARISONS.get(how), int(number or self._sides))
        if len(faces) == self._sides:
            raise Refusal("never_stops")
        if faces not in self._exploding:
            self._exploding.append(faces)
        if how != "!":
            self.notes.append(Fact("explodes_on", faces=span(faces)))

    def _add_target(self, number: str) -> None:
        if self._succeeding:
            raise Refusal("two_targets")
        self._succeeding = self._faces(">=", int(number))
        self.notes.append(Fact("counts_successes", faces=span(self._succeeding)))

    def _faces(self, comparison: str | None, number: int) -> range:
        if self._is_fate:
            raise Refusal("fate_has_no_numbers")
        lowest, highest = {
            None: (number, number),
            "<": (1, number - 1),
            "<=": (1, number),
            ">": (number + 1, self._sides),
            ">=": (number, self._sides),
        }[comparison]
        faces = range(max(lowest, 1), min(highest, self._sides) + 1)
        if not faces:
            raise Refusal("no_such_face", sides=self._sides)
        return faces


def _spelled(faces: range) -> str:
    if len(faces) == 1:
        return str(faces.start)
    return f"<{faces.stop}" if faces.start == 1 else f">{faces.start - 1}"


def span(faces: range) -> str:
    """Write a run of faces as `2–9`, or as `20` where there is only one."""
    return str(faces.start) if len(faces) == 1 else f"{faces.start}–{faces[-1]}"


def _select(dice: list[Die], how: str, number: int) -> None:
    ranked = sorted((die for die in dice if die.kept), key=lambda die: die.face)
    if number > len(ranked):
        raise Refusal("too_few_to_select", how=how, number=number, count=len(ranked))
    if how.endswith("h"):
        ranked.reverse()
    for die in ranked[number:] if how.startswith("k") else ranked[:number]:
        die.kept = False
