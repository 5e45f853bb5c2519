"""Which way of wagering each game has."""

from typing import Any

from bot.engine.matches.wagering.banked import Banked
from bot.engine.matches.wagering.base import Odds, Wagering
from bot.engine.matches.wagering.crowd_pool import CrowdPool
from bot.engine.matches.wagering.pot import Pot
from bot.games.game import AnyGame

CROWD_POOL = CrowdPool()
_WAGERING = {"banked": Banked(), "pot": Pot()}


def wagering_of(game: AnyGame) -> Wagering:
    return _WAGERING[game.wagering]


def odds_of(game: AnyGame, rules: Any) -> Odds | None:
    """Slow the first time for some rules, so call it off the event loop."""
    return wagering_of(game).odds(game, rules)
