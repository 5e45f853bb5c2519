"""The games' rules, as pure functions. No I/O, clock or money."""

from bot.games import blackjack, craps, darts, splendarr
from bot.games.game import AnyGame

# The one registry. A game's board and cog are found by its name.
_GAMES: list[AnyGame] = [
    craps.Craps(),
    blackjack.Blackjack(),
    darts.Darts(),
    splendarr.Splendarr(),
]
GAMES = {game.name: game for game in _GAMES}
