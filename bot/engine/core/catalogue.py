"""The games that a server has: the built-in ones, and its own."""

from bot.engine.core.transaction import Transaction
from bot.errors import Refusal
from bot.games import BUILT_IN, stored_game
from bot.games.game import AnyGame
from bot.games.unknown import UnknownGame
from bot.store.records.servers import OWN_GAMES
from bot.text.names import find_loosely


def game_named(transaction: Transaction, name: str) -> AnyGame:
    """The game as the server has it now. A match keeps the one that it opened with."""
    own = None if name in BUILT_IN else OWN_GAMES.get(transaction, name)
    return stored_game(name, own.definition if own else None)


def known_game(transaction: Transaction, name: str) -> AnyGame:
    """The same, for opening something new, which a game that has been removed cannot."""
    game = game_named(transaction, name)
    if isinstance(game, UnknownGame):
        raise Refusal("game_is_gone", title=game.title)
    return game


def name_of_game(transaction: Transaction, typed: str) -> str:
    """Find the game that somebody means, in any case, spacing or punctuation."""
    names = [*BUILT_IN, *(each.name for each in OWN_GAMES.where(transaction))]
    if name := find_loosely(typed, names):
        return name
    raise Refusal("no_such_game", typed=typed)


def games_of(transaction: Transaction) -> list[AnyGame]:
    own = [stored_game(each.name, each.definition) for each in OWN_GAMES.where(transaction)]
    return [*BUILT_IN.values(), *own]


def table_games(transaction: Transaction) -> list[AnyGame]:
    return [game for game in games_of(transaction) if game.has_tables]
