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
    is_lobby = _readable(transaction, number).row.status == Status.LOBBY
    call = Fact("press_start" if is_lobby else "your_move")
    transaction.changes.reminders.append(Reminder(board_of(transaction, number), call))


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
            # One clock covers a guest's whole turn, however many moves that takes.
            while seat != DEALER and match.on_turn() == (seat,):
                progress.play_idle(match, seat)
        progress.advance(match, dealer_just_moved=DEALER in waiting)
    saved(match)


def abandon(transaction: Transaction, number: int, remark: Fact) -> None:
    """Refund a match that cannot go on."""
    match = Match.load(transaction, number)
    if match.is_open:
        call_off(match, Status.CANCELLED, remark)
        saved(match)
