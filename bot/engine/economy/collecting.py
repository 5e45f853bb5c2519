"""Collecting what is due to a member: the stipend, and every wage that their roles earn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import payments
from bot.engine.economy.wages import earners
from bot.engine.people.members import Guest, characters_of, find_member, guest_for, once_forgotten
from bot.errors import Refusal
from bot.facts import Fact
from bot.money import LARGEST_PURSE, MINA
from bot.store import ledger
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records.taverns import TAVERNS, Tavern
from bot.store.records.wages import PAYDAYS, THE_MINT, WAGES, Payday, Wage

MOST_REASONS = 10


class Earned(NamedTuple):
    wage: Wage
    tavern: Tavern | None
    due_at: float
    character_id: int | None  # who last collected it


@dataclass
class Collection:
    paid: list[Fact] = field(default_factory=list)
    unpaid: list[Fact] = field(default_factory=list)  # and so still due
    next_at: float | None = None  # when the first of the rest falls due

    def falls_due(self, at: float) -> None:
        self.next_at = min(at, self.next_at or at)

    @property
    def ending(self) -> list[Fact]:
        return [Fact("next_payday", due=self.next_at)] if self.next_at else []


def _earned(transaction: Transaction, user_id: int, role_ids: Sequence[int]) -> list[Earned]:
    held = {transaction.server_id, *role_ids}  # an interaction does not list @everyone
    wages = [wage for wage in WAGES.where(transaction) if wage.role_id in held]
    if not wages:
        return []
    member, mark = find_member(transaction, user_id), once_forgotten(transaction, user_id)
    paydays = PAYDAYS.where(transaction, member_id=member.id) if member else []
    by_wage = {(each.tavern, each.role_id): each for each in paydays}
    found = []
    for wage in wages:
        last = by_wage.get((wage.tavern, wage.role_id))
        # Of a forgotten member's paydays only the latest time is kept, so it stands for them all.
        last_at = last.at if last else mark.wage_at if mark else None
        due_at = transaction.now if last_at is None else last_at + wage.days * DAY_SECONDS
        tavern = None if wage.tavern == THE_MINT else TAVERNS.one(transaction, wage.tavern)
        found.append(Earned(wage, tavern, due_at, last.character_id if last else None))
    return found


def _till_is_short(transaction: Transaction, earned: Earned) -> bool:
    return bool(earned.tavern and transaction.balance(earned.tavern.till) < earned.wage.amount)


def prospect(transaction: Transaction, user_id: int, role_ids: Sequence[int]) -> float | None:
    """When the member next has something to collect. A wage that its till cannot pay is no hope."""
    earned = _earned(transaction, user_id, role_ids)
    times = [each.due_at for each in earned if not _till_is_short(transaction, each)]
    known = find_member(transaction, user_id) or once_forgotten(transaction, user_id)
    stipend_at = payments.stipend_due_at(transaction, known) if known else transaction.now
    if transaction.rules.stipend_mina and stipend_at <= transaction.now:
        times.append(stipend_at)
    return min(times, default=None)


def collect(transaction: Transaction, actor: Actor, character: str | None = None) -> Collection:
    """Pay all that is due and can be paid whole. Refuses if that is nothing."""
    earned, done = _earned(transaction, actor.user.id, actor.role_ids), Collection()
    stipend = int(transaction.rules.stipend_mina * MINA)
    if not (earned or stipend) and WAGES.where(transaction):
        raise Refusal("earns_no_wage")
    guest = guest_for(transaction, actor.user, character)
    if stipend or not earned:
        due_at = payments.stipend_due_at(transaction, guest.member)
        if earned and due_at > transaction.now:
            done.falls_due(due_at)
        elif not earned or _has_room(transaction, guest, stipend, done):
            *_, due_at = payments.claim_stipend(transaction, actor, character)
            done.paid.append(Fact("stipend_drawn", name=guest.name, amount=stipend))
            done.falls_due(due_at)
    theirs = {each.id: each for each in characters_of(transaction, guest.member)}
    for each in earned:
        if each.due_at > transaction.now:
            done.falls_due(each.due_at)
        else:
            usual = None if character else theirs.get(each.character_id or 0)
            _pay(transaction, Guest(guest.member, usual or guest.character), each, done)
    if not done.paid:
        why = done.unpaid[:MOST_REASONS] or [Fact("nothing_is_due")]
        raise Refusal("nothing_collected", why=why + done.ending)
    return done


def _has_room(transaction: Transaction, guest: Guest, amount: int, done: Collection) -> bool:
    if is_full := transaction.balance(guest.purse) + amount > LARGEST_PURSE:
        done.unpaid.append(Fact("no_room_for_pay", name=guest.name, amount=amount))
    return not is_full


def _pay(transaction: Transaction, guest: Guest, earned: Earned, done: Collection) -> None:
    wage, tavern, member_id, now = earned.wage, earned.tavern, guest.member.id, transaction.now
    if tavern and _till_is_short(transaction, earned):
        done.unpaid.append(Fact("till_cannot_pay_wage", tavern=tavern.name, amount=wage.amount))
        return
    if not _has_room(transaction, guest, wage.amount, done):
        return
    payday = Payday(wage.server_id, member_id, wage.tavern, wage.role_id, guest.character.id, now)
    PAYDAYS.put(transaction, payday)
    key = f"wage:{member_id}:{wage.tavern}:{wage.role_id}:{int(now)}"
    source = tavern.till if tavern else ledger.MINT
    transaction.post([ledger.Transfer(key, source, guest.purse, wage.amount, "wage")], member_id)
    drawn = Fact("wage_drawn", name=guest.name, amount=wage.amount, earners=earners(wage))
    if tavern:
        drawn = Fact("from_till", change=drawn, name=tavern.name)
    done.paid.append(Fact("drawn", what=drawn))
    done.falls_due(now + wage.days * DAY_SECONDS)
