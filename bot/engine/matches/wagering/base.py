"""What a way of wagering must provide, and the facts that it gives to boards."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from bot.engine.matches.match import Match
from bot.errors import Refusal
from bot.games.game import AnyGame
from bot.store.records.matches import Wager

Limits = tuple[int, int]  # the least and the most, in whole mina


@dataclass(frozen=True)
class BankedStakes:
    limits: Limits
    high: bool
    payout: Decimal


@dataclass(frozen=True)
class PotStakes:
    each: int | None = None  # None until a match's opener names it
    limits: None = None  # nobody chooses a stake of their own


Stakes = BankedStakes | PotStakes


class Odds(NamedTuple):
    """A player's, against the bank, with best play."""

    win: Fraction
    tie: Fraction
    gain: Fraction  # expected, for each mina staked


class Pool(ABC):
    """Some of a match's wagers, and how they are paid."""

    @abstractmethod
    def check_stake(self, match: Match, stake: int) -> None: ...

    @abstractmethod
    def settle(self, match: Match) -> None:
        """Set what each wager returns, from its seat's result."""

    def cover(self, match: Match, wager: Wager) -> None:
        """Hold whatever else must be in the escrow for a new wager to be paid."""
        return

    def uncover(self, match: Match, wager: Wager) -> None:
        """Let that go again, since the wager is withdrawn."""
        return


class Wagering(Pool):
    """The players' pool."""

    def check_stake(self, match: Match, stake: int) -> None:
        limits = match.terms.min_stake, match.terms.max_stake
        if not limits[0] <= stake <= limits[1]:
            raise Refusal("stake_out_of_range", limits=limits)

    @abstractmethod
    def offer(self, rules: Any, high: bool) -> Stakes:
        """What a new match would be played for."""

    @abstractmethod
    def limits(self, game: AnyGame, rules: Any, high: bool, opening_stake: int) -> Limits:
        """What a match that opens with this stake will take from each player."""

    @abstractmethod
    def stakes(self, match: Match) -> Stakes: ...

    def odds(self, game: Any, rules: Any) -> Odds | None:
        """`None` where the house takes no share."""
        return None
