"""Which tavern a command means."""

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.people.keys import check_may_keep, may_keep
from bot.errors import Refusal
from bot.store.queries.taverns import open_taverns, tavern_at
from bot.store.records.taverns import ROOMS, TAVERNS, Tavern
from bot.text.names import find_by_name

Which = int | str | None  # a number from a button, a name from a command, or the one here


def ways_in(transaction: Transaction, actor: Actor) -> dict[str, list[int]]:
    """By each tavern's name, the channels through which the member may know of it.

    One that they keep has none, like one that is everybody's.
    """
    rooms = ROOMS.where(transaction)
    return {
        tavern.name: []
        if may_keep(transaction, actor, tavern)
        else [room.channel_id for room in rooms if room.tavern == tavern.number]
        for tavern in sorted(open_taverns(transaction), key=lambda each: each.name)
    }


def named(transaction: Transaction, typed: str) -> Tavern | None:
    return find_by_name(typed, open_taverns(transaction), lambda each: each.name)


def not_found(typed: str | None) -> Refusal:
    return Refusal("no_such_tavern", typed=typed) if typed else Refusal("which_tavern")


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
        raise not_found(typed)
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
