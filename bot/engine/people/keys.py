"""Who holds a tavern's keys."""

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.people.members import find_member
from bot.errors import Refusal
from bot.store.queries.taverns import tavern_at
from bot.store.records.taverns import KEYS, Tavern


def holds_key(transaction: Transaction, tavern: Tavern | None, user_id: int | None) -> bool:
    member = find_member(transaction, user_id) if tavern and user_id else None
    return bool(tavern and member and KEYS.get(transaction, tavern.number, member.id))


def holds_key_here(transaction: Transaction, actor: Actor) -> bool:
    tavern = tavern_at(transaction, actor.channel_id, actor.parent_id)
    return holds_key(transaction, tavern, actor.user.id)


def may_keep(transaction: Transaction, actor: Actor, tavern: Tavern) -> bool:
    """Whether they can do what a keyholder can."""
    return actor.is_gm(transaction.server) or holds_key(transaction, tavern, actor.user.id)


def check_may_keep(transaction: Transaction, actor: Actor, tavern: Tavern) -> None:
    if not may_keep(transaction, actor, tavern):
        raise Refusal("not_a_keyholder", name=tavern.name)
