"""`kind: dare`: roll again or stand, in turn, for a pot."""

from dataclasses import dataclass, replace

from bot.games.game import Options, Roll, Rules, Setup, best_of
from bot.games.own.base import with_item
from bot.games.own.cards import DareCard
from bot.games.own.pot import PotGame, PotState, ended
from bot.games.own.turns import Turn

HOUSES_NERVE = 4  # the throws that the house dares in a turn, where any could bust it


@dataclass(frozen=True, kw_only=True)
class State(PotState):
    """A dare. Its `scores` are of the turns that have ended."""

    turns: tuple[Turn, ...]  # each seat's latest
    turns_done: int = 0

    @property
    def round(self) -> int:
        """How many rounds everybody has finished."""
        return self.turns_done // len(self.seats)

    @property
    def roller(self) -> int:
        return self.order[self.turns_done % len(self.seats)]


class Dare(PotGame[DareCard, State]):
    family = "dare"
    card_type = DareCard
    state_type = State
    guest_buttons = (("roll",), ("stand",))
    throw_move = "roll"
    has_order = True
    has_choices = True

    def start(self, rules: Rules, options: Options, setup: Setup) -> State:
        seats = setup.seats
        return State(
            scores=(0,) * seats,
            hands=((),) * seats,
            house_seat=setup.house_seat,
            turns=(Turn(),) * seats,
        )

    def _in_hand(self, state: State) -> Turn:
        turn = state.turns[state.roller]
        return Turn() if turn.is_over(self.card.turn) else turn

    def moves_in_play(self, state: State, seat: int) -> tuple[str, ...]:
        if seat != state.roller:
            return ()
        return ("roll", "stand") if self._in_hand(state).throws else ("roll",)

    def idle_move(self, state: State, seat: int) -> str:
        moves = self.moves(state, seat)
        return moves[0] if seat == state.house_seat and self._house_dares(state) else moves[-1]

    def _house_dares(self, state: State) -> bool:
        """Whether the house rolls on in a friendly game, as a sensible guest might."""
        card, tally, seat = self.card, self._in_hand(state).tally, state.roller
        if state.turns_done == card.rounds * len(state.seats) - 1:  # so it knows what to beat
            others = state.scores[:seat] + state.scores[seat + 1 :]
            return state.scores[seat] + tally.total(card.turn) < max(others)
        average = card.dice.count * sum(card.dice.every_face) / card.dice.sides
        has_room = card.turn.limit is None or tally.total(card.turn) + average < card.turn.limit
        return has_room and not (card.turn.bust and tally.throws >= HOUSES_NERVE)

    def play_on(self, state: State, seat: int, move: str, roll: Roll) -> State:
        card, turn = self.card, self._in_hand(state)
        turn = turn.stood() if move == "stand" else turn.rolled(card.turn, card.dice, roll)
        hands = with_item(state.hands, seat, turn.throws[-1])
        state = replace(state, turns=with_item(state.turns, seat, turn), hands=hands)
        if not turn.is_over(card.turn):
            return state
        scores = with_item(state.scores, seat, state.scores[seat] + turn.tally.score(card.turn))
        state = replace(state, scores=scores, turns_done=state.turns_done + 1)
        return (
            ended(state, best_of(dict(enumerate(scores)))) if state.round == card.rounds else state
        )
