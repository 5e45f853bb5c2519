"""A subject's timer. It is kept in the database, and the commit arms it."""

from bot.engine.transaction import Transaction
from bot.store.records import Subject, Timer
from bot.store.rows import TIMERS


def timer_of(transaction: Transaction, subject: Subject) -> Timer | None:
    return TIMERS.get(transaction, subject.kind, subject.number)


def clock(subject: Subject, now: float, seconds: float, *, remind: bool = False) -> Timer:
    return Timer(*subject, now + seconds, now + seconds / 2 if remind else None, seconds)


def set_timers(transaction: Transaction, *timers: Timer) -> None:
    TIMERS.put(transaction, *timers)
    transaction.changes.alarms |= {timer.subject: timer.alarm_at for timer in timers}


def clear_timer(transaction: Transaction, subject: Subject) -> None:
    TIMERS.delete(transaction, kind=subject.kind, number=subject.number)
    transaction.changes.alarms[subject] = None


def after_outage(timer: Timer, now: float) -> Timer:
    """Nobody could move, so a clock starts again."""
    if timer.seconds is None:
        return timer
    return clock(timer.subject, now, timer.seconds, remind=timer.remind_at is not None)
