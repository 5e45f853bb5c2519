"""Subjects' timers. They are kept in the database, and the commit arms them."""

from dataclasses import replace

from bot.engine.core.transaction import Transaction
from bot.store.records.subjects import TIMERS, Alarm, Subject, Timer

LEAST_AFTER_OUTAGE_SECONDS = 60
# A timer can fire a moment before the wall clock agrees that it is time.
EARLY_SECONDS = 0.02


def timer_of(transaction: Transaction, subject: Subject, purpose: str) -> Timer | None:
    return TIMERS.get(transaction, subject.kind, subject.number, purpose)


def set_timers(transaction: Transaction, *timers: Timer) -> None:
    TIMERS.put(transaction, *timers)
    transaction.changes.alarms |= {timer.alarm: timer.alarm_at for timer in timers}


def clear_timer(transaction: Transaction, subject: Subject, purpose: str) -> None:
    TIMERS.delete(transaction, kind=subject.kind, number=subject.number, purpose=purpose)
    transaction.changes.alarms[Alarm(subject, purpose)] = None


def after_outage(timer: Timer, away_since: float, now: float) -> Timer:
    """Give a clock back the time in which nobody could move. It does not start over."""
    if timer.seconds is None:
        return timer
    left = min(timer.due_at - away_since, timer.seconds)
    left = max(left, min(LEAST_AFTER_OUTAGE_SECONDS, timer.seconds))
    remind_at = timer.remind_at and now + max(0, left - (timer.due_at - timer.remind_at))
    return replace(timer, due_at=now + left, remind_at=remind_at)
