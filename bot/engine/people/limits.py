"""The limits that members set on themselves: a break, and a daily loss cap."""

from bot.engine.people.members import member_for
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.money import MINA, MOST_MINA
from bot.store.queries.matches import lost_since
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records import Member, Wager
from bot.store.rows import MEMBERS

LONGEST_BREAK_HOURS = 366 * 24


def loss_cap(member: Member, now: float) -> int | None:
    has_loosened = member.next_loss_cap_at is not None and now >= member.next_loss_cap_at
    return member.next_loss_cap if has_loosened else member.loss_cap


def _is_on_break(member: Member, now: float) -> bool:
    return member.break_until is not None and now < member.break_until


def room(transaction: Transaction, member: Member, open_wagers: list[Wager]) -> int | None:
    """How much more the member may stake, if anything limits them.

    Open stakes count as lost, so that no run of luck can take a member past their cap.
    """
    if _is_on_break(member, transaction.now):
        return 0
    cap = loss_cap(member, transaction.now)
    if cap is None:
        return None
    lost = lost_since(transaction, member.id, transaction.now - DAY_SECONDS)
    return max(0, cap - lost - sum(wager.stake for wager in open_wagers))


def check_bet(
    transaction: Transaction, member: Member, amount: int, open_wagers: list[Wager]
) -> None:
    left = room(transaction, member, open_wagers)
    if left is None or amount <= left:
        return
    if _is_on_break(member, transaction.now):
        raise Refusal("on_a_break", until=member.break_until)
    raise Refusal("past_loss_cap", cap=loss_cap(member, transaction.now), room=left)


def take_break(transaction: Transaction, actor: Actor, hours: int) -> float:
    if not 1 <= hours <= LONGEST_BREAK_HOURS:
        raise Refusal("break_out_of_range", most=LONGEST_BREAK_HOURS)
    member = member_for(transaction, actor.user)
    until = transaction.now + hours * 3600
    if member.break_until and until < member.break_until:
        raise Refusal("break_not_shortened", until=member.break_until)
    member.break_until = until
    MEMBERS.update(transaction, member)
    return until


def set_loss_cap(transaction: Transaction, actor: Actor, whole_mina: int | None) -> float | None:
    """`None` lifts the cap. Gives the time at which a looser cap will take effect."""
    if whole_mina is not None and not 0 <= whole_mina <= MOST_MINA:
        raise Refusal("loss_cap_out_of_range", most=MOST_MINA)
    member = member_for(transaction, actor.user)
    cap, current = (
        None if whole_mina is None else whole_mina * MINA,
        loss_cap(member, transaction.now),
    )
    if current is None or (cap is not None and cap <= current):
        member.loss_cap, member.next_loss_cap, member.next_loss_cap_at = cap, None, None
    else:
        member.loss_cap, member.next_loss_cap = current, cap
        member.next_loss_cap_at = transaction.now + DAY_SECONDS
    MEMBERS.update(transaction, member)
    return member.next_loss_cap_at
