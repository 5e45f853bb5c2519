"""The games' rules, as pure functions. No I/O, clock or money."""

from bot.games import blackjack, craps, darts, splendarr, wager
from bot.games.game import AnyGame
from bot.games.unknown import UnknownGame

_GAMES: list[AnyGame] = [
    craps.Craps(),
    blackjack.Blackjack(),
    darts.Darts(),
    splendarr.Splendarr(),
    wager.Wager(),
]
GAMES = {game.name: game for game in _GAMES}


def game_named(name: str) -> AnyGame:
    """For a name that was stored."""
    return GAMES.get(name) or UnknownGame(name)


def table_games() -> list[AnyGame]:
    """Those that a table can be opened for."""
    return [game for game in GAMES.values() if not game.has_referee]
