"""A board's buttons. Moves come from the same list that the engine checks them against."""

from bot.engine.matches.view import Scene
from bot.games.game import CONCEDE
from bot.store.records import Status
from bot.ui.boards.board import Board
from bot.ui.card import DANGER, PRIMARY, SUCCESS, Button, button


def rows(scene: Scene, board: Board) -> list[list[Button]]:
    if not scene.is_open:
        again = [button("Play again", "again", scene.number, style=PRIMARY)] if scene.terms else []
        return [[*again, button("Receipt", "receipt", scene.number)]]
    phase = _lobby if scene.status == Status.LOBBY else _moves
    return [*phase(scene, board), _bets(scene, board)] if scene.terms else []


def _lobby(scene: Scene, board: Board) -> list[list[Button]]:
    terms, number = scene.terms, scene.number
    assert terms is not None
    if terms.team_size == 1:
        joins = [] if scene.is_full else [button("Join", "join", number, style=SUCCESS)]
    else:
        joins = [
            button(f"Join {board.side_name(scene, seat)}", "join", number, seat, style=SUCCESS)
            for seat in range(terms.seats)
            if len(scene.at(seat)) < terms.team_size
        ]
    if scene.awaits_opponent:
        joins.append(button("Decline", "decline", number))
    openers = [button("Start", "start", number, style=PRIMARY), button("Cancel", "cancel", number)]
    if len(scene.players) == terms.team_size == 1 and not scene.game.is_banked:
        openers.insert(1, button("Play the dealer", "house", number))
    return [[*joins, button("Leave", "leave", number)], openers]


def _moves(scene: Scene, board: Board) -> list[list[Button]]:
    number = scene.number
    offered = dict.fromkeys(move for moves in scene.moves.values() for move in moves)
    moves = [
        button(board.label(move), "move", number, scene.prompt, move, style=PRIMARY)
        for move in offered
        if move != CONCEDE
    ]
    others = []
    if scene.away:
        others.append(button("I'm back", "return", number, style=SUCCESS))
    if board.secret_label:
        others.append(button(board.secret_label, "secret", number))
    if CONCEDE in offered:
        others.append(button("Concede", "concede", number, style=DANGER))
    return [moves, others]


def _bets(scene: Scene, board: Board) -> list[Button]:
    if not scene.takes_bets:
        return []
    return [
        button(f"Back {name}", "back", scene.number, seat, emoji=board.side_emojis[seat])
        for seat, name in enumerate(board.side_names(scene))
    ]
