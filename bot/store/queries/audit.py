"""Recomputing every balance and escrow from the transfers."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain

import sqlalchemy as sql

from bot.money import figure
from bot.store import ledger
from bot.store.records.matches import IS_OPEN, OPEN, Role, Status, matches, wagers
from bot.store.records.money import accounts, transfers
from bot.store.records.servers import HALF_PURGED
from bot.store.records.subjects import CLOCK, MATCH, TABLE, TIMERS, TOURNAMENT, timers
from bot.store.records.tables import tables
from bot.store.records.tournaments import ENTRANTS, TOURNAMENTS
from bot.store.rows import joins
from bot.store.scope import Scope


@dataclass
class Audit:
    transfers: int = 0
    faults: list[str] = field(default_factory=list)


def audit(scope: Scope) -> Audit:
    """Check the books of the scope's server, or with `NO_SERVER` of all of them."""
    connection = scope.connection
    known = sql.union(*(sql.select(table.c.server_id) for table in (accounts, transfers, matches)))
    half_gone = set(connection.scalars(HALF_PURGED))
    result = Audit()
    for server in [scope.server_id] if scope.server_id else connection.scalars(known).all():
        if server in half_gone:
            continue
        stored = _stored(connection, server)
        count, faults = _replay(connection, server, stored)
        faults += _check_escrows(connection, server, stored)
        faults += _check_timers(connection, server)
        faults += _check_banks(connection, server) + _check_tables(connection, server)
        faults += _check_tournaments(connection, server, stored)
        result.transfers += count
        result.faults += [f"server {server}: {fault}" for fault in faults]
    return result


def _stored(connection: sql.Connection, server_id: int) -> Counter[str]:
    query = sql.select(accounts.c.name, accounts.c.balance).where(accounts.c.server_id == server_id)
    return Counter({row.name: row.balance for row in connection.execute(query)})


def _replay(
    connection: sql.Connection, server_id: int, stored: Counter[str]
) -> tuple[int, list[str]]:
    columns = ("id", "source", "target", "amount", "source_balance", "target_balance")
    query = (
        sql.select(*(transfers.c[name] for name in columns))
        .where(transfers.c.server_id == server_id)
        .order_by(transfers.c.id)
        .execution_options(yield_per=5000)
    )
    computed: Counter[str] = Counter()
    count = 0
    faults: list[str] = []
    for number, source, target, amount, source_after, target_after in connection.execute(query):
        count += 1
        computed[source] -= amount
        computed[target] += amount
        # One wrong amount spoils every later running balance; the first says where.
        if not faults and (computed[source], computed[target]) != (source_after, target_after):
            faults.append(f"the running balances go wrong at transfer {number}")
    if stored.total():
        faults.append(f"the balances sum to {figure(stored.total())}, not 0")
    is_allowed = accounts.c.server_id == server_id, accounts.c.may_overdraw
    may_overdraw = set(connection.scalars(sql.select(accounts.c.name).where(*is_allowed)))
    # Sorting every name would keep all other threads waiting.
    names = chain(stored, (name for name in computed if name not in stored))
    for name in sorted(name for name in names if not stored[name] == computed[name] >= 0):
        if stored[name] != computed[name]:
            held, due = figure(stored[name]), figure(computed[name])
            faults.append(f"{name} holds {held}, but its transfers give {due}")
        elif name not in may_overdraw:
            faults.append(f"{name} is below zero")
    return count, faults


def _check_escrows(connection: sql.Connection, server_id: int, stored: Counter[str]) -> list[str]:
    is_open = matches.c.status.in_(OPEN)
    query = (
        sql.select(matches.c.number, sql.func.sum(wagers.c.stake))
        .join_from(matches, wagers)
        .where(matches.c.server_id == server_id, is_open)
        .group_by(matches.c.number)
    )
    owed = Counter({ledger.escrow(number): int(sum_) for number, sum_ in connection.execute(query)})
    funded = (name for name, held in stored.items() if held)
    escrows = owed.keys() | {name for name in funded if name.startswith(ledger.ESCROW_PREFIX)}
    faults = [
        f"{name} holds {figure(stored[name])}, but its open wagers come to {figure(owed[name])}"
        for name in sorted(name for name in escrows if stored[name] != owed[name])
    ]
    astray = (
        sql.select(matches.c.number)
        .distinct()
        .join_from(matches, wagers)
        .where(matches.c.server_id == server_id, is_open != wagers.c.settled_at.is_(None))
    )
    return faults + [
        f"match #{number} and its wagers disagree on whether it is over"
        for number in connection.scalars(astray)
    ]


def _check_timers(connection: sql.Connection, server_id: int) -> list[str]:
    timed = sql.select(timers.c.number).where(
        timers.c.server_id == server_id, timers.c.kind == MATCH, timers.c.purpose == CLOCK
    )
    untimed = sql.select(matches.c.number).where(
        matches.c.server_id == server_id, IS_OPEN, matches.c.number.not_in(timed)
    )
    return [f"match #{number} is open, but has no timer" for number in connection.scalars(untimed)]


def _check_banks(connection: sql.Connection, server_id: int) -> list[str]:
    """Check that each character's bank, and each till, holds exactly what it could lose."""
    query = (
        sql.select(matches.c.number, matches.c.rules, wagers.c.role, wagers.c.bet, wagers.c.stake)
        .join_from(matches, wagers)
        .where(matches.c.server_id == server_id, IS_OPEN)
        .where(matches.c.bank_id.is_not(None) | matches.c.tavern.is_not(None))
    )
    held: Counter[int] = Counter()
    needed: Counter[int] = Counter()
    for number, stored, role, bet, stake in connection.execute(query):
        with suppress(ValueError, LookupError):  # a pot, or a damaged match, needs no cover
            rules = json.loads(stored)
            payout = Decimal(dict(rules.get("best_payouts", ())).get(bet) or rules["payout"])
            held[number] += stake if role == Role.BANK else 0
            needed[number] += int(stake * (payout - 1)) if role == Role.PLAYER else 0
    return [
        f"the bank of match #{number} holds {figure(cover)}, "
        f"but could lose {figure(needed[number])}"
        for number, cover in held.items()
        if cover != needed[number]
    ]


def _check_tables(connection: sql.Connection, server_id: int) -> list[str]:
    is_next = (matches.c.number == tables.c.next_round) & ~tables.c.closed
    is_held = sql.case(
        (matches.c.status == Status.LOBBY.value, is_next),
        else_=matches.c.number == tables.c.latest_round,
    )
    astray = (
        sql.select(matches.c.number)
        .outerjoin(tables, joins(tables.c.number, matches.c.parent_number))
        .where(matches.c.server_id == server_id, IS_OPEN, matches.c.parent_kind == TABLE)
        .where(~sql.func.coalesce(is_held, False))
    )
    staffed = sql.select(tables.c.number).where(
        tables.c.server_id == server_id,
        tables.c.closed,
        tables.c.dealer_id.is_not(None) | tables.c.bank_id.is_not(None),
    )
    return [
        *(f"round #{number} is open, but on no table" for number in connection.scalars(astray)),
        *(f"table {number} is closed, but has staff" for number in connection.scalars(staffed)),
    ]


def _check_tournaments(
    connection: sql.Connection, server_id: int, stored: Counter[str]
) -> list[str]:
    """Check that each pot is whole, or was paid out or returned whole, and that none has stuck."""
    scope, faults = Scope(connection, server_id), []
    playing = sql.select(matches.c.parent_number).where(
        matches.c.server_id == server_id, IS_OPEN, matches.c.parent_kind == TOURNAMENT
    )
    with_bouts = set(connection.scalars(playing))
    for row in TOURNAMENTS.where(scope):
        entrants = [it for it in ENTRANTS.where(scope, tournament=row.number) if not it.is_refunded]
        whole = sum(each.fee for each in entrants) + row.prize * (row.status != Status.CANCELLED)
        due = (whole, 0) if row.status in OPEN else (0, whole)
        held, paid = stored[row.pot], sum(each.prize for each in entrants)
        if (held, paid) != due:
            found = f"holds {figure(held)} and has paid {figure(paid)}"
            faults.append(f"tournament {row.number} {found}, of a pot of {figure(whole)}")
        if row.status == Status.LOBBY and not TIMERS.get(scope, TOURNAMENT, row.number, CLOCK):
            faults.append(f"tournament {row.number} takes entries, but has no timer")
        if (row.status == Status.PLAYING) != (row.number in with_bouts):
            faults.append(
                f"tournament {row.number} and its bouts disagree on whether it is in play"
            )
    return faults
