"""A server's own games in words, which are their boards' own."""

from typing import Any

from bot.games.game import DEALER
from bot.games.own import banked_dare, house
from bot.ui.boards.games import game_board
from bot.ui.boards.games.own import turns
from bot.ui.boards.games.own.banked_dare import BankedDareBoard
from bot.ui.boards.games.own.house import HouseBoard
from bot.ui.boards.games.own.pot import PotBoard
from bot.ui.stories.move import Move


def tell_house(move: Move[house.State]) -> list[str]:
    board, state = HouseBoard(move.game), move.after
    verdicts = board.verdicts(state) if board.is_over(state) else []
    return [board.throws(state, move.who, move.before), *verdicts]


def tell_banked_dare(move: Move[banked_dare.State]) -> list[str]:
    card, state = BankedDareBoard(move.game).card, move.after
    if move.seat != DEALER:
        return [f"{turns.news(card, state.turns[move.seat], move.who)}."]
    told = len(move.before.dealers_turn.throws)
    guests = [] if told else [*zip(move.sides, state.turns, strict=True)]
    lines = [turns.news(card, turn, name) for name, turn in guests]
    return [f"{line}." for line in (*lines, turns.news(card, state.dealers_turn, move.who, told))]


def tell_pot(move: Move[Any]) -> list[str]:
    board, before, state, names = game_board(move.game), move.before, move.after, move.sides
    assert isinstance(board, PotBoard)
    if move.seat == DEALER:
        return [f"{move.who} rolls for order: {names[state.first]} goes first."]
    if before.leaders:
        lines = [f"{move.who} throws **{state.tie_breaks[move.seat][-1]}** in the tie-break."]
    else:
        lines = [board.news(state, move.seat, move.who, before)]
        lines += board.last_round(state, names) if state.round > before.round else []
    if move.game.outcomes(state):
        return [*lines, board.ending(state, names)]
    is_level = len({len(state.tie_breaks[seat]) for seat in state.leaders}) == 1
    return [*lines, board.tie_break(state, names)] if is_level else lines
