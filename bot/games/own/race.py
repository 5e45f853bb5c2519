"""`kind: race`: first home, or last standing."""

from dataclasses import dataclass, replace

from bot.games.game import Options, Roll, Rules, Setup, best_of
from bot.games.own.base import with_item
from bot.games.own.cards import MOST_RACE_ROUNDS, RaceCard
from bot.games.own.conditions import meets
from bot.games.own.dice import read
from bot.games.own.pot import PotGame, PotState, ended


@dataclass(frozen=True, kw_only=True)
class State(PotState):
    """A race. Its `scores` are running totals."""

    lives: tuple[int, ...]
    sides: tuple[int, ...]  # of each seat's next die, where dice shrink
    round: int = 0  # how many have been finished
    thrown: tuple[int, ...] = ()  # the seats that have thrown in this one
    hurt: tuple[int, ...] = ()  # those who lost a life when they were last judged, for the board

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.order if self.lives[seat])


def needed(card: RaceCard, rounds_done: int) -> int | None:
    return card.need.total + card.need.rising * rounds_done if card.need else None


class Race(PotGame[RaceCard, State]):
    family = "race"
    card_type = RaceCard
    state_type = State
    guest_buttons = (("throw",),)

    @property
    def has_order(self) -> bool:
        return self.card.shrink == "passed"

    def start(self, rules: Rules, options: Options, setup: Setup) -> State:
        seats = setup.seats
        return State(
            scores=(0,) * seats,
            hands=((),) * seats,
            house_seat=setup.house_seat,
            lives=(self.card.lives,) * seats,
            sides=(self.card.dice.sides,) * seats,
        )

    def moves_in_play(self, state: State, seat: int) -> tuple[str, ...]:
        waiting = [each for each in state.still_in if each not in state.thrown]
        return ("throw",) if seat in (waiting[:1] if self.has_order else waiting) else ()

    def play_on(self, state: State, seat: int, move: str, roll: Roll) -> State:
        card = self.card
        hand = (roll(state.sides[seat]),) if card.shrink else card.dice.throw(roll)
        state = replace(
            state,
            hands=with_item(state.hands, seat, hand),
            scores=with_item(state.scores, seat, state.scores[seat] + sum(hand)),
            thrown=(*state.thrown, seat),
        )
        is_round_over = set(state.still_in) <= set(state.thrown)
        if card.shrink == "passed":
            sides = card.dice.sides if self._loses_life(state, seat) else sum(hand)
            state = self._judged(replace(state, sides=(sides,) * len(state.seats)), (seat,))
        elif card.shrink:
            state = replace(state, sides=with_item(state.sides, seat, sum(hand)))
        if is_round_over and card.shrink != "passed":
            state = self._judged(state, state.thrown)
        if not is_round_over:
            return state
        state = replace(state, round=state.round + 1, thrown=())
        is_too_long = state.round == MOST_RACE_ROUNDS and not state.leaders
        return ended(state, state.still_in) if is_too_long else state

    def _loses_life(self, state: State, seat: int) -> bool:
        hand, need = state.hands[seat], needed(self.card, state.round)
        return meets(read(hand), self.card.out) or (need is not None and sum(hand) < need)

    def _judged(self, before: State, seats: tuple[int, ...]) -> State:
        """Take the lives that these seats' throws have lost, and then look for winners."""
        card = self.card
        hurt = [seat for seat in seats if self._loses_life(before, seat)]
        lives = tuple(left - (seat in hurt) for seat, left in enumerate(before.lives))
        hurt += [seat for seat in before.hurt if lives[seat] and seat not in seats]
        state = replace(before, lives=lives, hurt=tuple(sorted(hurt)))
        if len(state.still_in) <= 1:
            return ended(state, state.still_in or before.still_in)
        judged = [seat for seat in seats if state.lives[seat]]
        home = {s: state.scores[s] for s in judged if card.goal and state.scores[s] >= card.goal}
        winners = {seat for seat in judged if meets(read(state.hands[seat]), card.wins)}
        winners.update(best_of(home) if home else ())
        return ended(state, winners) if winners else state
