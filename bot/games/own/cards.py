"""A card, once it has been read. Matches store these, so no name or default may change."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from bot.games.own.conditions import Condition
from bot.games.own.dice import Dice

LONGEST_CARD = 2000
MOST_THROWS_A_TURN = 30
MOST_RACE_ROUNDS = 100
TIE_BREAK_SIDES = 20


@dataclass(frozen=True, kw_only=True)
class Card:
    name: str
    dice: Dice
    about: str = ""


@dataclass(frozen=True, kw_only=True)
class BankedCard(Card):
    stakes: tuple[int, int] | None = None  # at every table; or else they are craps's


@dataclass(frozen=True, kw_only=True)
class PotCard(Card):
    tie: Literal["roll again", "split"] = "roll again"
    rake_percent: int = 0


@dataclass(frozen=True)
class Payout:
    condition: Condition
    multiple: Decimal


@dataclass(frozen=True)
class Bet:
    name: str  # empty for a card's one plain bet
    payouts: tuple[Payout, ...]

    @property
    def condition(self) -> Condition:
        """What a throw must meet to be paid anything."""
        return tuple(clause for payout in self.payouts for clause in payout.condition)


@dataclass(frozen=True, kw_only=True)
class HouseCard(BankedCard):
    bets: tuple[Bet, ...]
    dealers_dice: Dice | None = None


@dataclass(frozen=True)
class Points:
    condition: Condition
    points: int


@dataclass(frozen=True, kw_only=True)
class ContestCard(PotCard):
    rounds: int = 1
    winner: Literal["highest total", "lowest total", "most rounds", "best hand"] = "highest total"
    points: tuple[Points, ...] = ()
    rerolls: int = 0

    @property
    def scoring(self) -> Condition:
        """What a throw must meet to have a line of `points`."""
        return tuple(clause for line in self.points for clause in line.condition)


@dataclass(frozen=True)
class Ace:
    face: int
    other_value: int


@dataclass(frozen=True)
class TurnRules:
    """How a turn at a dare goes, for a guest or the dealer."""

    start: int = 1
    limit: int | None = None
    bust: Condition = ()
    ace: Ace | None = None

    def least_throw(self, dice: Dice) -> int:
        """The least that one throw can add to a turn."""
        values = [*dice.every_face, *([self.ace.other_value] if self.ace else [])]
        return dice.count * min(values)


@dataclass(frozen=True, kw_only=True)
class DareCard(PotCard):
    turn: TurnRules
    rounds: int = 1


@dataclass(frozen=True, kw_only=True)
class BankedDareCard(BankedCard):
    turn: TurnRules
    dealer_stands_on: int
    pays: Decimal = Decimal(2)


@dataclass(frozen=True)
class Need:
    total: int
    rising: int = 0  # each round


@dataclass(frozen=True, kw_only=True)
class RaceCard(PotCard):
    goal: int | None = None
    wins: Condition = ()
    out: Condition = ()
    need: Need | None = None
    lives: int = 1
    shrink: Literal["own", "passed"] | None = None
