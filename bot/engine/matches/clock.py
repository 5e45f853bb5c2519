"""What happens to a match when nobody presses anything."""

from bot.engine.core.transaction import Transaction
from bot.engine.matches import extra_day, progress
from bot.engine.matches.attendance import note_dealer
from bot.engine.matches.match import Match
from bot.engine.matches.saving import saved
from bot.engine.matches.wagering.settlement import call_off
from bot.errors import Refusal
from bot.facts import Fact
from bot.games.game import DEALER
from bot.store.records.matches import Status


def readable(transaction: Transaction, number: int) -> Match:
    match = Match.load(transaction, number)
    if not match.is_readable:
        raise Refusal("match_damaged", match=number)
    return match


def expire(transaction: Transaction, number: int) -> None:
    match = readable(transaction, number)
    if match.row.status == Status.LOBBY:
        if not match.parent.lobby_ran_out(match):
            call_off(match, Status.CANCELLED, Fact("lobby_expired"))
    elif match.game.has_one_clock:
        call_off(match, Status.CANCELLED, Fact("nobody_ruled"))
    elif extra_day.is_due(match):
        extra_day.give(match)
    else:
        _play_for_the_absent(match)
    saved(match)


def _play_for_the_absent(match: Match) -> None:
    waiting, clock = match.on_turn(), match.timer
    for seat in waiting:
        if match.is_attended(seat):
            match.misses[seat] = match.misses.get(seat, 0) + 1
            if seat == DEALER:
                note_dealer(match, missed=clock)
        progress.play_idle(match, seat)
        # One clock covers a guest's whole turn, however many moves that takes.
        while seat != DEALER and match.on_turn() == (seat,):
            progress.play_idle(match, seat)
    progress.advance(match, dealer_just_moved=DEALER in waiting)


def rewind(transaction: Transaction, number: int) -> None:
    """Give a clock to an open match that has none, and so would hold its stakes for ever."""
    match = Match.load(transaction, number)
    if not match.is_readable:
        abandon(transaction, number, Fact("bot_gave_up"))
    elif match.is_open and match.timer is None:
        match.set_clock(match.terms.turn_seconds, remind=match.row.status == Status.PLAYING)
        saved(match)


def abandon(transaction: Transaction, number: int, remark: Fact) -> None:
    """Refund a match that cannot go on."""
    match = Match.load(transaction, number)
    if match.is_open:
        call_off(match, Status.CANCELLED, remark)
        saved(match)
