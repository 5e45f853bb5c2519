"""The games that a server has: the built-in ones, and its own."""

from typing import Any

from bot.engine.core.transaction import Transaction
from bot.games import BUILT_IN, stored_game
from bot.games.game import AnyGame
from bot.store.records.servers import OWN_GAMES


def game_named(transaction: Transaction, name: str) -> AnyGame:
    """The game as the server has it now. A match keeps the one that it opened with."""
    own = None if name in BUILT_IN else OWN_GAMES.get(transaction, name)
    return stored_game(name, own.definition if own else None)


def games_of(transaction: Transaction) -> list[AnyGame]:
    own = [stored_game(each.name, each.definition) for each in OWN_GAMES.where(transaction)]
    return [*BUILT_IN.values(), *own]


def table_games(transaction: Transaction) -> list[AnyGame]:
    return [game for game in games_of(transaction) if game.has_tables]


def rules_of(transaction: Transaction, game: AnyGame) -> Any:
    return game.own_rules or transaction.rules.of(game.name)
