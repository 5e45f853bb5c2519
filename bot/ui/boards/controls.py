"""A board's buttons. They come from the same lists that the engine checks presses against."""

from bot.engine.matches.seating import Action
from bot.engine.matches.view import MatchView
from bot.games.game import CONCEDE
from bot.store.records import Status
from bot.ui import button_ids as ids
from bot.ui.boards.games.base import GameBoard
from bot.ui.card import DANGER, PRIMARY, SUCCESS, Button, button


def rows(match: MatchView, board: GameBoard) -> list[list[Button]]:
    if not match.is_open:
        again = (
            [button("Play again", ids.PlayAgain(match.number), style=PRIMARY)]
            if match.terms
            else []
        )
        return [[*again, button("Receipt", ids.Receipt(match.number))]]
    phase = _lobby if match.status == Status.LOBBY else _moves
    return [*phase(match, board), _bets(match, board)] if match.terms else []


def _lobby(match: MatchView, board: GameBoard) -> list[list[Button]]:
    """A button that will apply once somebody joins is disabled until then, so that none shifts."""
    terms, number, actions = match.terms, match.number, match.actions
    assert terms is not None
    if terms.team_size == 1:
        guests = [button("Join", ids.Join(number), SUCCESS, enabled=Action.JOIN in actions)]
    else:
        guests = [
            button(
                f"Join {board.side_name(match, seat)}",
                ids.JoinSide(number, seat),
                SUCCESS,
                enabled=len(match.at(seat)) < terms.team_size,
            )
            for seat in range(terms.seats)
        ]
    guests.append(button("Leave", ids.Leave(number), enabled=Action.LEAVE in actions))
    if match.opponent:
        guests.append(button("Decline", ids.Decline(number), enabled=Action.DECLINE in actions))
    openers = [
        button("Start", ids.Start(number), PRIMARY, enabled=Action.START in actions),
        button("Cancel", ids.Cancel(number)),
    ]
    if Action.PLAY_DEALER in actions:
        openers.append(button("Play the dealer", ids.PlayDealer(number)))
    return [guests, openers]


def _moves(match: MatchView, board: GameBoard) -> list[list[Button]]:
    number = match.number
    offered = dict.fromkeys(move for moves in match.moves.values() for move in moves)
    moves = [
        button(board.label(move), ids.Move(number, match.prompt, move), style=PRIMARY)
        for move in offered
        if move != CONCEDE
    ]
    others = []
    if match.away:
        others.append(button("I'm back", ids.ComeBack(number), style=SUCCESS))
    if board.secret_label:
        others.append(button(board.secret_label, ids.Secret(number)))
    if CONCEDE in offered:
        others.append(button("Concede", ids.AskToConcede(number), style=DANGER))
    return [moves, others]


def _bets(match: MatchView, board: GameBoard) -> list[Button]:
    if not match.takes_bets:
        return []
    return [
        button(f"Back {name}", ids.Back(match.number, seat), emoji=board.side_emojis[seat])
        for seat, name in enumerate(board.side_names(match))
    ]
