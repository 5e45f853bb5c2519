import dataclasses
import itertools

from bot.games import BUILT_IN
from bot.games.game import Setup


def started(game, rules, seats, *, house_seat=None, friendly=False, secret=7, **options):
    setup = Setup(seats, house_seat, friendly, lambda _label: secret)
    return game.start(rules, game.options_type(**options), setup)


def every_option(game):
    flags = [field.name for field in dataclasses.fields(game.options_type) if field.type is bool]
    values = itertools.product((False, True), repeat=len(flags))
    return [game.options_type(**dict(zip(flags, each, strict=True))) for each in values]


TABLE_GAMES = [name for name, game in BUILT_IN.items() if game.has_tables]
