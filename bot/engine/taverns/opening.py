"""A GM opens a tavern, gives it a channel or a new owner, or closes it."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.core.confirmations import Plan, Question
from bot.engine.core.places import tables_in, tavern_of
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log, tills
from bot.engine.people.members import guest_at, guest_for
from bot.engine.tables import opening, planning, storing
from bot.engine.taverns import finding
from bot.errors import Refusal
from bot.facts import Fact
from bot.store import ledger
from bot.store.queries.taverns import open_matches_in, open_taverns
from bot.store.records.money import Entry
from bot.store.records.people import MEMBERS
from bot.store.records.tables import TABLES, Table
from bot.store.records.taverns import KEYS, MENU, ROOMS, TAVERN, TAVERNS, Key, Room, Tavern
from bot.store.records.wages import PAYDAYS, WAGES
from bot.text import limited
from bot.text.names import name_key

MOST_TAVERNS = 50
MOST_ROOMS = 25
LONGEST_NAME = 32


class Opened(NamedTuple):
    entry: Entry
    tavern: Tavern
    balance: int
    channel_ids: list[int]
    former_owner: int | None  # a user, if it has changed hands


def _change_hands(transaction: Transaction, tables: list[Table]) -> None:
    """Take from each its bank, and its cut, which another has agreed to pay."""
    for number in (each.number for each in tables):
        table = TABLES.one(transaction, number)  # storing one can change those in its threads
        table.is_kept_by_till = bool(table.bank_id and tavern_of(transaction, table))
        table.bank_id, table.house_cut = None, opening.usual_cut(transaction, table)
        storing.store(transaction, table)


def place_thread(transaction: Transaction, thread_id: int, parent_id: int) -> None:
    """Note whose thread this is, which may bring its tables into a tavern."""
    for table in TABLES.where(transaction, closed=False, channel_id=thread_id):
        before, table.parent_id = tavern_of(transaction, table), parent_id
        TABLES.update(transaction, table)
        if tavern_of(transaction, table) != before:
            _change_hands(transaction, [table])


def _add_room(transaction: Transaction, tavern: Tavern, channel_id: int) -> None:
    if (room := ROOMS.get(transaction, channel_id)) and room.tavern != tavern.number:
        other = TAVERNS.one(transaction, room.tavern)
        raise Refusal("channel_is_anothers", channel=channel_id, name=other.name)
    if not room and len(ROOMS.where(transaction, tavern=tavern.number)) >= MOST_ROOMS:
        raise Refusal("too_many_rooms", most=MOST_ROOMS)
    before = tables_in(transaction, tavern)
    ROOMS.put(transaction, Room(tavern.server_id, channel_id, tavern.number))
    _change_hands(transaction, [it for it in tables_in(transaction, tavern) if it not in before])


def remove_room(transaction: Transaction, actor: Actor, number: int, channel_id: int) -> Entry:
    tavern = finding.numbered(transaction, number)
    before = tables_in(transaction, tavern)
    ROOMS.delete(transaction, channel_id=channel_id, tavern=number)
    still_in = tables_in(transaction, tavern)
    _change_hands(transaction, [table for table in before if table not in still_in])
    detail = Fact("room_removed", name=tavern.name, channel=channel_id)
    return log.post(transaction, log.record(transaction, actor, "tavern", detail, None))


def open_tavern(
    transaction: Transaction, actor: Actor, name: str, owner: User, channel_id: int | None = None
) -> Opened:
    """Open it, or else add the channel and change the owner. The last gives up their key."""
    name, tavern = limited(name, "A tavern's name", LONGEST_NAME), finding.named(transaction, name)
    if not name_key(name):
        raise Refusal("tavern_needs_a_name")
    if tavern is None and len(open_taverns(transaction)) >= MOST_TAVERNS:
        raise Refusal("too_many_taverns", most=MOST_TAVERNS)
    owner_id = guest_for(transaction, owner).member.id
    if tavern is None:
        detail = Fact("tavern_opened", name=name, landlord=owner_id)
    else:
        detail = Fact("tavern_changed", name=tavern.name, landlord=owner_id)
    if channel_id:
        detail = Fact("room_added", done=detail, channel=channel_id, landlord=owner_id)
    entry = log.record(transaction, actor, "tavern", detail, None, [owner_id])
    if tavern is None:
        tavern = Tavern(transaction.server_id, entry.number, name, owner_id)
        ledger.open_account(transaction, TAVERN, tavern.number, name)
    former = MEMBERS.one(transaction, tavern.owner_id).user_id if tavern.owner_id else None
    KEYS.delete(transaction, tavern=tavern.number, member_id=tavern.owner_id or 0)
    KEYS.put(transaction, Key(tavern.server_id, tavern.number, owner_id, transaction.now))
    tavern.owner_id = owner_id
    TAVERNS.put(transaction, tavern)
    if channel_id:
        _add_room(transaction, tavern, channel_id)
    channel_ids = [room.channel_id for room in ROOMS.where(transaction, tavern=tavern.number)]
    return Opened(
        log.post(transaction, entry),
        tavern,
        transaction.balance(tavern.till),
        channel_ids,
        None if former == owner.id else former,
    )


@dataclass(frozen=True)
class Closing(Plan):
    number: int
    name: str
    heir: str | None  # the owner's character, who is paid what is left
    balance: int
    has_open_matches: bool
    has_openings: bool


def _plan(transaction: Transaction, actor: Actor, name: str) -> Closing:
    tavern = finding.meant(transaction, actor, name)
    heir = guest_at(transaction, tavern.owner_id, None).name if tavern.owner_id else None
    is_in_play = bool(open_matches_in(transaction, tavern))
    return Closing(
        tavern.number,
        tavern.name,
        heir,
        transaction.balance(tavern.till),
        is_in_play,
        bool(planning.to_come_in(transaction, tavern)),
    )


def _close(transaction: Transaction, actor: Actor, plan: Closing) -> Entry:
    tavern = TAVERNS.one(transaction, plan.number)
    entry = log.record(transaction, actor, "tavern", Fact("tavern_closed", name=tavern.name), None)
    tables = tables_in(transaction, tavern)
    for rows in (ROOMS, KEYS, MENU, WAGES, PAYDAYS):
        rows.delete(transaction, tavern=tavern.number)
    tavern.closed = True
    TAVERNS.update(transaction, tavern)
    tills.empty(transaction, tavern, entry)
    _change_hands(transaction, tables)
    return log.post(transaction, entry)


CLOSING = Question("tavern", _plan, _close)
