"""One turn at a dare: what its throws come to, and when it has to end."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.games.game import Roll
from bot.games.own.cards import MOST_THROWS_A_TURN, TurnRules
from bot.games.own.conditions import meets
from bot.games.own.dice import Dice, Reading, Throw, read


class Tally(NamedTuple):
    """All of a turn that matters to how it can go on."""

    lowest: int = 0  # with every ace at its lower value
    aces: int = 0
    throws: int = 0
    is_bust: bool = False

    def after(self, rules: TurnRules, reading: Reading) -> "Tally":
        lowest, aces = self.lowest + reading.total, self.aces
        if ace := rules.ace:
            aces += reading.count_of(ace.face)
            lowest += reading.count_of(ace.face) * min(ace.other_value - ace.face, 0)
        is_past_limit = rules.limit is not None and lowest > rules.limit
        return Tally(lowest, aces, self.throws + 1, is_past_limit or meets(reading, rules.bust))

    def total(self, rules: TurnRules) -> int:
        if not (rules.ace and self.aces):
            return self.lowest
        step = abs(rules.ace.other_value - rules.ace.face)
        room = self.aces if rules.limit is None else max(rules.limit - self.lowest, 0) // step
        return self.lowest + step * min(self.aces, room)

    def score(self, rules: TurnRules) -> int:
        return 0 if self.is_bust else self.total(rules)

    def must_end(self, rules: TurnRules) -> bool:
        return self.is_bust or self.throws >= MOST_THROWS_A_TURN or self.total(rules) == rules.limit


@dataclass(frozen=True)
class Turn:
    throws: tuple[Throw, ...] = ()
    tally: Tally = Tally()  # noqa: RUF009 - it is a tuple
    has_stood: bool = False

    def is_over(self, rules: TurnRules) -> bool:
        return self.has_stood or (bool(self.throws) and self.tally.must_end(rules))

    def stood(self) -> "Turn":
        return replace(self, has_stood=True)

    def rolled(self, rules: TurnRules, dice: Dice, roll: Roll) -> "Turn":
        """Throw once more, or make the opening throws, which stop short only at a bust."""
        throws, tally = self.throws, self.tally
        for _ in range(1 if throws else rules.start):
            if not tally.is_bust:
                throws += (dice.throw(roll),)
                tally = tally.after(rules, read(throws[-1]))
        return Turn(throws, tally)
