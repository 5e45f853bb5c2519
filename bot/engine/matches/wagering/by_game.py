"""Which way of wagering each game has."""

from bot.engine.matches.wagering.banked import Banked
from bot.engine.matches.wagering.base import Wagering
from bot.engine.matches.wagering.crowd_pool import CrowdPool
from bot.engine.matches.wagering.pot import Pot
from bot.games.game import AnyGame

CROWD_POOL = CrowdPool()
BANKED, _POT = Banked(), Pot()


def wagering_of(game: AnyGame) -> Wagering:
    return BANKED if game.has_bank else _POT
