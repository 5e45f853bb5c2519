"""A standing table's buttons: moves above, bets beneath, and none ever changes its place."""

from bot.engine.tables.view import TableView
from bot.ui import button_ids as ids
from bot.ui.boards.games.base import GameBoard
from bot.ui.card import PRIMARY, SUCCESS, Button, button

WIDEST_ROW = 5  # Discord's limit: a table's labels are short, so its rows are never split


def rows(shown: TableView, board: GameBoard) -> list[list[Button]]:
    table, latest = shown.table, shown.latest
    receipt = button("Receipt", ids.Receipt(latest.number if latest else 0), enabled=bool(latest))
    take_back = button("Take back", ids.TakeBack(table.number), enabled=bool(shown.upcoming))
    rules = button("Rules", ids.Rules(table.game))
    return [_moves(shown, board), _bets(shown), [take_back, receipt, rules]]


def _moves(shown: TableView, board: GameBoard) -> list[Button]:
    table, game, match = shown.table, shown.game, shown.in_hand
    offered = {move for moves in match.moves.values() for move in moves} if match else set()
    number, prompt = (match.number, match.prompt) if match else (0, 0)
    buttons: list[Button] = []
    for place in (*game.dealer_buttons, *game.guest_buttons):
        move = next((move for move in place if move in offered), place[0])
        pressed: ids.ButtonId = ids.Move(number, prompt, move)
        is_enabled = move in offered
        if not buttons and not match:  # the dealer's first move is what begins a round
            pressed, is_enabled = ids.CallRound(table.number, table.rounds_begun), shown.can_begin
        buttons.append(button(board.label(move), pressed, PRIMARY, enabled=is_enabled))
    return buttons


def _bets(shown: TableView) -> list[Button]:
    table, is_open = shown.table, not shown.table.closed
    least, most = shown.stakes.limits if shown.stakes and shown.stakes.limits else (0, 0)
    buttons = []
    for stake in sorted({least, most}):
        bet = ids.Bet(table.number, table.rounds_begun, shown.terms, stake)
        buttons.append(button(f"Bet {stake:,}", bet, SUCCESS, enabled=is_open))
    other = button("Other bet", ids.OtherBet(table.number), enabled=is_open and most > least)
    return [*buttons, other]
