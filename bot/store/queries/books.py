"""Totals over a server's whole history. These scan, so they belong off the event loop."""

from collections import Counter
from typing import NamedTuple

import sqlalchemy as sql

from bot.store import ledger
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records.cuts import cuts
from bot.store.records.matches import GAIN, Role, Status, matches, wagers
from bot.store.records.money import Entry, accounts, entries, transfers
from bot.store.scope import Scope


class Takings(NamedTuple):
    """Finished play of one bet under one set of rules, less what characters banked."""

    game: str
    definition: str | None
    rules: str
    bet: str
    matches: int
    staked: int
    returned: int


def holdings(scope: Scope) -> Counter[str]:
    """What the accounts of each kind of owner hold."""
    query = sql.select(accounts.c.owner_kind, sql.func.sum(accounts.c.balance))
    query = query.where(accounts.c.server_id == scope.server_id).group_by(accounts.c.owner_kind)
    return Counter({kind: int(held) for kind, held in scope.connection.execute(query)})


def takings(scope: Scope) -> list[Takings]:
    query = (
        sql.select(
            matches.c.game,
            matches.c.definition,
            matches.c.rules,
            wagers.c.bet,
            sql.func.count(matches.c.number.distinct()).filter(wagers.c.seat == 0),  # so each once
            sql.func.sum(wagers.c.stake),
            sql.func.sum(wagers.c.returned),
        )
        .join_from(matches, wagers)
        .where(matches.c.server_id == scope.server_id, matches.c.status == Status.FINISHED.value)
        .where(wagers.c.character_id.is_not(None), matches.c.bank_id.is_(None))
        .where(matches.c.tavern.is_(None))
        .group_by(matches.c.game, matches.c.definition, matches.c.rules, wagers.c.bet)
    )
    return [
        Takings(game, definition, rules, bet, count, int(staked), int(returned))
        for game, definition, rules, bet, count, staked, returned in scope.connection.execute(query)
    ]


def supply_and_house(scope: Scope) -> list[tuple[int, int, int]]:
    """For each day with play: the day, the money supply, and the house's balance."""

    def gain(account: str) -> sql.ColumnElement[int]:
        into, out_of = transfers.c.target == account, transfers.c.source == account
        amount = transfers.c.amount
        return sql.func.sum(sql.case((into, amount), (out_of, -amount), else_=0))

    seconds = sql.cast(transfers.c.at, sql.BigInteger)
    day = (seconds // sql.literal_column(str(DAY_SECONDS), sql.Integer)).label("day")
    query = sql.select(day, gain(ledger.MINT), gain(ledger.HOUSE)).group_by(day).order_by(day)
    query = query.where(transfers.c.server_id == scope.server_id)
    history = []
    mint = house = 0
    for number, minted, taken in scope.connection.execute(query):
        mint, house = mint + int(minted), house + int(taken)
        history.append((int(number), -mint - house, house))
    return history


def latest_entries(scope: Scope, before: int | None, count: int) -> list[Entry]:
    query = sql.select(entries).where(entries.c.server_id == scope.server_id)
    if before is not None:
        query = query.where(entries.c.number < before)
    rows = scope.connection.execute(query.order_by(entries.c.number.desc()).limit(count))
    return [Entry(*row) for row in rows]


class BankTakings(NamedTuple):
    character_id: int
    matches: int
    take: int
    cuts_paid: int


def bank_takings(scope: Scope) -> list[BankTakings]:
    """What each character has made by banking finished matches, the largest take first."""
    by_payer = sql.select(cuts.c.payer, sql.func.sum(cuts.c.amount)).group_by(cuts.c.payer)
    rows = scope.connection.execute(by_payer.where(cuts.c.server_id == scope.server_id))
    paid = {ledger.character_of(payer): int(amount) for payer, amount in rows}
    query = (
        sql.select(wagers.c.character_id, sql.func.count(), sql.func.sum(GAIN))
        .join_from(matches, wagers)
        .where(matches.c.server_id == scope.server_id, matches.c.status == Status.FINISHED.value)
        .where(wagers.c.role == Role.BANK.value, wagers.c.character_id.is_not(None))
        .group_by(wagers.c.character_id)
    )
    found = [
        BankTakings(character_id, count, int(take), paid.get(character_id, 0))
        for character_id, count, take in scope.connection.execute(query)
    ]
    return sorted(found, key=lambda each: (-each.take, each.character_id))
