"""A tavern's keys and its till, as members use them."""

from typing import NamedTuple

from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log, tills, wages
from bot.engine.people.keys import holds_key
from bot.engine.people.members import Guest, find_member, guest_for, member_for
from bot.engine.taverns import finding
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.records.money import Entry
from bot.store.records.taverns import KEYS, Key, Tavern

MOST_KEYS = 25


class Moved(NamedTuple):
    entry: Entry
    tavern: Tavern
    guest: Guest


def deposit(
    transaction: Transaction,
    actor: Actor,
    which: finding.Which,
    amount: int,
    character: str | None = None,
) -> Moved:
    tavern = finding.either(transaction, actor, which)
    guest = guest_for(transaction, actor.user, character)
    entry = tills.pay_in(transaction, actor, guest, tavern, amount, Fact("paid", amount=amount))
    return Moved(entry, tavern, guest)


def withdraw(
    transaction: Transaction,
    actor: Actor,
    which: finding.Which,
    amount: int,
    to: User | None = None,
    note: str | None = None,
) -> Moved:
    tavern = finding.kept(transaction, actor, which)
    guest = guest_for(transaction, to or actor.user)
    return Moved(tills.pay_out(transaction, actor, tavern, guest, amount, note), tavern, guest)


def set_wage(
    transaction: Transaction,
    actor: Actor,
    which: finding.Which,
    role_id: int,
    amount: int,
    days: int,
) -> Entry:
    tavern = finding.either(transaction, actor, which)
    return wages.set_wage(transaction, actor, tavern, role_id, amount, days)


def is_in_charge(transaction: Transaction, actor: Actor, tavern: Tavern) -> bool:
    """Whether they are its owner, or a GM."""
    member = find_member(transaction, actor.user.id)
    return actor.is_gm(transaction.server) or (member is not None and member.id == tavern.owner_id)


def give_key(transaction: Transaction, actor: Actor, which: finding.Which, to: User) -> Entry:
    tavern = finding.either(transaction, actor, which)
    if not is_in_charge(transaction, actor, tavern):
        raise Refusal("only_owner_gives_keys", name=tavern.name)
    if holds_key(transaction, tavern, to.id):
        raise Refusal("has_key_already", name=tavern.name)
    if len(KEYS.where(transaction, tavern=tavern.number)) >= MOST_KEYS:
        raise Refusal("too_many_keys", most=MOST_KEYS)
    member_id = member_for(transaction, to).id
    KEYS.add(transaction, Key(tavern.server_id, tavern.number, member_id, transaction.now))
    detail = Fact("key_given", name=tavern.name, keyholder=member_id)
    return log.post(
        transaction, log.record(transaction, actor, "tavern", detail, None, [member_id])
    )


def take_key(transaction: Transaction, actor: Actor, which: finding.Which, user_id: int) -> Entry:
    """Anybody may hand back their own, since a key that they never asked for stops their bets."""
    tavern, member = finding.either(transaction, actor, which), find_member(transaction, user_id)
    if user_id != actor.user.id and not is_in_charge(transaction, actor, tavern):
        raise Refusal("only_owner_gives_keys", name=tavern.name)
    if member is None or not holds_key(transaction, tavern, user_id):
        raise Refusal("has_no_key", name=tavern.name)
    if member.id == tavern.owner_id:
        raise Refusal("owner_keeps_key", name=tavern.name)
    KEYS.delete(transaction, tavern=tavern.number, member_id=member.id)
    detail = Fact("key_taken", name=tavern.name, keyholder=member.id)
    return log.post(
        transaction, log.record(transaction, actor, "tavern", detail, None, [member.id])
    )
