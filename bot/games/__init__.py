"""The games' rules, as pure functions. No I/O, clock or money."""

from functools import lru_cache

from bot.games import blackjack, craps, darts, splendarr, wager
from bot.games.game import AnyGame
from bot.games.own.definitions import game_from
from bot.games.unknown import UnknownGame

_BUILT_IN: list[AnyGame] = [
    craps.Craps(),
    blackjack.Blackjack(),
    darts.Darts(),
    splendarr.Splendarr(),
    wager.Wager(),
]
BUILT_IN = {game.name: game for game in _BUILT_IN}


def stored_game(name: str, definition: str | None) -> AnyGame:
    """The game that a row names. One that this version lacks can still be shown and refunded."""
    game = BUILT_IN.get(name) if definition is None else _defined(definition)
    return game or UnknownGame(name)


@lru_cache(maxsize=1024)
def _defined(definition: str) -> AnyGame | None:
    try:
        return game_from(definition)
    except (ValueError, LookupError):
        return None


def title_of(name: str) -> str:
    return stored_game(name, None).title
