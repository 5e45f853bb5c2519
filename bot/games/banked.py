"""Games in which each guest bets against a bank."""

from abc import abstractmethod
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from bot.errors import Refusal
from bot.games.game import AnyGame, Game, Options, Outcome, Rules, StateT, ViewT
from bot.settings.field_types import Multiple, Stake


class Odds(NamedTuple):
    """A player's chances against the bank, with best play."""

    win: Fraction
    tie: Fraction
    gain: Fraction  # expected, for each mina staked

    @classmethod
    def paying(cls, payout: Decimal, win: Fraction, tie: Fraction = Fraction(0)) -> "Odds":
        return cls(win, tie, win * Fraction(payout) + tie - 1)


@dataclass(frozen=True)
class BankedRules(Rules):
    min_stake: Annotated[Stake, Field(description="Smallest stake")] = 5
    max_stake: Annotated[Stake, Field(description="Largest stake")] = 10
    high_min_stake: Annotated[Stake, Field(description="Smallest stake at a high-stakes table")] = (
        10
    )
    high_max_stake: Annotated[Stake, Field(description="Largest stake at a high-stakes table")] = 20
    payout: Annotated[
        Multiple, Field(ge=1, le=100, description="What a win returns for each {currency} staked")
    ] = Decimal("1.5")

    def limits(self, high: bool) -> tuple[int, int]:
        least = self.high_min_stake if high else self.min_stake
        most = self.high_max_stake if high else self.max_stake
        # A host can lower a default maximum beneath a minimum that a GM set earlier.
        return least, max(least, most)

    def check(self, game: str) -> None:
        for prefix in ("", "high_"):
            least, most = getattr(self, f"{prefix}min_stake"), getattr(self, f"{prefix}max_stake")
            if least > most:
                raise Refusal(
                    "limits_crossed",
                    least_setting=f"{game}.{prefix}min_stake",
                    least=least,
                    most_setting=f"{game}.{prefix}max_stake",
                    most=most,
                )


BankedRulesT = TypeVar("BankedRulesT", bound=BankedRules)


class BankedGame(Game[BankedRulesT, Options, StateT, ViewT]):
    has_bank = True
    options_type = Options

    @property
    def usual_seats(self) -> int:
        return self.seats[0]

    def multiples(self, rules: BankedRulesT, bet: str) -> list[Decimal]:
        """How many times its stake that bet can be handed back. A bank covers the most."""
        return [rules.payout]

    def multiple(self, rules: BankedRulesT, state: StateT, seat: int) -> Decimal:
        """How many times its stake that seat is handed back."""
        outcomes, (paid,) = self.outcomes(state), self.multiples(rules, "")
        assert outcomes is not None
        return {Outcome.WON: paid, Outcome.TIED: Decimal(1)}.get(outcomes[seat], Decimal(0))

    @abstractmethod
    def odds(self, rules: BankedRulesT, bet: str) -> Odds:
        """The exact odds. They can be slow the first time, so ask off the event loop."""


def odds_of(game: AnyGame, rules: Rules, bet: str = "") -> Odds | None:
    """Work out a bet's odds, or `None` for a pot. It can be slow: keep it off the event loop."""
    return game.odds(rules, bet) if isinstance(game, BankedGame) else None


def cheapest_bet(game: AnyGame, rules: Rules) -> str:
    """The bet that a bank is likeliest to be able to cover."""
    assert isinstance(game, BankedGame)
    return min(game.bets, key=lambda bet: max(game.multiples(rules, bet)))
