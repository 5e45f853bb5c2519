"""What the kinds that play for a pot share: who goes first, and how a tie is settled."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from bot.facts import Fact
from bot.games.game import DEALER, Finish, Outcome, Roll, Rules, best_of
from bot.games.own.base import OwnGame, with_item
from bot.games.own.cards import TIE_BREAK_SIDES, PotCard
from bot.games.own.dice import Throw

ORDER = "order"


@dataclass(frozen=True, kw_only=True)
class PotState:
    scores: tuple[int, ...]  # one for each seat
    hands: tuple[Throw, ...]  # each seat's latest throw
    house_seat: int | None = None
    first: int | None = None  # the seat that a die has picked, where order matters
    last_mover: int | None = None
    level: tuple[int, ...] = ()  # those who led when play ended, one or several
    leaders: tuple[int, ...] = ()  # those of them who can still win
    tie_breaks: tuple[tuple[int, ...], ...] = ()  # by seat

    @property
    def seats(self) -> range:
        return range(len(self.scores))

    @property
    def order(self) -> tuple[int, ...]:
        first = self.first or 0
        return (*self.seats[first:], *self.seats[:first])


PotCardT = TypeVar("PotCardT", bound=PotCard)
PotStateT = TypeVar("PotStateT", bound=PotState)


def ended(state: PotStateT, leaders: Iterable[int]) -> PotStateT:
    """End play with these seats in the lead. If they are several, a tie-break may follow."""
    level = tuple(sorted(leaders))
    return replace(state, level=level, leaders=level, tie_breaks=((),) * len(state.seats))


class PotGame(OwnGame[PotCardT, Rules, PotStateT]):
    rules_type = Rules
    seats = range(2, 9)
    has_crowd = True
    house_limit_from = "blackjack"
    throw_move = "throw"

    @property
    @abstractmethod
    def has_order(self) -> bool:
        """Whether the seats play in turn, so that a die must pick who goes first."""

    @abstractmethod
    def moves_in_play(self, state: PotStateT, seat: int) -> tuple[str, ...]:
        """A guest's moves once the order is known, and until any tie-break."""

    @abstractmethod
    def play_on(self, state: PotStateT, seat: int, move: str, roll: Roll) -> PotStateT:
        """Make a guest's move. After the last, give the state to `ended`."""

    def rules_under(self, house_rules_of: Callable[[str], Any]) -> Rules:
        return Rules()

    @property
    def rake_percent(self) -> int:
        return self.card.rake_percent

    @property
    def dealer_buttons(self) -> tuple[tuple[str, ...], ...]:
        return ((ORDER,),) if self.has_order else ()

    def moves(self, state: PotStateT, seat: int) -> tuple[str, ...]:
        if self.has_order and state.first is None:
            return (ORDER,) if seat == DEALER else ()
        if seat == DEALER or self.outcomes(state):
            return ()
        if not state.leaders:
            return self.moves_in_play(state, seat)
        return (self.throw_move,) if seat in _yet_to_break_tie(state) else ()

    def play(self, state: PotStateT, seat: int, move: str, roll: Roll) -> PotStateT:
        if move == ORDER:
            return replace(state, first=roll(len(state.seats)) - 1)
        state = replace(state, last_mover=seat)
        return (
            _break_tie(state, seat, roll)
            if state.leaders
            else self.play_on(state, seat, move, roll)
        )

    def outcomes(self, state: PotStateT) -> tuple[Outcome, ...] | None:
        if not state.leaders or (state.leaders[1:] and self.card.tie != "split"):
            return None
        share = Outcome.TIED if len(state.leaders) == len(state.seats) else Outcome.WON
        return tuple(share if seat in state.leaders else Outcome.LOST for seat in state.seats)

    def finish(self, state: PotStateT) -> Finish | None:
        """Call a tie-break a dead heat. Cards share no other measure of closeness."""
        winner, *others = state.leaders
        if others or not state.level[1:]:
            return None
        rivals = tuple(seat for seat in state.level if seat != winner)
        return Finish(0, (winner,), rivals, Fact("finish_after_tie"))

    def takes_bets(self, state: PotStateT) -> bool:
        return state.last_mover is None


def _yet_to_break_tie(state: PotState) -> tuple[int, ...]:
    return best_of({seat: -len(state.tie_breaks[seat]) for seat in state.leaders})


def _break_tie(state: PotStateT, seat: int, roll: Roll) -> PotStateT:
    is_last = _yet_to_break_tie(state) == (seat,)
    faces = with_item(state.tie_breaks, seat, (*state.tie_breaks[seat], roll(TIE_BREAK_SIDES)))
    leaders = (
        best_of({each: faces[each][-1] for each in state.leaders}) if is_last else state.leaders
    )
    return replace(state, tie_breaks=faces, leaders=leaders)
