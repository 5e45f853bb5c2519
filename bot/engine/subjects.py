"""The kinds of thing that have boards and timers, and what can be done to any of them."""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine import boards, timers
from bot.engine.changes import Board, Reminder
from bot.engine.matches import clock, grace
from bot.engine.tables import closing, running
from bot.engine.tables.view import board_of_match, board_of_table
from bot.engine.transaction import Transaction
from bot.facts import Fact
from bot.store.records.subjects import BOARDS, MATCH, TABLE, BoardRow, Subject


class Kind(NamedTuple):
    """Each function is given the subject's number."""

    board: Callable[[Transaction, int], Board]  # the one that shows it
    expire: Callable[[Transaction, int], None]  # its timer has run out
    abandon: Callable[[Transaction, int, Fact], None]  # it cannot go on, so refund it
    seen_again: Callable[[Transaction, int], None]  # its board was out of reach until now
    call: Callable[[Transaction, int], Fact] | None = None  # what a reminder asks for
    follow_up: Callable[[Transaction, int], None] | None = None  # something in it has changed


KINDS = {
    MATCH: Kind(board_of_match, clock.expire, clock.abandon, grace.end, call=clock.call),
    TABLE: Kind(
        board_of_table,
        closing.expire,
        closing.abandon,
        running.end_grace,
        follow_up=running.keep_going,
    ),
}


def follow_up(transaction: Transaction, subject: Subject) -> None:
    if react := KINDS[subject.kind].follow_up:
        react(transaction, subject.number)


def board_of(transaction: Transaction, subject: Subject) -> Board:
    return KINDS[subject.kind].board(transaction, subject.number)


def board_row_of(transaction: Transaction, subject: Subject) -> BoardRow:
    own = BOARDS.get(transaction, subject.kind, subject.number)
    return own or board_of(transaction, subject).row


def announce(transaction: Transaction, subject: Subject) -> None:
    boards.announce(transaction, board_of(transaction, subject))


def redraw(transaction: Transaction, subject: Subject) -> None:
    boards.redraw(transaction, board_of(transaction, subject))


def wake(transaction: Transaction, subject: Subject) -> None:
    """Do whatever the subject's timer calls for now. If that is nothing, catch up with it."""
    timer, now = timers.timer_of(transaction, subject), transaction.now + timers.EARLY_SECONDS
    if timer is None or now < timer.alarm_at:
        transaction.changes.alarms[subject] = timer.alarm_at if timer else None
        row = BOARDS.get(transaction, subject.kind, subject.number)
        if row and row.shown_version < row.version:
            announce(transaction, subject)
    elif now < timer.due_at:
        timer.remind_at = None
        timers.set_timers(transaction, timer)
        if call := KINDS[subject.kind].call:
            reminder = Reminder(board_of(transaction, subject), call(transaction, subject.number))
            transaction.changes.reminders.append(reminder)
    else:
        KINDS[subject.kind].expire(transaction, subject.number)


def wake_after_outage(transaction: Transaction, subject: Subject, away_since: float) -> None:
    if timer := timers.timer_of(transaction, subject):
        timers.set_timers(transaction, timers.after_outage(timer, away_since, transaction.now))
        redraw(transaction, subject)
    else:
        wake(transaction, subject)


def give_up(transaction: Transaction, subject: Subject) -> None:
    KINDS[subject.kind].abandon(transaction, subject.number, Fact("bot_gave_up"))


def mark_shown(transaction: Transaction, subject: Subject, version: int, message_id: int) -> None:
    row = BOARDS.one(transaction, subject.kind, subject.number)
    was_unreachable = row.unreachable
    row.shown_version, row.message_id, row.unreachable = version, message_id, False
    BOARDS.update(transaction, row)
    if row.version > version:
        announce(transaction, subject)
    if was_unreachable:
        KINDS[subject.kind].seen_again(transaction, subject.number)


def mark_unreachable(transaction: Transaction, subject: Subject) -> None:
    """Timers finish a subject whose board is lost. One that nobody ever saw is refunded."""
    row = BOARDS.one(transaction, subject.kind, subject.number)
    row.unreachable = True
    BOARDS.update(transaction, row)
    if row.message_id is None:
        KINDS[subject.kind].abandon(transaction, subject.number, Fact("board_never_posted"))
