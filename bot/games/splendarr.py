"""Splendarr: two sides lay swords and hammers in secret, then the dealer draws stones."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import Annotated, Literal

from pydantic import Field

from bot.facts import Fact
from bot.games.game import (
    CONCEDE,
    DEALER,
    PLAY_OUT,
    Finish,
    Game,
    Options,
    Outcome,
    Roll,
    Rules,
    Setup,
)
from bot.settings.field_types import ANY_CASE, Flag

Stone = Literal["black", "red", "white"]
Reason = Literal["fell", "both_fell", "hammers", "equal_hammers", "toss"]
Pair = tuple[int, int]

BARS = 7
ROUNDS = 7
WINS_NEEDED = ROUNDS // 2 + 1
WELL_BEHIND = 2  # rounds
STONES_DRAWN = 7
BAG: dict[Stone, int] = {"black": 9, "red": 9, "white": 1}
FIRST_IDLE_SWORDS = 4
EQUILIBRIUM_SWORDS = 3  # no split beats it on average
FRIENDLY_SWORDS = (2, 3, 3, 4, 4, 5)

WHITE_CHANCE = Fraction(STONES_DRAWN, sum(BAG.values()))
TIED_TOSS_CHANCE = Fraction(sum(comb(BARS, swords) ** 2 for swords in range(BARS + 1)), 4**BARS)


@dataclass(frozen=True)
class SplendarrRules(Rules):
    black_stones: Annotated[
        Literal["boulders", "caves"],
        ANY_CASE,
        Field(description="What the black stones are called"),
    ] = "boulders"
    stop_when_decided: Annotated[
        Flag, Field(description="Stop at four wins instead of playing all seven rounds")
    ] = False


@dataclass(frozen=True)
class SplendarrOptions(Options):
    one_by_one: bool = False  # how the bot shows the stones


@dataclass(frozen=True)
class Draw:
    """One attempt at a round. It is public: it exists only once a stone has fallen."""

    swords: Pair
    stones: tuple[Stone, ...] = ()
    tosses: tuple[Pair, ...] = ()

    @property
    def red(self) -> int:
        return self.stones.count("red")

    @property
    def verdict(self) -> tuple[int | None, Reason] | None:
        """The winner (`None` for a replay) and why, once there is nothing more to roll."""
        if len(self.stones) < STONES_DRAWN:
            return None
        if "white" in self.stones:
            first, second = self.tosses[-1] if self.tosses else (0, 0)
            return None if first == second else (int(second > first), "toss")
        first, second = self.swords
        if max(first, second) < self.red:
            return None, "both_fell"
        if min(first, second) < self.red:
            return int(second > first), "fell"
        return (None, "equal_hammers") if first == second else (int(second < first), "hammers")


@dataclass(frozen=True)
class State:
    one_by_one: bool
    stop_when_decided: bool
    house_seat: int | None
    house_whim: int | None  # set in friendly games, where the house varies its play
    laid: tuple[int | None, int | None] = (None, None)
    draw: Draw | None = None  # the one under way, or else the last
    winners: tuple[int, ...] = ()
    replays: int = 0
    conceded: int | None = None

    @property
    def is_drawing(self) -> bool:
        return self.draw is not None and self.draw.verdict is None

    @property
    def is_decided(self) -> bool:
        return any(self.winners.count(side) >= WINS_NEEDED for side in (0, 1))

    @property
    def winner(self) -> int | None:
        if self.conceded is not None:
            return 1 - self.conceded
        if self.stop_when_decided or len(self.winners) == ROUNDS:
            return next((side for side in (0, 1) if self.winners.count(side) >= WINS_NEEDED), None)
        return None


@dataclass(frozen=True)
class View:
    ready: tuple[bool, bool]
    own_swords: int | None
    draw: Draw | None
    winners: tuple[int, ...]
    replays: int
    conceded: int | None
    winner: int | None

    @property
    def draw_is_past(self) -> bool:
        """Whether play has gone on from `draw`, so that its bars are not the ones in hand."""
        is_played_out = self.winner is not None and self.conceded is None
        return bool(self.draw and self.draw.verdict) and not is_played_out


def _draw_stone(drawn: tuple[Stone, ...], roll: Roll) -> Stone:
    left = [stone for stone, count in BAG.items() for _ in range(count - drawn.count(stone))]
    return left[roll(len(left)) - 1]


def _toss(roll: Roll) -> int:
    return sum(roll(2) == 2 for _ in range(BARS))


def _deal(state: State, move: str, roll: Roll) -> State:
    first, second = state.laid
    assert first is not None and second is not None
    draw = state.draw if state.draw and state.is_drawing else Draw((first, second))
    if move == "toss":
        draw = replace(draw, tosses=(*draw.tosses, (_toss(roll), _toss(roll))))
    else:
        for _ in range(1 if move == "stone" else STONES_DRAWN - len(draw.stones)):
            draw = replace(draw, stones=(*draw.stones, _draw_stone(draw.stones, roll)))
    state = replace(state, draw=draw)
    if draw.verdict is None:
        return state
    winner, _ = draw.verdict
    if winner is None:
        return replace(state, laid=(None, None), replays=state.replays + 1)
    return replace(state, laid=(None, None), winners=(*state.winners, winner))


class Splendarr(Game[SplendarrRules, SplendarrOptions, State, View]):
    name = "splendarr"
    rules_type = SplendarrRules
    options_type = SplendarrOptions
    state_type = State
    seats = range(2, 3)
    guest_buttons = tuple((str(swords),) for swords in range(BARS + 1))
    dealer_buttons = (("stone", "toss"), ("stones",))
    largest_team = 4
    has_crowd = True
    starts_when_full = False  # so that the crowd has time to bet
    house_limit_from = "blackjack"

    def start(self, rules: SplendarrRules, options: SplendarrOptions, setup: Setup) -> State:
        whim = setup.secret("whim") if setup.friendly else None
        return State(options.one_by_one, rules.stop_when_decided, setup.house_seat, whim)

    def moves(self, state: State, seat: int) -> tuple[str, ...]:
        if state.winner is not None:
            return ()
        if seat != DEALER:
            splits = range(BARS + 1) if state.laid[seat] is None else ()
            # A side that cannot be caught could only give away a pot that it has won.
            way_out = () if state.winners.count(seat) >= WINS_NEEDED else (CONCEDE,)
            return (*map(str, splits), *way_out, *[PLAY_OUT] * state.is_decided)
        if None in state.laid:
            return ()
        if state.draw and state.is_drawing and len(state.draw.stones) == STONES_DRAWN:
            return ("toss",)
        # A person chooses at each draw. The bot takes the first, as the match was opened.
        return ("stone", "stones") if state.one_by_one else ("stones", "stone")

    def idle_move(self, state: State, seat: int) -> str:
        if seat == DEALER:
            return super().idle_move(state, seat)
        if seat != state.house_seat:
            return str(state.draw.swords[seat] if state.draw else FIRST_IDLE_SWORDS)
        if state.house_whim is None:
            return str(EQUILIBRIUM_SWORDS)
        draws = len(state.winners) + state.replays
        return str(random.Random(state.house_whim + draws).choice(FRIENDLY_SWORDS))

    def play(self, state: State, seat: int, move: str, roll: Roll) -> State:
        if seat == DEALER:
            return _deal(state, move, roll)
        if move == CONCEDE:
            return replace(state, conceded=seat)
        if move == PLAY_OUT:
            return self._played_out(state, roll)
        first, second = state.laid
        return replace(state, laid=(first, int(move)) if seat else (int(move), second))

    def _played_out(self, state: State, roll: Roll) -> State:
        while waiting := self.on_turn(state, 2):
            state = self.play(state, waiting[0], self.idle_move(state, waiting[0]), roll)
        return state

    def view(self, state: State, seat: int | None) -> View:
        return View(
            ready=(state.laid[0] is not None, state.laid[1] is not None),
            own_swords=None if seat is None or seat == DEALER else state.laid[seat],
            draw=state.draw,
            winners=state.winners,
            replays=state.replays,
            conceded=state.conceded,
            winner=state.winner,
        )

    def outcomes(self, state: State) -> tuple[Outcome, ...] | None:
        return None if state.winner is None else Outcome.sole_winner(state.winner, 2)

    def finish(self, state: State) -> Finish | None:
        winner = state.winner
        if winner is None or state.conceded is not None:
            return None
        won, lost = state.winners.count(winner), state.winners.count(1 - winner)
        how = Fact("finish_rounds", won=won, lost=lost)
        return Finish((won - lost) / (2 * ROUNDS), (winner,), (1 - winner,), how)

    def comeback(self, state: State) -> int | None:
        if state.conceded is not None:
            return None
        behind = accumulate(-1 if side == state.winner else 1 for side in state.winners)
        return state.winner if max(behind) >= WELL_BEHIND else None

    def take_back(self, state: State, seat: int) -> State | None:
        if seat == DEALER or state.laid[seat] is None or state.is_drawing:
            return None
        first, second = state.laid
        return replace(state, laid=(first, None) if seat else (None, second))

    def takes_bets(self, state: State) -> bool:
        return state.draw is None
