"""What each game draws in the middle of its board."""

from bot.games.game import AnyGame
from bot.ui.boards.games import blackjack, craps, darts, splendarr, wager
from bot.ui.boards.games.base import GameBoard
from bot.ui.boards.games.unknown import UNKNOWN_BOARD

# By family.
BOARDS: dict[str, GameBoard] = {
    "craps": craps.CrapsBoard(),
    "blackjack": blackjack.BlackjackBoard(),
    "darts": darts.DartsBoard(),
    "splendarr": splendarr.SplendarrBoard(),
    "wager": wager.WagerBoard(),
}


def game_board(game: AnyGame) -> GameBoard:
    return BOARDS.get(game.family, UNKNOWN_BOARD)
