"""A standing table's buttons: moves above, and bets beneath, where none changes its place."""

from bot.engine.tables.view import TableView
from bot.games.game import DEALER
from bot.ui import button_ids as ids
from bot.ui.boards.games.base import GameBoard
from bot.ui.card import PRIMARY, SUCCESS, Button, button

WIDEST_ROW = 5  # Discord's limit: a table's labels are short, so its rows are never split


def rows(shown: TableView, board: GameBoard) -> list[list[Button]]:
    table, latest = shown.table, shown.latest
    receipt = button("Receipt", ids.Receipt(latest.number if latest else 0), enabled=bool(latest))
    take_back = button("Take back", ids.TakeBack(table.number), enabled=bool(shown.upcoming))
    rules = button("Rules", ids.Rules(table.game))
    if table.closed:
        return [_moves(shown, board) if shown.in_hand else [], [receipt]]
    return [_moves(shown, board), _bets(shown), [take_back, receipt, rules]]


def for_dealer(shown: TableView) -> list[Button]:
    """The button with which a person on shift says that they are still there."""
    table, current = shown.table, shown.in_hand or shown.upcoming
    if table.is_dealer_away:
        return [button("I'm back", ids.DealerIsBack(table.number), SUCCESS)]
    if table.dealer_id is None or not shown.game.has_bank:
        return []
    hold = ids.Hold(current.number if current else 0)
    return [button("Hold", hold, enabled=bool(current and current.can_hold))]


def _moves(shown: TableView, board: GameBoard) -> list[Button]:
    table, game, match = shown.table, shown.game, shown.in_hand
    offered = {move for moves in match.moves.values() for move in moves} if match else set()
    number, prompt = (match.number, match.prompt) if match else (0, 0)
    buttons: list[Button] = []
    is_guests_turn = match is not None and DEALER not in match.on_turn
    for place in (*game.dealer_buttons, *game.guest_buttons * is_guests_turn):
        move = next((move for move in place if move in offered), place[0])
        pressed: ids.ButtonId = ids.Move(number, prompt, move)
        is_enabled = move in offered
        if not buttons and not match:  # the dealer's first move is what begins a round
            pressed, is_enabled = ids.CallRound(table.number, table.rounds_begun), shown.can_begin
        buttons.append(button(board.label(move), pressed, PRIMARY, enabled=is_enabled))
    return buttons if is_guests_turn else [*buttons, *for_dealer(shown)]


def _bets(shown: TableView) -> list[Button]:
    table = shown.table
    least, most = shown.stakes.limits if shown.stakes and shown.stakes.limits else (0, 0)
    buttons = []
    for stake in sorted({least, most}):
        bet = ids.Bet(table.number, table.rounds_begun, shown.terms, stake)
        buttons.append(button(f"Bet {stake:,}", bet, SUCCESS))
    other = button("Other bet", ids.OtherBet(table.number), enabled=most > least)
    return [*buttons, other]
