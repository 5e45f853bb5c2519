"""What a way of wagering must provide, and the facts that it gives to boards."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from bot.engine.matches.match import Match
from bot.errors import Refusal
from bot.games.game import AnyGame
from bot.store.records.matches import Wager

Limits = tuple[int, int]  # the least and the most, in whole mina


@dataclass(frozen=True)
class BankedStakes:
    limits: Limits
    high: bool
    payout: Decimal  # the most that any bet is handed back
    # Left out of `repr`, whose digest is on the buttons of tables already posted.
    cheapest_payout: Decimal = field(repr=False)  # the same, of the bet that is easiest to cover
    varies: bool = field(repr=False)  # from one win to another


@dataclass(frozen=True)
class PotStakes:
    rake_percent: int = field(repr=False)
    each: int | None = None  # None until a match's opener names it
    limits: None = None  # nobody chooses a stake of their own


Stakes = BankedStakes | PotStakes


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
    def offer(self, game: Any, rules: Any, high: bool) -> Stakes:
        """What a new match would be played for."""

    @abstractmethod
    def limits(self, game: AnyGame, rules: Any, high: bool, opening_stake: int) -> Limits:
        """What a match that opens with this stake will take from each player."""

    @abstractmethod
    def stakes(self, match: Match) -> Stakes: ...
