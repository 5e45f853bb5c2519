"""Paying into a tavern's till and out of it, and emptying it once the tavern has closed."""

from dataclasses import replace

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import log
from bot.engine.economy.payments import check_cover, check_room, move
from bot.engine.people.keys import holds_key
from bot.engine.people.limits import break_until
from bot.engine.people.members import Guest, guest_at
from bot.errors import Refusal
from bot.facts import Fact
from bot.money import LARGEST_PURSE
from bot.store import ledger
from bot.store.queries.taverns import open_matches_in
from bot.store.records.money import ACCOUNTS, Entry
from bot.store.records.taverns import ROOMS, TAVERNS, Tavern


def pay_in(
    transaction: Transaction,
    actor: Actor,
    payer: Guest,
    tavern: Tavern,
    amount: int,
    detail: Fact,
    reason: str | None = None,
) -> Entry:
    """Make a payment to the till. For a keyholder of one that banks, that is a way of betting."""
    until = break_until(payer.member, transaction.now)
    banks = until and ROOMS.where(transaction, tavern=tavern.number)
    if banks and holds_key(transaction, tavern, actor.user.id):
        raise Refusal("keyholder_on_a_break", name=tavern.name, until=until)
    check_cover(transaction, payer, amount)
    if amount > (room := LARGEST_PURSE - transaction.balance(tavern.till)):
        raise Refusal("purse_full", most=LARGEST_PURSE, name=tavern.name, room=max(room, 0))
    entry = log.record(transaction, actor, "payment", detail, None)
    move(transaction, entry, payer.purse, tavern.till, amount, reason)
    return entry


def pay_out(
    transaction: Transaction,
    actor: Actor,
    tavern: Tavern,
    payee: Guest,
    amount: int,
    note: str | None,
) -> Entry:
    if amount > (balance := transaction.balance(tavern.till)):
        raise Refusal("not_covered", name=tavern.name, balance=balance, amount=amount)
    check_room(transaction, payee, amount)
    entry = log.record(transaction, actor, "payment", Fact("paid", amount=amount), note)
    move(transaction, entry, tavern.till, payee.purse, amount)
    return log.post(transaction, entry)


def empty(transaction: Transaction, tavern: Tavern, entry: Entry) -> None:
    """Pay a closed tavern's till to its owner. With no owner, it leaves the world."""
    owner = guest_at(transaction, tavern.owner_id, None) if tavern.owner_id else None
    balance = transaction.balance(tavern.till)
    move(transaction, entry, tavern.till, owner.purse if owner else ledger.MINT, balance)
    if not open_matches_in(transaction, tavern):
        account = ACCOUNTS.one(transaction, tavern.till)
        ACCOUNTS.update(transaction, replace(account, closed=True))


def wind_up(transaction: Transaction, number: int) -> None:
    """Pass on what a closed tavern's last matches have left in its till, once all have ended."""
    tavern = TAVERNS.one(transaction, number)
    if not open_matches_in(transaction, tavern):
        detail = Fact("till_wound_up", name=tavern.name)
        entry = log.record_for(transaction, None, "tavern", detail)
        empty(transaction, tavern, log.post(transaction, entry))
