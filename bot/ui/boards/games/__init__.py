"""What each game draws in the middle of its board."""

from bot.ui.boards.games import blackjack, craps, darts, splendarr, wager
from bot.ui.boards.games.base import GameBoard

BOARDS: dict[str, GameBoard] = {
    "craps": craps.CrapsBoard(),
    "blackjack": blackjack.BlackjackBoard(),
    "darts": darts.DartsBoard(),
    "splendarr": splendarr.SplendarrBoard(),
    "wager": wager.WagerBoard(),
}
