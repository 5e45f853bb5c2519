"""A wager on something that the bot does not play. A referee says who won."""

from dataclasses import dataclass, replace

from bot.games.game import CONCEDE, DEALER, DRAW, Game, Options, Outcome, Roll, Rules, Setup


@dataclass(frozen=True)
class State:
    """A wager's state, and its view as well, since nothing is hidden."""

    seats: int
    winner: int | None = None
    is_drawn: bool = False
    conceded_by: int | None = None


class Wager(Game[Rules, Options, State, State]):
    name = "wager"
    rules_type = Rules
    options_type = Options
    state_type = State
    seats = range(2, 9)
    has_crowd = True
    has_tables = False
    rolls_dice = False
    has_one_clock = True
    has_referee = True
    starts_when_full = False
    begun_by = "referee"

    @property
    def usual_seats(self) -> int:
        return 2

    def start(self, rules: Rules, options: Options, setup: Setup) -> State:
        return State(setup.seats)

    def moves(self, state: State, seat: int) -> tuple[str, ...]:
        if self.outcomes(state):
            return ()
        if seat == DEALER:
            return (*map(str, range(state.seats)), DRAW)
        return (CONCEDE,) if state.seats == 2 else ()

    def play(self, state: State, seat: int, move: str, roll: Roll) -> State:
        if move == CONCEDE:
            return replace(state, winner=1 - seat, conceded_by=seat)
        return replace(state, is_drawn=True) if move == DRAW else replace(state, winner=int(move))

    def view(self, state: State, seat: int | None) -> State:
        return state

    def outcomes(self, state: State) -> tuple[Outcome, ...] | None:
        if state.is_drawn:
            return (Outcome.TIED,) * state.seats
        return None if state.winner is None else Outcome.sole_winner(state.winner, state.seats)
