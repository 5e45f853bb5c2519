"""The limits that members set on themselves: a break, and a daily loss cap."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.engine.core.confirmations import Plan, Question
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.people.members import characters_of, find_member, member_for
from bot.errors import Refusal
from bot.money import MINA, MOST_MINA
from bot.store import ledger
from bot.store.queries.matches import open_wagers, results_since
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records.matches import Wager
from bot.store.records.people import FALLS, MEMBERS, Fall, Member

LONGEST_BREAK_HOURS = 366 * 24
LONGEST_UNCONFIRMED_HOURS = 7 * 24  # past this, a slip of the thumb would cost too much
FRESH_SECONDS = 3600  # a noted fall is worked out anew this often


def loss_cap(member: Member, now: float) -> int | None:
    has_loosened = member.next_loss_cap_at is not None and now >= member.next_loss_cap_at
    return member.next_loss_cap if has_loosened else member.loss_cap


def break_until(member: Member, now: float) -> float | None:
    return member.break_until if member.break_until and now < member.break_until else None


def _fall(results: Iterable[tuple[float, int]], fall: int = 0) -> int:
    """How far the member stands below their best point, after these results."""
    for _, gain in results:
        fall = max(0, fall - gain)
    return fall


def room(transaction: Transaction, member: Member, wagers: list[Wager]) -> int | None:
    """How much more the member may stake, if anything limits them.

    Open stakes count as lost, so that no run of luck can take a member past their cap.
    """
    if break_until(member, transaction.now):
        return 0
    cap = loss_cap(member, transaction.now)
    if cap is None:
        return None
    fall = _fall(results_since(transaction, member.id, transaction.now - DAY_SECONDS))
    return max(0, cap - fall - sum(wager.stake for wager in wagers))


def allows(
    transaction: Transaction, member: Member, wagers: list[Wager], amount: int, *, is_staking: bool
) -> bool:
    """Whether `room` has space for a stake, found without reading the whole day's play each time.

    Each stake notes the fall, and the next question carries that on. A fall only shrinks as its
    losses grow old, so a noted one errs on the safe side: only a refusal needs the whole day.
    """
    now, cap = transaction.now, loss_cap(member, transaction.now)
    if amount and break_until(member, now):
        return False
    if cap is None or not amount:
        return True
    most = cap - amount - sum(wager.stake for wager in wagers)
    starts = [Fall(member.server_id, member.id, 0, now - DAY_SECONDS)]
    noted = FALLS.get(transaction, member.id)
    if noted and noted.at < now and noted.at // FRESH_SECONDS == now // FRESH_SECONDS:
        starts.insert(0, noted)
    for start in starts:
        results = results_since(transaction, member.id, start.at)
        if _fall(results, start.amount) <= most:
            if is_staking:
                _note_fall(transaction, start, results)
            return True
    return False


def _note_fall(transaction: Transaction, start: Fall, results: list[tuple[float, int]]) -> None:
    # The note stops short of now, since other results may yet be settled at this very time.
    at = max(start.at, transaction.now - 1e-3)
    amount = _fall((each for each in results if each[0] <= at), start.amount)
    FALLS.put(transaction, replace(start, amount=amount, at=at))


def next_change_at(transaction: Transaction, member: Member, amount: int) -> float | None:
    """When a member whose limits leave no room for this may next have some, with no more play."""
    times = (
        member.break_until,
        member.next_loss_cap_at,
        room_returns_at(transaction, member, amount),
    )
    return min((at for at in times if at and at > transaction.now), default=None)


def room_returns_at(transaction: Transaction, member: Member, amount: int) -> float | None:
    """When enough losses will be a day old for the cap to allow this, open stakes aside."""
    cap = loss_cap(member, transaction.now)
    if cap is None or amount > cap:
        return None
    fall = 0
    for at, gain in reversed(results_since(transaction, member.id, transaction.now - DAY_SECONDS)):
        fall -= gain
        if fall > cap - amount:
            return at + DAY_SECONDS
    return None


class Standing(NamedTuple):
    break_until: float | None
    cap: int | None
    room: int
    next_cap: int | None
    next_cap_at: float | None


def standing(transaction: Transaction, user_id: int) -> Standing | None:
    member, now = find_member(transaction, user_id), transaction.now
    if member is None:
        return None
    left = room(transaction, member, open_wagers(transaction, member.id)) or 0
    changes_at = member.next_loss_cap_at if (member.next_loss_cap_at or 0) > now else None
    return Standing(
        break_until(member, now), loss_cap(member, now), left, member.next_loss_cap, changes_at
    )


def _store(transaction: Transaction, member: Member) -> None:
    MEMBERS.update(transaction, member)
    transaction.means_changed(ledger.purse(each.id) for each in characters_of(transaction, member))


def take_break(transaction: Transaction, actor: Actor, hours: int) -> float:
    if not 1 <= hours <= LONGEST_BREAK_HOURS:
        raise Refusal("break_out_of_range", most=LONGEST_BREAK_HOURS)
    member = member_for(transaction, actor.user)
    until = transaction.now + hours * 3600
    if member.break_until and until < member.break_until:
        raise Refusal("break_not_shortened", until=member.break_until)
    member.break_until = until
    _store(transaction, member)
    return until


def set_loss_cap(transaction: Transaction, actor: Actor, whole_mina: int | None) -> float | None:
    """Set the cap, or with `None` lift it. Gives the time when a looser one takes effect."""
    if whole_mina is not None and not 0 <= whole_mina <= MOST_MINA:
        raise Refusal("loss_cap_out_of_range", most=MOST_MINA)
    member = member_for(transaction, actor.user)
    cap = None if whole_mina is None else whole_mina * MINA
    current = loss_cap(member, transaction.now)
    if current is None or (cap is not None and cap <= current):
        member.loss_cap, member.next_loss_cap, member.next_loss_cap_at = cap, None, None
    else:
        # Asking again for what is on its way, or for less, does not start the wait over.
        coming = member.next_loss_cap
        is_coming = (member.next_loss_cap_at or 0) > transaction.now
        if not (is_coming and (coming is None or (cap is not None and cap <= coming))):
            member.next_loss_cap_at = transaction.now + DAY_SECONDS
        member.loss_cap, member.next_loss_cap = current, cap
    _store(transaction, member)
    return member.next_loss_cap_at


@dataclass(frozen=True)
class LongBreak(Plan):
    hours: int


def _plan_break(transaction: Transaction, actor: Actor, hours: int) -> LongBreak:
    return LongBreak(hours)


def _begin_break(transaction: Transaction, actor: Actor, plan: LongBreak) -> float:
    return take_break(transaction, actor, plan.hours)


LONG_BREAK = Question("break", _plan_break, _begin_break)
