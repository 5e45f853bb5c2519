"""Which way of wagering each game has."""

from typing import Any

from bot.engine.matches.wagering.banked import Banked
from bot.engine.matches.wagering.base import Odds, Wagering
from bot.engine.matches.wagering.crowd_pool import CrowdPool
from bot.engine.matches.wagering.pot import Pot
from bot.games.game import AnyGame

CROWD_POOL = CrowdPool()
_BANKED, _POT = Banked(), Pot()


def wagering_of(game: AnyGame) -> Wagering:
    return _BANKED if game.has_bank else _POT


def odds_of(game: AnyGame, rules: Any) -> Odds | None:
    """Work out the exact odds. This can be slow the first time, so call it off the event loop."""
    return wagering_of(game).odds(game, rules)
