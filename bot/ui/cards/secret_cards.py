"""What only one seat may see."""

from bot.engine.matches.moves import OwnView
from bot.ui import button_ids as ids
from bot.ui.boards.games import game_board
from bot.ui.card import PRIMARY, Card, button


def secret_card(own: OwnView) -> Card:
    match, board = own.match, game_board(own.match.game)
    return Card(board.secret(own.view), board.colour).buttons(
        button(board.label(move), ids.SecretMove(match.number, match.prompt, move), PRIMARY)
        for move in own.secret_moves
    )
