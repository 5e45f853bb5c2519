"""Craps: the dealer rolls two dice, and every guest wins or loses together."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from bot.facts import Fact
from bot.games.banked import BankedGame, BankedRules, Odds
from bot.games.game import DEALER, Finish, Options, Outcome, Roll, Setup
from bot.settings.field_types import Count

NATURALS = (7, 11)
CRAPS = (2, 3, 12)

Ending = Literal["natural", "craps", "made", "seven", "out_of_rolls"]


@dataclass(frozen=True)
class CrapsRules(BankedRules):
    point_rolls: Annotated[
        Count, Field(ge=1, le=20, description="Rolls allowed once the point is set")
    ] = 3


@dataclass(frozen=True)
class State:
    """A round's state, and its view as well, since nothing is hidden."""

    seats: int
    point_rolls: int
    rolls: tuple[tuple[int, int], ...] = ()

    @property
    def point(self) -> int | None:
        if not self.rolls or sum(self.rolls[0]) in NATURALS + CRAPS:
            return None
        return sum(self.rolls[0])

    @property
    def rolls_left(self) -> int:
        return self.point_rolls + 1 - len(self.rolls)

    @property
    def ending(self) -> Ending | None:
        if not self.rolls:
            return None
        total = sum(self.rolls[-1])
        if len(self.rolls) == 1:
            return "natural" if total in NATURALS else "craps" if total in CRAPS else None
        if total == self.point:
            return "made"
        if total == 7:
            return "seven"
        return None if self.rolls_left else "out_of_rolls"


class Craps(BankedGame[CrapsRules, State, State]):
    name = "craps"
    rules_type = CrapsRules
    state_type = State
    seats = range(1, 7)
    dealer_buttons = (("roll",),)

    def start(self, rules: CrapsRules, options: Options, setup: Setup) -> State:
        return State(setup.seats, rules.point_rolls)

    def moves(self, state: State, seat: int) -> tuple[str, ...]:
        return ("roll",) if seat == DEALER and not state.ending else ()

    def play(self, state: State, seat: int, move: str, roll: Roll) -> State:
        return State(state.seats, state.point_rolls, (*state.rolls, (roll(6), roll(6))))

    def view(self, state: State, seat: int | None) -> State:
        return state

    def outcomes(self, state: State) -> tuple[Outcome, ...] | None:
        if state.ending is None:
            return None
        return (Outcome.WON if state.ending in ("natural", "made") else Outcome.LOST,) * state.seats

    def finish(self, state: State) -> Finish | None:
        point, last, spare = state.point, sum(state.rolls[-1]), state.rolls_left
        if point is None or state.ending == "seven":
            return None
        if state.ending == "out_of_rolls":
            gap = 0.1 + abs(last - point) / 10
            how = Fact("finish_point_missed", point=point, last=last)
        elif spare:
            gap, how = 0.3 + spare / 10, Fact("finish_point_made", point=point, spare=spare)
        else:
            gap, how = 0.11, Fact("finish_point_made_last", point=point)
        return Finish(gap, tuple(range(state.seats)), (DEALER,), how)

    def odds(self, rules: CrapsRules, bet: str) -> Odds:
        chance = {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}
        win = sum((chance[total] for total in NATURALS), Fraction(0))
        for point in chance.keys() - {*NATURALS, *CRAPS}:
            neither = 1 - chance[point] - chance[7]
            win += chance[point] ** 2 * sum(neither**misses for misses in range(rules.point_rolls))
        return Odds.paying(rules.payout, win)
