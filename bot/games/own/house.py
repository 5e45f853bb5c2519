"""`kind: house`: one throw for every guest, against the bank."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Self

from bot.games.banked import BankedRules
from bot.games.game import DEALER, Options, Outcome, Roll, Setup
from bot.games.own.base import OwnBankedGame
from bot.games.own.cards import Bet, HouseCard, Payout
from bot.games.own.conditions import meets
from bot.games.own.dice import Reading, Throw, read


@dataclass(frozen=True)
class State:
    bets: tuple[int, ...]  # each seat's, by its place on the card
    throw: Throw = ()
    dealers_throw: Throw = ()

    @property
    def lead(self) -> int:
        """By how much the guests' throw beats the dealer's."""
        return sum(self.throw) - sum(self.dealers_throw)


def best_payout(bet: Bet, reading: Reading, lead: int) -> Payout | None:
    met = (each for each in bet.payouts if meets(reading, each.condition, lead))
    return max(met, key=lambda each: each.multiple, default=None)


def _payout_to(card: HouseCard, state: State, seat: int) -> Payout | None:
    return best_payout(card.bets[state.bets[seat]], read(state.throw), state.lead)


class House(OwnBankedGame[HouseCard, State]):
    family = "house"
    card_type = HouseCard
    state_type = State
    dealer_buttons = (("roll",),)

    @property
    def bets(self) -> tuple[str, ...]:
        return tuple(bet.name for bet in self.card.bets)

    def start(self, rules: BankedRules, options: Options, setup: Setup) -> State:
        return State(tuple(map(self.bets.index, setup.bets)))

    def moves(self, state: State, seat: int) -> tuple[str, ...]:
        is_over = state.dealers_throw if self.card.dealers_dice else state.throw
        return ("roll",) if seat == DEALER and not is_over else ()

    def play(self, state: State, seat: int, move: str, roll: Roll) -> State:
        if state.throw and self.card.dealers_dice:
            return replace(state, dealers_throw=self.card.dealers_dice.throw(roll))
        return replace(state, throw=self.card.dice.throw(roll))

    def multiple(self, rules: BankedRules, state: State, seat: int) -> Decimal:
        payout = _payout_to(self.card, state, seat)
        return payout.multiple if payout else Decimal(0)

    def multiples(self, rules: BankedRules, bet: str) -> list[Decimal]:
        return [each.multiple for each in self.card.bets[self.bets.index(bet)].payouts]

    def outcomes(self, state: State) -> tuple[Outcome, ...] | None:
        if self.moves(state, DEALER):
            return None
        payouts = [_payout_to(self.card, state, seat) for seat in range(len(state.bets))]
        return tuple(
            Outcome.LOST if each is None else Outcome.WON if each.multiple > 1 else Outcome.TIED
            for each in payouts
        )

    def without_words(self) -> Self:
        game = super().without_words()
        bets = enumerate(self.card.bets, 1)
        numbered = (replace(bet, name=bet.name and f"Bet {place}") for place, bet in bets)
        game.card = replace(game.card, bets=tuple(numbered))
        renamed = dict(zip(self.bets, game.bets, strict=True))
        game._odds = {renamed[bet]: odds for bet, odds in self._odds.items()}
        return game
