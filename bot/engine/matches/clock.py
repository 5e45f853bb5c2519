"""What happens to a match when nobody presses anything."""

from bot.engine.changes import Reminder
from bot.engine.matches import progress
from bot.engine.matches.match import Match
from bot.engine.matches.view import board_of, saved
from bot.engine.matches.wagering.settlement import call_off
from bot.engine.transaction import Transaction
from bot.errors import Refusal
from bot.facts import Fact
from bot.games.game import DEALER
from bot.store.records import Status


def _readable(transaction: Transaction, number: int) -> Match:
    match = Match.load(transaction, number)
    if not match.is_readable:
        raise Refusal("match_damaged", match=number)
    return match


def remind(transaction: Transaction, number: int) -> None:
    """Ping those whose move it is. In a lobby that is the opener, who sat down first."""
    match = _readable(transaction, number)
    if match.row.status == Status.LOBBY:
        users, call = match.users_at(0)[:1], Fact("press_start")
    else:
        waiting = filter(match.is_attended, match.on_turn())
        users, call = [user for seat in waiting for user in match.users_at(seat)], Fact("your_move")
    if users:
        board = board_of(transaction, number)
        transaction.changes.reminders.append(Reminder(board, tuple(users), call))


def expire(transaction: Transaction, number: int) -> None:
    match = _readable(transaction, number)
    if match.row.status == Status.LOBBY:
        call_off(match, Status.CANCELLED, Fact("lobby_expired"))
    else:
        waiting = match.on_turn()
        for seat in waiting:
            if match.is_attended(seat):
                match.misses[seat] = match.misses.get(seat, 0) + 1
            progress.play_idle(match, seat)
        progress.advance(match, dealer_just_moved=DEALER in waiting)
    saved(match)


def abandon(transaction: Transaction, number: int, remark: Fact) -> None:
    """Refund a match that cannot go on."""
    match = Match.load(transaction, number)
    if match.is_open:
        call_off(match, Status.CANCELLED, remark)
        saved(match)
