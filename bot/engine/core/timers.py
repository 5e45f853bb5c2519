"""Subjects' timers. They are kept in the database, and the commit arms them."""

from bot.engine.core.transaction import Transaction
from bot.store.records.subjects import TIMERS, Alarm, Subject, Timer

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
