"""The board of a game that this version does not have. It shows only the stakes going back."""

from typing import Any

from bot.engine.matches.view import MatchView
from bot.ui.boards.games.base import GameBoard, Play
from bot.ui.card import GREY


class _UnknownBoard(GameBoard):
    emoji = "❔"
    colour = GREY
    summary = ""

    def describe(self, match: MatchView) -> Play:
        return Play([])

    def how_to_play(self, rules: Any) -> str:
        return ""


UNKNOWN_BOARD = _UnknownBoard()
