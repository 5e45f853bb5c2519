"""What each game draws in the middle of its board."""

from typing import Any

from bot.engine.matches.view import MatchView
from bot.games.game import AnyGame
from bot.ui.boards.games import blackjack, craps, darts, splendarr, wager
from bot.ui.boards.games.base import GameBoard, Play
from bot.ui.boards.games.own import banked_dare, contest, dare, house, race
from bot.ui.card import GREY

# By family.
BOARDS: dict[str, type[GameBoard]] = {
    "craps": craps.CrapsBoard,
    "blackjack": blackjack.BlackjackBoard,
    "darts": darts.DartsBoard,
    "splendarr": splendarr.SplendarrBoard,
    "wager": wager.WagerBoard,
    "house": house.HouseBoard,
    "contest": contest.ContestBoard,
    "dare": dare.DareBoard,
    "banked_dare": banked_dare.BankedDareBoard,
    "race": race.RaceBoard,
}


class _UnknownBoard(GameBoard):
    """The board of a game that this version lacks. It shows only the stakes going back."""

    emoji = "❔"
    colour = GREY
    summary = ""

    def describe(self, match: MatchView) -> Play:
        return Play([])

    def how_to_play(self, rules: Any) -> str:
        return ""


def game_board(game: AnyGame) -> GameBoard:
    return BOARDS.get(game.family, _UnknownBoard)(game)
