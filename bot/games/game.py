"""What a game must provide to be played by the engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from bot.facts import Fact
from bot.text import isolated

Roll = Callable[[int], int]

# Guests' seats count from 0, and a team shares one. The dealer has a seat too.
DEALER = -1
# The moves that can be on offer without their seat being on turn.
CONCEDE, PLAY_OUT = "concede", "play_out"
AT_ANY_TIME = frozenset([CONCEDE, PLAY_OUT])
# A referee's moves are this, and the number of each seat that could have won.
DRAW = "draw"
_PICKING = "pick-"
# In the journal alone: a returning guest undid a secret move that the bot had made for them.
TAKE_BACK = "take_back"


def as_title(name: str) -> str:
    return isolated(name[:1].upper() + name[1:])


def picking(places: Iterable[int]) -> str:
    """The move that picks some of up to ten things, such as dice, from a menu on the board."""
    return _PICKING + "".join(map(str, sorted(places)))


def picked(move: str) -> list[int]:
    """The places that a `picking` move picks. Any other move has none."""
    return [*map(int, move.removeprefix(_PICKING))] if move.startswith(_PICKING) else []


def best_of(marks: Mapping[int, Any]) -> tuple[int, ...]:
    """The seats that share the highest mark."""
    best = max(marks.values())
    return tuple(seat for seat in marks if marks[seat] == best)


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    TIED = "tied"

    @classmethod
    def sole_winner(cls, winner: int, seats: int) -> tuple["Outcome", ...]:
        return tuple(cls.WON if seat == winner else cls.LOST for seat in range(seats))


@dataclass(frozen=True)
class Rules:
    """A game's house rules. With nothing more, its players play for a pot."""

    def check(self, game: str) -> None:
        """Refuse settings that contradict each other."""


@dataclass(frozen=True)
class Options:
    """What a match's opener chooses, beyond its stake and seats."""


@dataclass(frozen=True)
class Setup:
    seats: int
    house_seat: int | None  # a guest's seat that the house has taken
    friendly: bool  # nothing is staked
    # A number for each label, fixed by the match's seed, for chance that is no die on the table.
    secret: Callable[[str], int]
    bets: tuple[str, ...] = ()  # which of the game's each seat has made


class Finish(NamedTuple):
    """How close a game was, and between whom."""

    gap: float  # compared across games: 0 is a dead heat, 0.1 a whisker, and 1 a rout
    seats: tuple[int, ...]  # these had one outcome, and it is told from their side
    rivals: tuple[int, ...]
    how: Fact  # ends the sentence "Brynja beat Tom at Darts #3, …"


RulesT = TypeVar("RulesT", bound=Rules)
OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")


class Game(ABC, Generic[RulesT, OptionsT, StateT, ViewT]):
    """Pure functions over a frozen state. The engine plays only the moves that `moves` lists."""

    name: str
    rules_type: type[RulesT]
    options_type: type[OptionsT]
    state_type: type[StateT]
    definition: str | None = None  # which a server's own game is made from

    # Its properties. Each is independent of the others, and shared code asks for the one it means.
    seats: range
    largest_team = 1
    has_bank = False  # each guest bets against one, round after round; or else they play for a pot
    has_crowd = False
    has_tables = True
    rolls_dice = True
    has_one_clock = False  # from its opening to its end, and nobody's move is made for them
    has_referee = False  # in the dealer's seat, where any GM can stand in
    has_secret_moves = False  # a seat's legal moves would give away what it holds
    starts_when_full = True
    begun_by: Literal["opener", "referee"] = "opener"
    # The house will take a seat, for as much as a guest may stake at this banked game.
    house_limit_from: str | None = None

    @property
    def guest_buttons(self) -> tuple[tuple[str, ...], ...]:
        """Each move keeps one place on the board. Moves in the same tuple never apply at once."""
        return ()

    @property
    def dealer_buttons(self) -> tuple[tuple[str, ...], ...]:
        return ()

    @property
    def bets(self) -> tuple[str, ...]:
        """What a guest can bet on, by name. Where there is only one way to bet, it has none."""
        return ("",)

    @property
    def has_high_stakes(self) -> bool:
        return self.has_bank

    @property
    def has_choices(self) -> bool:
        """Whether a guest could outplay the house, which then takes a seat only for nothing."""
        return False

    @property
    def rake_percent(self) -> int:
        """The house's share of a pot that is won."""
        return 0

    @property
    def family(self) -> str:
        """Games of one family share a board, a teller and the dealer's lines."""
        return self.name

    @property
    def title(self) -> str:
        return as_title(self.name)

    @property
    def usual_seats(self) -> int:
        return self.seats[-1]

    def rules_under(self, house_rules_of: Callable[[str], Any]) -> Any:
        """Its rules, given a server's house rules for each built-in game."""
        return house_rules_of(self.name)

    def without_words(self) -> Self:
        """The same game with nothing in it that a user wrote."""
        return self

    @abstractmethod
    def start(self, rules: RulesT, options: OptionsT, setup: Setup) -> StateT: ...

    @abstractmethod
    def moves(self, state: StateT, seat: int) -> tuple[str, ...]: ...

    @abstractmethod
    def play(self, state: StateT, seat: int, move: str, roll: Roll) -> StateT: ...

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """What that seat can see. `None` is everybody else."""

    @abstractmethod
    def outcomes(self, state: StateT) -> tuple[Outcome, ...] | None:
        """The outcome for each guest's seat, or `None` until the game is over."""

    def idle_move(self, state: StateT, seat: int) -> str:
        """What the bot plays for a seat on turn that is its own, or whose guest is away."""
        return self.moves(state, seat)[0]

    def take_back(self, state: StateT, seat: int) -> StateT | None:
        """The state without this seat's last move, if that is still a secret from everybody else.

        It is for a guest who comes back to find that the bot has chosen for them.
        """
        return None

    def takes_bets(self, state: StateT) -> bool:
        """Whether the crowd may still bet. If the game ends while it may, its bets come back."""
        return False

    def finish(self, state: StateT) -> Finish | None:
        """How close a finished game was. With `None`, it is never a recap's closest finish."""
        return None

    def comeback(self, state: StateT) -> int | None:
        """The seat that won a finished game from well behind, if one did."""
        return None

    def on_turn(self, state: StateT, seats: int) -> tuple[int, ...]:
        everyone = (*range(seats), DEALER)
        return tuple(
            [seat for seat in everyone if not AT_ANY_TIME.issuperset(self.moves(state, seat))]
        )


AnyGame = Game[Any, Any, Any, Any]
