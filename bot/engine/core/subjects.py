"""What a kind of subject provides, and what can be done to a subject of any kind."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from bot.engine.core import boards, outbox, timers
from bot.engine.core.changes import Board
from bot.engine.core.transaction import Transaction
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.queries.subjects import give_time_back
from bot.store.records.matches import MATCHES
from bot.store.records.subjects import BOARDS, MATCH, Alarm, BoardRow, Subject

if TYPE_CHECKING:
    from bot.engine.matches.parent import Parent

Reaction = Callable[[Transaction, int], None]


class Kind(NamedTuple):
    """Each function is given the subject's number."""

    # What each timer does, by its purpose. A clock is the subject's own to wind again or clear.
    timers: Mapping[str, Reaction]
    abandon: Callable[[Transaction, int, Fact], None]  # it cannot go on, so refund it
    board: Callable[[Transaction, int], Board] | None = None  # its own, or its parent's
    goes_on_unseen: Callable[[Transaction, int], bool] | None = None  # if its board never appears
    seen_again: Reaction | None = None  # its board was out of reach until now
    call: Callable[[Transaction, int], Fact | None] | None = None  # what a reminder asks for
    follow_up: Reaction | None = None  # something in it has changed
    # Given no number, but the accounts that have more or less to stake than before.
    review: Callable[[Transaction, set[str]], None] | None = None
    parent: "Parent | None" = None  # if matches can be part of it


def board_of(transaction: Transaction, subject: Subject) -> Board:
    board = transaction.kinds[subject.kind].board
    assert board is not None, f"{subject} has no board"
    return board(transaction, subject.number)


def board_row_of(transaction: Transaction, subject: Subject) -> BoardRow:
    """Where the subject is shown, without the work of building its view."""
    if own := BOARDS.get(transaction, subject.kind, subject.number):
        return own
    match = MATCHES.numbered(transaction, subject.number) if subject.kind == MATCH else None
    if match and match.parent:
        return board_row_of(transaction, match.parent)
    raise Refusal("press_undone")  # only a restore takes a board's row away


def announce(transaction: Transaction, subject: Subject) -> None:
    boards.announce(transaction, board_of(transaction, subject))


def bring_down(transaction: Transaction, subject: Subject) -> None:
    announce(transaction, subject)
    boards.bring_down(transaction, subject)


def redraw(transaction: Transaction, subject: Subject) -> None:
    if transaction.kinds[subject.kind].board:
        boards.redraw(transaction, board_of(transaction, subject))


def wake(transaction: Transaction, subject: Subject, purpose: str) -> None:
    """Do whatever that timer calls for now. If that is nothing, catch up with the subject."""
    kind, now = transaction.kinds[subject.kind], transaction.now + timers.EARLY_SECONDS
    timer = timers.timer_of(transaction, subject, purpose)
    if timer is None or now < timer.alarm_at:
        transaction.changes.alarms[Alarm(subject, purpose)] = timer.alarm_at if timer else None
        row = BOARDS.get(transaction, subject.kind, subject.number)
        if row and row.shown_version < row.version:
            announce(transaction, subject)
    elif now < timer.due_at:
        timer.remind_at = None
        timers.set_timers(transaction, timer)
        if kind.call and (asks := kind.call(transaction, subject.number)):
            _call(transaction, board_of(transaction, subject), asks)
    else:
        if timer.seconds is None:  # a set time comes only once
            timers.clear_timer(transaction, subject, purpose)
        kind.timers[purpose](transaction, subject.number)


def _call(transaction: Transaction, board: Board, asks: Fact) -> None:
    """Ping whoever the board awaits."""
    if board.shown.awaited:
        boards.announce(transaction, board)
        row, prompt = board.row, board.shown.prompt
        values = {"board": (row.kind, row.number), "prompt": prompt, "asks": asks}
        outbox.send(transaction, row.channel_id, outbox.CALL, (), **values)


def wake_after_outage(
    transaction: Transaction, subject: Subject, purpose: str, away_since: float
) -> None:
    give_time_back(transaction, Alarm(subject, purpose), away_since, transaction.now)
    if timer := timers.timer_of(transaction, subject, purpose):
        transaction.changes.alarms[timer.alarm] = timer.alarm_at
        redraw(transaction, subject)
    else:
        wake(transaction, subject, purpose)


def give_up(transaction: Transaction, subject: Subject, purpose: str) -> None:
    """Refund a subject whose timer fails."""
    transaction.kinds[subject.kind].abandon(transaction, subject.number, Fact("bot_gave_up"))
    timers.clear_timer(transaction, subject, purpose)


def mark_shown(transaction: Transaction, subject: Subject, version: int, message_id: int) -> None:
    row = BOARDS.one(transaction, subject.kind, subject.number)
    was_unreachable = row.unreachable
    row.shown_version, row.message_id, row.unreachable = version, message_id, False
    BOARDS.update(transaction, row)
    if row.version > version:
        announce(transaction, subject)
    if was_unreachable and (seen_again := transaction.kinds[subject.kind].seen_again):
        seen_again(transaction, subject.number)


def mark_unreachable(
    transaction: Transaction, subject: Subject, report: Fact | None = None
) -> None:
    """Leave a subject whose board is lost to its timers, or refund it if nobody ever saw it."""
    row = BOARDS.one(transaction, subject.kind, subject.number)
    row.unreachable = True
    BOARDS.update(transaction, row)
    if report:
        outbox.notice(transaction, transaction.server.log_channel_id, [report])
    kind = transaction.kinds[subject.kind]
    if row.message_id is None and not (
        kind.goes_on_unseen and kind.goes_on_unseen(transaction, subject.number)
    ):
        kind.abandon(transaction, subject.number, Fact("board_never_posted"))
