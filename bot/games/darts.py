"""Darts: three d20 throws each, then tie-breaks on the bare number."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from bot.facts import Fact
from bot.games.game import DEALER, Finish, Game, Options, Outcome, Roll, Rules, Setup, best_of

ROUNDS = 3
WELL_BEHIND = 3  # points, with as many darts thrown


class Ring(NamedTuple):
    name: str
    faces: range
    points: int


RINGS = (
    Ring("miss", range(1, 2), 0),
    Ring("outer ring", range(2, 10), 1),
    Ring("second ring", range(10, 16), 2),
    Ring("inner ring", range(16, 20), 3),
    Ring("bullseye", range(20, 21), 5),
)
AVERAGE_POINTS = Fraction(sum(ring.points * len(ring.faces) for ring in RINGS), 20)


def ring_of(face: int) -> Ring:
    return next(ring for ring in RINGS if face in ring.faces)


class Dart(NamedTuple):
    seat: int
    face: int
    breaks_tie: bool


@dataclass(frozen=True)
class State:
    """A game's state, and its view as well, since nothing is hidden."""

    throws: tuple[tuple[int, ...], ...]  # each seat's, tie-breaks included
    order_rolls: tuple[tuple[int, ...], ...] = ()
    order: tuple[int, ...] = ()
    contenders: tuple[int, ...] = ()  # who can still win, in throwing order
    last_thrower: int | None = None

    def score(self, seat: int, rounds: int = ROUNDS) -> int:
        return sum(ring_of(face).points for face in self.throws[seat][:rounds])

    @property
    def thrower(self) -> int | None:
        if len(self.contenders) < 2:
            return None
        return min(self.contenders, key=lambda seat: len(self.throws[seat]))

    @property
    def darts(self) -> list[Dart]:
        """Every dart, in the order thrown."""
        return [
            Dart(seat, self.throws[seat][turn], turn >= ROUNDS)
            for turn in range(max(map(len, self.throws)))
            for seat in self.order
            if turn < len(self.throws[seat])
        ]

    @property
    def winner(self) -> int | None:
        return self.contenders[0] if len(self.contenders) == 1 else None


def _roll_for_order(state: State, roll: Roll) -> State:
    rolls: list[tuple[int, ...]] = [() for _ in state.throws]

    def ranked(seats: list[int]) -> list[int]:
        if len(seats) == 1:
            return seats
        faces = {seat: roll(20) for seat in seats}
        for seat, face in faces.items():
            rolls[seat] += (face,)
        return [
            seat
            for face in sorted(set(faces.values()), reverse=True)
            for seat in ranked([seat for seat in seats if faces[seat] == face])
        ]

    order = tuple(ranked(list(range(len(rolls)))))
    return replace(state, order_rolls=tuple(rolls), order=order, contenders=order)


def _throw(state: State, seat: int, roll: Roll) -> State:
    throws = list(state.throws)
    throws[seat] += (roll(20),)
    state = replace(state, throws=tuple(throws), last_thrower=seat)
    thrown = len(throws[seat])
    if seat != state.contenders[-1] or thrown < ROUNDS:
        return state
    marks = {
        seat: state.score(seat) if thrown == ROUNDS else throws[seat][-1]
        for seat in state.contenders
    }
    return replace(state, contenders=best_of(marks))


class Darts(Game[Rules, Options, State, State]):
    name = "darts"
    rules_type = Rules
    options_type = Options
    state_type = State
    seats = range(2, 9)
    guest_buttons = (("throw",),)
    dealer_buttons = (("order",),)
    has_crowd = True
    house_limit_from = "blackjack"

    def start(self, rules: Rules, options: Options, setup: Setup) -> State:
        return State(((),) * setup.seats)

    def moves(self, state: State, seat: int) -> tuple[str, ...]:
        if not state.order:
            return ("order",) if seat == DEALER else ()
        return ("throw",) if seat == state.thrower else ()

    def play(self, state: State, seat: int, move: str, roll: Roll) -> State:
        return _roll_for_order(state, roll) if move == "order" else _throw(state, seat, roll)

    def view(self, state: State, seat: int | None) -> State:
        return state

    def outcomes(self, state: State) -> tuple[Outcome, ...] | None:
        winner = state.winner
        return None if winner is None else Outcome.sole_winner(winner, len(state.throws))

    def takes_bets(self, state: State) -> bool:
        return not any(state.throws)

    def comeback(self, state: State) -> int | None:
        winner = state.winner
        assert winner is not None
        behind = max(
            state.score(seat, rounds) - state.score(winner, rounds)
            for seat in state.order
            for rounds in range(1, ROUNDS)
        )
        return winner if behind >= WELL_BEHIND else None

    def finish(self, state: State) -> Finish | None:
        winner = state.winner
        assert winner is not None
        # Of those level on points, the runner-up lasted longest in the tie-break.
        rival = max(
            (seat for seat in state.order if seat != winner),
            key=lambda seat: (state.score(seat), len(state.throws[seat]), state.throws[seat][-1]),
        )
        score, against = state.score(winner), state.score(rival)
        if score == against:
            how = Fact("finish_tie_break", score=score)
        else:
            how = Fact("finish_score", score=score, against=against)
        return Finish((score - against) / 10, (winner,), (rival,), how)
