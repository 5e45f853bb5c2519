"""Which tavern a command means."""

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.people.keys import check_may_keep
from bot.errors import Refusal
from bot.store.queries.taverns import open_taverns, tavern_at
from bot.store.records.taverns import TAVERNS, Tavern
from bot.text.names import find_by_name

Which = int | str | None  # a number from a button, a name from a command, or the one here


def names(transaction: Transaction) -> list[str]:
    return sorted(each.name for each in open_taverns(transaction))


def named(transaction: Transaction, typed: str) -> Tavern | None:
    return find_by_name(typed, open_taverns(transaction), lambda each: each.name)


def meant(transaction: Transaction, actor: Actor, typed: str | None) -> Tavern:
    """The one that is named, or else the one here, or else the server's only one."""
    every = open_taverns(transaction)
    if not every:
        raise Refusal("no_taverns")
    if typed:
        found = named(transaction, typed)
    else:
        found = tavern_at(transaction, actor.channel_id, actor.parent_id)
        found = found or (None if every[1:] else every[0])
    if found is None:
        raise Refusal("no_such_tavern", typed=typed) if typed else Refusal("which_tavern")
    return found


def numbered(transaction: Transaction, number: int) -> Tavern:
    """The one on a button, if it is still open."""
    tavern = TAVERNS.numbered(transaction, number)
    if tavern is None or tavern.closed:
        raise Refusal("tavern_has_closed")
    return tavern


def either(transaction: Transaction, actor: Actor, which: Which) -> Tavern:
    """The one on a button or in a command."""
    if isinstance(which, int):
        return numbered(transaction, which)
    return meant(transaction, actor, which)


def kept(transaction: Transaction, actor: Actor, which: Which) -> Tavern:
    """Like `either`, for its keyholders and GMs alone."""
    tavern = either(transaction, actor, which)
    check_may_keep(transaction, actor, tavern)
    return tavern
