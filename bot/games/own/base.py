"""What every kind of a server's own game shares."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, ClassVar, Generic, Self, TypeVar

from bot.games.banked import BankedGame, BankedRules, Odds
from bot.games.game import Game, Options, RulesT, StateT, as_title
from bot.games.own.cards import BankedCard, Card

CardT = TypeVar("CardT", bound=Card)
BankedCardT = TypeVar("BankedCardT", bound=BankedCard)
T = TypeVar("T")


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


class OwnGame(Game[RulesT, Options, StateT, StateT], Generic[CardT, RulesT, StateT]):
    card_type: ClassVar[type[Card]]
    options_type = Options

    def __init__(self, card: CardT, odds: Mapping[str, Odds], definition: str | None) -> None:
        """Make a card's game. `odds` are by bet, and were worked out when the card was added."""
        self.card, self._odds, self.definition = card, odds, definition
        self.name = card.name

    @property
    def title(self) -> str:
        return as_title(self.card.name)  # which `without_words` changes, unlike `name`

    def view(self, state: StateT, seat: int | None) -> StateT:
        return state  # nothing is hidden

    def without_words(self) -> Self:
        dice = self.card.dice
        words = tuple(f"#{place}" for place, _ in enumerate(dice.words, 1))
        card = replace(self.card, name="Dice", about="", dice=replace(dice, words=words))
        game = type(self)(card, self._odds, self.definition)
        game.name = self.name  # which is in its buttons' ids, where nobody reads it
        return game


@dataclass(frozen=True)
class CardRules(BankedRules):
    best_payouts: tuple[tuple[str, Decimal], ...] = ()  # by bet, for the audit of a bank's cover


class OwnBankedGame(
    OwnGame[BankedCardT, BankedRules, StateT],
    BankedGame[BankedRules, StateT, StateT],
):
    rules_type = CardRules
    seats = range(1, 7)

    @property
    def has_high_stakes(self) -> bool:
        return self.card.stakes is None

    def rules_under(self, house_rules_of: Callable[[str], Any]) -> BankedRules:
        usual: BankedRules = house_rules_of("craps")
        least, most = self.card.stakes or usual.limits(high=False)
        high_least, high_most = self.card.stakes or usual.limits(high=True)
        best = tuple((bet, max(self.multiples(usual, bet))) for bet in self.bets)
        return CardRules(least, most, high_least, high_most, best_payouts=best)

    def odds(self, rules: BankedRules, bet: str) -> Odds:
        return self._odds[bet]
