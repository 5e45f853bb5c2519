"""Planning a table's opening for later, keeping its time, and cancelling it."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.engine.core import timers
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log
from bot.engine.people.members import find_member, guest_at, guest_for
from bot.engine.tables import closing
from bot.engine.tables.opening import check_terms, check_threads
from bot.engine.tournaments import running as tournaments
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.queries.taverns import tavern_at
from bot.store.queries.tournaments import unfinished
from bot.store.records.money import Entry
from bot.store.records.openings import OPENINGS, Opening
from bot.store.records.people import Person
from bot.store.records.subjects import OPENS, Timer
from bot.store.records.taverns import ROOMS, Tavern
from bot.store.records.wages import WAGES
from bot.text.times import moment_of, read_when, wall_at

MOST_OPENINGS = 25
WEEK_MINUTES = 7 * 24 * 60


class Request(NamedTuple):
    game: str
    opens: str
    weekly: bool = False
    role_id: int | None = None
    stakes: str | None = None
    minutes: int | None = None
    dealer: User | None = None
    dealer_cut: int | None = None
    pace: str | None = None
    threads: bool | None = None
    in_forum: bool = False


class Planned(NamedTuple):
    opening: Opening
    dealer: Person | None


def _planned(transaction: Transaction, opening: Opening) -> Planned:
    member_id = opening.dealer_member_id
    dealer = guest_at(transaction, member_id, opening.channel_id).person if member_id else None
    return Planned(opening, dealer)


def to_come(transaction: Transaction) -> list[Planned]:
    soonest_first = sorted(OPENINGS.where(transaction), key=lambda each: each.opens_at)
    return [_planned(transaction, each) for each in soonest_first]


def to_come_in(transaction: Transaction, tavern: Tavern) -> list[Opening]:
    soonest_first = (each.opening for each in to_come(transaction))
    return [
        it for it in soonest_first if tavern_at(transaction, it.channel_id, it.parent_id) == tavern
    ]


def plan(
    transaction: Transaction, actor: Actor, request: Request, reason: str | None = None
) -> tuple[Entry, Planned]:
    """Plan an opening. It replaces one of that game, in that place, at that very time."""
    game, minutes, weekly = request.game, request.minutes, request.weekly
    if weekly and not 1 <= (minutes or 0) <= WEEK_MINUTES:
        raise Refusal("weekly_needs_minutes", most=WEEK_MINUTES)
    played = check_terms(transaction, game, request.stakes, minutes, request.dealer_cut)
    covers_threads = check_threads(actor, request.dealer, request.threads, request.in_forum)
    zone = transaction.rules.time_zone
    when = read_when(request.opens, transaction.now, ZoneInfo(zone), weekly=weekly)
    for same in OPENINGS.where(transaction, channel_id=actor.channel_id, game=game):
        if same.opens_at == when.at and same.weekly != weekly:
            raise Refusal("opens_then_already", game=game, channel=actor.channel_id)
        if same.opens_at == when.at:
            drop(transaction, same)
    if len(OPENINGS.where(transaction)) >= MOST_OPENINGS:
        raise Refusal("too_many_openings", most=MOST_OPENINGS)
    dealer_id = guest_for(transaction, request.dealer).member.id if request.dealer else None
    kind = "weekly_opening_planned" if weekly else "opening_planned"
    detail = Fact(kind, game=game, channel=actor.channel_id, at=when.at)
    entry = log.record(transaction, actor, "table", detail, reason, dealer_member_id=dealer_id)
    opening = Opening(
        server_id=transaction.server_id,
        number=entry.number,
        channel_id=actor.channel_id,
        game=game,
        opens_at=when.at,
        wall_time=when.wall.isoformat(),
        time_zone=zone,
        is_by_the_clock=when.is_by_the_clock,
        weekly=weekly,
        minutes=minutes,
        high=played.has_high_stakes and request.stakes != "standard",
        pace=request.pace,
        dealer_member_id=dealer_id,
        dealer_cut=request.dealer_cut,
        covers_threads=covers_threads,
        in_forum=request.in_forum,
        role_id=request.role_id,
        parent_id=actor.parent_id,
    )
    store(transaction, opening)
    return log.post(transaction, entry), _planned(transaction, opening)


def store(transaction: Transaction, opening: Opening) -> None:
    OPENINGS.put(transaction, opening)
    timers.set_timers(transaction, Timer(*opening.subject, OPENS, opening.opens_at))


def drop(transaction: Transaction, opening: Opening) -> None:
    OPENINGS.delete(transaction, number=opening.number)
    timers.clear_timer(transaction, opening.subject, OPENS)


def move_to(opening: Opening, wall: datetime) -> None:
    opening.wall_time = wall.isoformat()
    opening.opens_at = moment_of(wall, ZoneInfo(opening.time_zone))


def follow_time_zone(transaction: Transaction) -> None:
    """Keep a time of day as it was typed, and a timestamp at its moment, in a new zone.

    Each keeps its date too, so a night that has begun does not come again further west.
    """
    zone = transaction.rules.time_zone
    for opening in OPENINGS.where(transaction):
        if opening.time_zone == zone:
            continue
        opening.time_zone = zone
        if opening.is_by_the_clock:
            move_to(opening, opening.wall)
        else:
            opening.wall_time = wall_at(opening.opens_at, ZoneInfo(zone)).isoformat()
        store(transaction, opening)


def _cancelled(opening: Opening) -> Fact:
    kind = "weekly_opening_cancelled" if opening.weekly else "opening_cancelled"
    return Fact(kind, game=opening.game, channel=opening.channel_id, at=opening.opens_at)


def cancel(transaction: Transaction, actor: Actor, number: int) -> Entry:
    """Cancel what is to come of it. A table that it has opened stays open for its hours."""
    if (opening := OPENINGS.numbered(transaction, number)) is None:
        raise Refusal("opening_is_gone")
    drop(transaction, opening)
    return log.post(transaction, log.record(transaction, actor, "table", _cancelled(opening), None))


def abandon(transaction: Transaction, number: int, why: Fact) -> None:
    """Cancel an opening that cannot come, and tell the GMs why."""
    if opening := OPENINGS.get(transaction, number):
        drop(transaction, opening)
        detail = Fact("opening_abandoned", cancelled=_cancelled(opening), why=why)
        log.post(transaction, log.record_for(transaction, None, "table", detail))


def give_up(transaction: Transaction, number: int, _remark: Fact) -> None:
    abandon(transaction, number, Fact("it_failed"))


def cancel_game(transaction: Transaction, game: str) -> None:
    for opening in OPENINGS.where(transaction, game=game):
        abandon(transaction, opening.number, Fact("its_game_is_gone"))


def relied_on(transaction: Transaction) -> tuple[set[int], set[int]]:
    """The channels and the roles whose deletion would end something."""
    openings = OPENINGS.where(transaction)
    channel_ids = {each.channel_id for each in openings}
    channel_ids |= {each.channel_id for each in ROOMS.where(transaction)}
    channel_ids |= {each.channel_id for each in unfinished(transaction)}
    role_ids = {each.role_id for each in openings if each.role_id}
    return channel_ids, role_ids | {each.role_id for each in WAGES.where(transaction)}


def drop_place(transaction: Transaction, channel_id: int) -> None:
    """End the tables, tournaments and openings of a place that has been deleted."""
    closing.close_all_in(transaction, channel_id)
    tournaments.call_off_all_in(transaction, channel_id)
    for opening in OPENINGS.where(transaction):
        if channel_id in (opening.channel_id, opening.parent_id):
            abandon(transaction, opening.number, Fact("its_channel_is_gone"))


def drop_role(transaction: Transaction, role_id: int) -> None:
    """End the wages and the pings of a role that has been deleted, which no command can name."""
    WAGES.delete(transaction, role_id=role_id)
    for opening in OPENINGS.where(transaction, role_id=role_id):
        opening.role_id = None
        OPENINGS.update(transaction, opening)


def drop_dealer(transaction: Transaction, user_id: int) -> None:
    """Leave the bot to deal in place of a member who has left the server."""
    member = find_member(transaction, user_id)
    for opening in OPENINGS.where(transaction, dealer_member_id=member.id) if member else ():
        opening.dealer_member_id = None
        OPENINGS.update(transaction, opening)
