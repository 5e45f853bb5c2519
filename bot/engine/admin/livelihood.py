"""How players are faring: where their mina went this week, and how many have run dry."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.core.catalogue import table_games
from bot.engine.core.transaction import Transaction
from bot.money import MINA
from bot.settings.house_rules import WEEK_SECONDS
from bot.store.queries import flows
from bot.store.queries.upkeep import DAY_SECONDS

RECENT_DAYS = 30  # longer than the week, since whoever runs dry stops playing


class Cause(Enum):
    STARTING_PURSES = auto()
    STIPENDS = auto()
    MINT_WAGES = auto()
    TILL_WAGES = auto()
    GRANTS = auto()
    TAKES = auto()
    HOUSE_GAMES = auto()
    TILL_GAMES = auto()
    OPEN_STAKES = auto()
    CUTS = auto()
    MENU = auto()
    TILL_PAYMENTS = auto()
    TOURNAMENTS = auto()
    IMPORTS = auto()
    CORRECTIONS = auto()
    FORGOTTEN = auto()
    OTHER = auto()


_REASONS = {
    Cause.STARTING_PURSES: "start advance",
    Cause.STIPENDS: "stipend",
    Cause.MINT_WAGES: "wage",
    Cause.GRANTS: "grant",
    Cause.TAKES: "take",
    Cause.OPEN_STAKES: "stake bet cover bank winnings tie refund",  # until results are taken out
    Cause.CUTS: "cut",
    Cause.MENU: "order",
    Cause.TILL_PAYMENTS: "payment tavern",
    Cause.TOURNAMENTS: "fee sponsor prize returned",
    Cause.IMPORTS: "import remove",
    Cause.CORRECTIONS: "undo void",
    Cause.FORGOTTEN: "forget",
}
_CAUSES = {reason: cause for cause, reasons in _REASONS.items() for reason in reasons.split()}


@dataclass(frozen=True)
class Livelihood:
    week: dict[Cause, int]  # these add up to the change in what the purses hold
    players: int  # recent ones
    broke: int  # of those
    smallest_bet: int


def _week(transaction: Transaction) -> dict[Cause, int]:
    since = transaction.now - WEEK_SECONDS
    gains: Counter[Cause] = Counter()
    for reason, is_tills, gain in flows.flows_since(transaction, since):
        cause = _CAUSES.get(reason, Cause.OTHER)
        gains[Cause.TILL_WAGES if is_tills and cause is Cause.MINT_WAGES else cause] += gain
    for in_tavern, won in flows.winnings_since(transaction, since).items():
        gains[Cause.TILL_GAMES if in_tavern else Cause.HOUSE_GAMES] += won
        gains[Cause.OPEN_STAKES] -= won
    return {cause: gains[cause] for cause in Cause if gains[cause]}


def livelihood(transaction: Transaction) -> Livelihood:
    banked = [game for game in table_games(transaction) if game.has_bank]
    smallest = MINA * min(game.rules_under(transaction.rules.of).min_stake for game in banked)
    means = flows.means_of_players(transaction, transaction.now - RECENT_DAYS * DAY_SECONDS)
    broke = sum(held < smallest for held in means)
    return Livelihood(_week(transaction), len(means), broke, smallest)
