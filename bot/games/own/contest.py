"""`kind: contest`: all throw, round by round, for a pot."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

from bot.games.game import Options, Roll, Rules, Setup, best_of, picked, picking
from bot.games.own.base import with_item
from bot.games.own.cards import ContestCard
from bot.games.own.conditions import meets
from bot.games.own.dice import Pattern, Throw, best_pattern, rank, read
from bot.games.own.pot import PotGame, PotState, ended

STAND = "stand"


@dataclass(frozen=True, kw_only=True)
class State(PotState):
    """A contest. Its `scores` are totals, points or rounds won, or 0 where the best hand wins."""

    rounds_done: tuple[int, ...]  # by seat
    best_hands: tuple[Throw, ...]  # where the best hand wins
    rerolls_left: int = 0  # for the last mover, whose turn goes on while there are any
    round_winner: int | None = None  # of the last, where rounds are counted

    @property
    def round(self) -> int:
        """How many rounds everybody has finished."""
        return min(self.rounds_done)

    def is_choosing(self, seat: int) -> bool:
        """Whether that seat has thrown, and may yet throw some dice again."""
        return bool(self.rerolls_left) and seat == self.last_mover


def score_of(card: ContestCard, hand: Throw) -> int:
    if not card.points:
        return sum(hand)
    reading = read(hand)
    return max((line.points for line in card.points if meets(reading, line.condition)), default=0)


def goes_by_hands(card: ContestCard) -> bool:
    """Whether throws are compared as hands. Words have no total, so theirs always are."""
    return card.winner == "best hand" or bool(card.dice.words and not card.points)


@cache
def _rerolls(count: int) -> tuple[str, ...]:
    sizes = range(1, count + 1)
    return tuple(picking(places) for size in sizes for places in combinations(range(count), size))


class Contest(PotGame[ContestCard, State]):
    family = "contest"
    card_type = ContestCard
    state_type = State

    @property
    def has_order(self) -> bool:
        return bool(self.card.rerolls)  # or else there is nothing to gain by waiting

    @property
    def has_choices(self) -> bool:
        return bool(self.card.rerolls)

    @property
    def guest_buttons(self) -> tuple[tuple[str, ...], ...]:
        return (("throw",), (STAND,)) if self.card.rerolls else (("throw",),)

    def start(self, rules: Rules, options: Options, setup: Setup) -> State:
        zeros, blanks = (0,) * setup.seats, ((),) * setup.seats
        return State(
            scores=zeros,
            hands=blanks,
            house_seat=setup.house_seat,
            rounds_done=zeros,
            best_hands=blanks,
        )

    def moves_in_play(self, state: State, seat: int) -> tuple[str, ...]:
        waiting = [each for each in state.order if state.rounds_done[each] == state.round]
        if seat not in (waiting[:1] if self.has_order else waiting):
            return ()
        return (STAND, *_rerolls(self.card.dice.count)) if state.rerolls_left else ("throw",)

    def idle_move(self, state: State, seat: int) -> str:
        is_houses_choice = seat == state.house_seat and state.is_choosing(seat)
        places = self._worth_rerolling(state.hands[seat]) if is_houses_choice else []
        return picking(places) if places else super().idle_move(state, seat)

    def _worth_rerolling(self, hand: Throw) -> list[int]:
        """Pick the house's rerolls in a friendly game: as a sensible guest might, and no better."""
        card = self.card
        if goes_by_hands(card):
            counts, is_run = Counter(hand), best_pattern(hand) is Pattern.RUN
            return [place for place, face in enumerate(hand) if counts[face] == 1 and not is_run]
        sign = -1 if card.winner == "lowest total" else 1
        if card.points:
            return [*range(len(hand))] if (score_of(card, hand) > 0) != (sign > 0) else []
        average = sum(card.dice.every_face) / card.dice.sides
        return [place for place, face in enumerate(hand) if sign * face < sign * average]

    def play_on(self, state: State, seat: int, move: str, roll: Roll) -> State:
        hand, left = state.hands[seat], 0
        if places := picked(move):
            fresh = dict(zip(places, self.card.dice.throw(roll, len(places)), strict=True))
            hand = tuple(fresh.get(place, face) for place, face in enumerate(hand))
            left = state.rerolls_left - 1
        elif move != STAND:
            hand, left = self.card.dice.throw(roll), self.card.rerolls
        state = replace(state, hands=with_item(state.hands, seat, hand), rerolls_left=left)
        return state if left else self._end_turn(state, seat)

    def _end_turn(self, state: State, seat: int) -> State:
        card, hand, before = self.card, state.hands[seat], state.round
        state = replace(state, rounds_done=with_item(state.rounds_done, seat, before + 1))
        if card.winner == "best hand":
            best = max(hand, state.best_hands[seat] or hand, key=rank)
            state = replace(state, best_hands=with_item(state.best_hands, seat, best))
        elif card.winner != "most rounds":
            state = _scored(state, seat, score_of(card, hand))
        return self._end_round(state) if state.round > before else state

    def _end_round(self, state: State) -> State:
        card, is_over = self.card, state.round == self.card.rounds
        if card.winner == "most rounds":
            hands = enumerate(state.hands)
            by_hand = goes_by_hands(card)
            best, *level = best_of({s: rank(h) if by_hand else score_of(card, h) for s, h in hands})
            state = replace(
                state if level else _scored(state, best, 1), round_winner=None if level else best
            )
            *_, second, first = sorted(state.scores)
            is_over |= first - second > card.rounds - state.round
        if not is_over:
            return state
        if card.winner == "best hand":
            return ended(state, best_of(dict(enumerate(map(rank, state.best_hands)))))
        sign = -1 if card.winner == "lowest total" else 1
        return ended(state, best_of({seat: sign * state.scores[seat] for seat in state.seats}))


def _scored(state: State, seat: int, points: int) -> State:
    return replace(state, scores=with_item(state.scores, seat, state.scores[seat] + points))
