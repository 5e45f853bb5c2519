"""A board for each game, in a module of the game's name."""

from functools import cache
from importlib import import_module

from bot.ui.boards.board import GameBoard


@cache
def board_for(game: str) -> GameBoard:
    board: GameBoard = import_module(f"{__name__}.games.{game}").BOARD
    return board
