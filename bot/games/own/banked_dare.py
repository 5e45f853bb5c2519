"""`kind: dare` with a `dealer`: one turn each, against the bank."""

from dataclasses import dataclass, replace
from decimal import Decimal

from bot.games.banked import BankedRules
from bot.games.game import DEALER, Options, Outcome, Roll, Setup
from bot.games.own.base import OwnBankedGame, with_item
from bot.games.own.cards import BankedDareCard
from bot.games.own.turns import Tally, Turn


@dataclass(frozen=True)
class State:
    turns: tuple[Turn, ...]
    dealers_turn: Turn = Turn()  # noqa: RUF009 - it is frozen


def dealer_rolls_on(card: BankedDareCard, tally: Tally) -> bool:
    return not tally.must_end(card.turn) and tally.total(card.turn) < card.dealer_stands_on


def outcome(card: BankedDareCard, guest: Tally, dealer: Tally) -> Outcome:
    lead = guest.score(card.turn) - dealer.score(card.turn)
    return Outcome.LOST if guest.is_bust or lead < 0 else Outcome.WON if lead else Outcome.TIED


class BankedDare(OwnBankedGame[BankedDareCard, State]):
    family = "banked_dare"
    card_type = BankedDareCard
    state_type = State
    guest_buttons = (("roll",), ("stand",))
    dealer_buttons = (("deal", "draw"),)

    def start(self, rules: BankedRules, options: Options, setup: Setup) -> State:
        return State((Turn(),) * setup.seats)

    def _roller(self, state: State) -> int | None:
        if not state.dealers_turn.throws:
            return DEALER
        for seat, turn in enumerate(state.turns):
            if not turn.is_over(self.card.turn):
                return seat
        is_anybody_standing = not all(turn.tally.is_bust for turn in state.turns)
        is_dealers = is_anybody_standing and dealer_rolls_on(self.card, state.dealers_turn.tally)
        return DEALER if is_dealers else None

    def moves(self, state: State, seat: int) -> tuple[str, ...]:
        if seat != self._roller(state):
            return ()
        if seat != DEALER:
            return "roll", "stand"
        return ("draw",) if state.dealers_turn.throws else ("deal",)

    def idle_move(self, state: State, seat: int) -> str:
        return self.moves(state, seat)[-1]

    def play(self, state: State, seat: int, move: str, roll: Roll) -> State:
        def rolled(turn: Turn) -> Turn:
            return turn.rolled(self.card.turn, self.card.dice, roll)

        if seat == DEALER:
            turns = tuple(map(rolled, state.turns)) if move == "deal" else state.turns
            return State(turns, rolled(state.dealers_turn))
        turn = state.turns[seat].stood() if move == "stand" else rolled(state.turns[seat])
        return replace(state, turns=with_item(state.turns, seat, turn))

    def outcomes(self, state: State) -> tuple[Outcome, ...] | None:
        if self._roller(state) is not None:
            return None
        return tuple(
            outcome(self.card, each.tally, state.dealers_turn.tally) for each in state.turns
        )

    def multiples(self, rules: BankedRules, bet: str) -> list[Decimal]:
        return [self.card.pays]
