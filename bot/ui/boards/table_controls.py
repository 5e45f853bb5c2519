"""A standing table's buttons: moves above, and bets beneath, where none changes its place."""

from collections.abc import Sequence

from bot.engine.tables.view import TableView
from bot.games.game import DEALER
from bot.ui import button_ids as ids
from bot.ui.boards.games import game_board
from bot.ui.card import BUTTONS_PER_ROW, PRIMARY, SUCCESS, Button, Control, button, in_rows, menu

WIDEST_ROW = 5  # Discord's limit: a table's labels are short, so its rows are never split
MOST_BET_BUTTONS = 5


def rows(shown: TableView) -> list[Sequence[Control]]:
    table, latest = shown.table, shown.latest
    receipt = button("Receipt", ids.Receipt(latest.number if latest else 0), enabled=bool(latest))
    take_back = button("Take back", ids.TakeBack(table.number), enabled=bool(shown.upcoming))
    rules = button("Rules", ids.TableRules(table.number))
    if table.closed:
        return [_moves(shown) if shown.in_hand else [], [receipt]]
    return [_moves(shown), *_bets(shown), [take_back, receipt, rules]]


def for_dealer(shown: TableView) -> list[Button]:
    """The button with which a person on shift says that they are still there."""
    table, current = shown.table, shown.in_hand or shown.upcoming
    if table.is_dealer_away:
        return [button("I'm back", ids.DealerIsBack(table.number), SUCCESS)]
    if table.dealer_id is None or not shown.game.has_bank:
        return []
    hold = ids.Hold(current.number if current else 0)
    return [button("Hold", hold, enabled=bool(current and current.can_hold))]


def _moves(shown: TableView) -> list[Button]:
    table, match = shown.table, shown.in_hand
    board = game_board(game := match.game if match else shown.next_game)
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


def _bets(shown: TableView) -> list[Sequence[Control]]:
    """The least and the most where there is one way to bet, or else each bet by its name."""
    number, bets = shown.table.number, shown.next_game.bets
    least, most = shown.stakes.limits if shown.stakes and shown.stakes.limits else (0, 0)
    seen = number, shown.table.rounds_begun, shown.terms
    if len(bets) == 1:
        stakes = sorted({least, most})
        buttons = [button(f"Bet {each:,}", ids.Bet(*seen, each), SUCCESS) for each in stakes]
        return [[*buttons, button("Other bet", ids.OtherBet(number), enabled=most > least)]]
    other = [button("Other stake", ids.OtherBet(number))] if most > least else []
    if len(bets) > MOST_BET_BUTTONS:
        return [[menu(ids.BetMenu(*seen), "Bet on…", bets)], other]
    buttons = [button(bet, ids.BetOn(*seen, place), SUCCESS) for place, bet in enumerate(bets)]
    if len(buttons) % BUTTONS_PER_ROW == 0:
        return [buttons, other]
    return [*in_rows([*buttons, *other], BUTTONS_PER_ROW)]
