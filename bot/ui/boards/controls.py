"""A board's buttons. They come from the same lists that the engine checks presses against."""

from collections.abc import Sequence

from bot.engine.matches.seating import Action
from bot.engine.matches.view import MatchView
from bot.games.game import AT_ANY_TIME, CONCEDE, DEALER, DRAW, PLAY_OUT, picked
from bot.store.records.matches import Status
from bot.ui import button_ids as ids
from bot.ui.boards.games.base import GameBoard
from bot.ui.card import DANGER, PRIMARY, SECONDARY, SUCCESS, Button, Control, Menu, button, menu
from bot.ui.names import in_label


def rows(match: MatchView, board: GameBoard) -> list[Sequence[Control]]:
    """Lay out an open match's buttons in rows, which keep their places from move to move.

    So one tap too many lands on a disabled button, and never on one that stakes.
    """
    if match.terms is None or not match.is_open:
        return []
    if match.status == Status.LOBBY:
        return [*_lobby(match, board), *_in_pairs(_bets(match, board))]
    moves = _in_pairs(_rulings(match, board)) if match.game.has_referee else [_moves(match, board)]
    return [
        *moves,
        _picker(match, board),
        _besides_moves(match, board),
        *_in_pairs(_bets(match, board)),
    ]


def _in_pairs(buttons: list[Button]) -> list[list[Button]]:
    """Put buttons that carry names two to a row, which is all that a phone has room for."""
    return [buttons[first : first + 2] for first in range(0, len(buttons), 2)]


def _offered(match: MatchView) -> list[str]:
    return [*dict.fromkeys(move for moves in match.moves.values() for move in moves)]


def _moves(match: MatchView, board: GameBoard) -> list[Button]:
    offered = [move for move in _offered(match) if move not in AT_ANY_TIME and not picked(move)]
    places = [*match.game.guest_buttons]
    places += match.game.dealer_buttons if match.dealer.member_id else ()
    places += [(move,) for move in offered if not any(move in place for place in places)]
    moves = [next((move for move in place if move in offered), place[0]) for place in places]
    number, prompt = match.number, match.prompt
    return [
        button(board.label(move), ids.Move(number, prompt, move), PRIMARY, enabled=move in offered)
        for move in moves
    ]


def _picker(match: MatchView, board: GameBoard) -> list[Menu]:
    if (picker := board.picker(match)) is None or not any(map(picked, _offered(match))):
        return []
    pick = ids.PickMove(match.number, match.prompt)
    return [menu(pick, picker.invitation, picker.labels, most=len(picker.labels))]


def _rulings(match: MatchView, board: GameBoard) -> list[Button]:
    return [
        button(
            "Draw" if move == DRAW else f"{in_label(board.side_name(match, int(move)))} wins",
            ids.AskToRule(match.number, move),
            SECONDARY if move == DRAW else PRIMARY,
        )
        for move in match.moves[DEALER]
    ]


def _besides_moves(match: MatchView, board: GameBoard) -> list[Button]:
    number = match.number
    if match.away:
        buttons = [button("I'm back", ids.ComeBack(number), SUCCESS)]
    else:
        buttons = [button("Rules", ids.MatchRules(number))]
    if board.secret_label:
        buttons.append(button(board.secret_label, ids.Secret(number)))
    if CONCEDE in (offered := _offered(match)):
        buttons.append(button("Concede", ids.AskToConcede(number), DANGER))
    if PLAY_OUT in offered:
        buttons.append(button("Play it out", ids.Move(number, match.prompt, PLAY_OUT), SUCCESS))
    if match.can_hold:
        buttons.append(button("Hold", ids.Hold(number)))
    return buttons


def _lobby(match: MatchView, board: GameBoard) -> list[list[Button]]:
    """A lobby's buttons. One that does not apply yet is disabled, so that none shifts."""
    terms, number, actions = match.terms, match.number, match.actions
    assert terms is not None
    if match.billing:
        ready = button("Ready", ids.Ready(number), SUCCESS)
        begin = button(board.start_label, ids.Start(number), PRIMARY)
        return [[ready if Action.READY in actions else begin]]
    if terms.team_size == 1:
        guests = [button("Join", ids.Join(number), SUCCESS, enabled=Action.JOIN in actions)]
    else:
        guests = []
        for seat in range(terms.seats):
            side, is_free = board.side_name(match, seat), len(match.at(seat)) < terms.team_size
            join = ids.JoinSide(number, seat)
            guests.append(button(f"Join {side}", join, SUCCESS, enabled=is_free))
    guests.append(button("Leave", ids.Leave(number), enabled=Action.LEAVE in actions))
    if match.opponent:
        guests.append(button("Decline", ids.Decline(number), enabled=Action.DECLINE in actions))
    start = button(board.start_label, ids.Start(number), PRIMARY, enabled=Action.START in actions)
    openers = [start, button("Cancel", ids.Cancel(number))]
    if Action.PLAY_DEALER in actions:
        openers.append(button("Play the dealer", ids.PlayDealer(number)))
    return [guests, openers]


def _bets(match: MatchView, board: GameBoard) -> list[Button]:
    if not match.takes_bets:
        return []
    return [
        button(
            f"Back {in_label(name)}", ids.Back(match.number, seat), emoji=board.side_emojis[seat]
        )
        for seat, name in enumerate(board.side_names(match))
    ]
