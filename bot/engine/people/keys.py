"""Who holds a tavern's keys."""

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.people.members import find_member
from bot.errors import Refusal
from bot.store.queries.taverns import tavern_at
from bot.store.records.taverns import KEYS, Tavern


def holds_key(transaction: Transaction, tavern: Tavern | None, user_id: int | None) -> bool:
    member = find_member(transaction, user_id) if tavern and user_id else None
    return bool(tavern and member and KEYS.get(transaction, tavern.number, member.id))


def check_is_staff(transaction: Transaction, actor: Actor) -> None:
    tavern = tavern_at(transaction, actor.channel_id, actor.parent_id)
    if actor.is_staff(transaction.server) or holds_key(transaction, tavern, actor.user.id):
        return
    if tavern:
        raise Refusal("not_staff_in_tavern", name=tavern.name)
    role_id = transaction.server.staff_role_id
    raise Refusal("not_staff" if role_id else "no_staff_role", role=role_id)


def may_keep(transaction: Transaction, actor: Actor, tavern: Tavern) -> bool:
    """Whether they can do what a keyholder can."""
    return actor.is_gm(transaction.server) or holds_key(transaction, tavern, actor.user.id)


def check_may_keep(transaction: Transaction, actor: Actor, tavern: Tavern) -> None:
    if not may_keep(transaction, actor, tavern):
        raise Refusal("not_a_keyholder", name=tavern.name)
