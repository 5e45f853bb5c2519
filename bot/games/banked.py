"""Games in which each guest bets against a bank."""

from abc import abstractmethod
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from bot.errors import Refusal
from bot.games.game import Game, Options, Rules, StateT, ViewT
from bot.money import MOST_MINA
from bot.settings import AS_MULTIPLE, IN_MINA, decimal, whole


@dataclass(frozen=True)
class BankedRules(Rules):
    """The rules of a game in which each guest bets against the house."""

    min_stake: int = whole(5, 1, MOST_MINA, "Smallest stake", IN_MINA)
    max_stake: int = whole(10, 1, MOST_MINA, "Largest stake", IN_MINA)
    high_min_stake: int = whole(10, 1, MOST_MINA, "Smallest stake at a high-stakes table", IN_MINA)
    high_max_stake: int = whole(20, 1, MOST_MINA, "Largest stake at a high-stakes table", IN_MINA)
    payout: Decimal = decimal("1.5", 1, 100, "What a win returns for each mina staked", AS_MULTIPLE)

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
                    "as_written",
                    text=f"`{game}.{prefix}min_stake` ({least}) cannot be above "
                    f"`{game}.{prefix}max_stake` ({most}). Raise the maximum or lower the minimum.",
                )


BankedRulesT = TypeVar("BankedRulesT", bound=BankedRules)


class BankedGame(Game[BankedRulesT, Options, StateT, ViewT]):
    wagering = "banked"
    options_type = Options

    @property
    def usual_seats(self) -> int:
        return self.seats[0]

    @abstractmethod
    def chances(self, rules: BankedRulesT) -> tuple[Fraction, Fraction]:
        """The exact chances of a win and of a tie, with best play."""
