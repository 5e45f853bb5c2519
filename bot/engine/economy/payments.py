"""Mina that moves outside matches: payments, grants, takes and the stipend."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log
from bot.engine.people.characters import check_name
from bot.engine.people.members import Guest, Newcomers, guest_for, once_forgotten
from bot.errors import Refusal
from bot.facts import Fact
from bot.money import LARGEST_PURSE, MINA
from bot.store import ledger
from bot.store.queries.people import members_by
from bot.store.records.money import Entry
from bot.store.records.people import KEPT_CHARACTERS, MEMBERS, Forgotten, Member


@dataclass(frozen=True)
class Payment:
    entry: Entry
    payer: Guest
    payee: Guest


@dataclass(frozen=True)
class Adjustment:
    entry: Entry
    guest: Guest
    balance: int


@dataclass(frozen=True)
class RoleGrant:
    entry: Entry
    total: Fact


def check_room(transaction: Transaction, guest: Guest, amount: int) -> None:
    room = LARGEST_PURSE - transaction.purse(guest.character.id)
    if amount > room:
        raise Refusal("purse_full", most=LARGEST_PURSE, name=guest.name, room=max(room, 0))


def check_cover(transaction: Transaction, guest: Guest, amount: int) -> None:
    balance = transaction.purse(guest.character.id)
    if amount > balance:
        refusal = Refusal("not_covered", name=guest.name, balance=balance, amount=amount)
        raise refusal.for_want_of_mina(guest.member.user_id)


def stipend_due_at(transaction: Transaction, member: Member | Forgotten) -> float:
    last = member.stipend_at
    return transaction.now if last is None else last + transaction.rules.stipend_hours * 3600


def move(
    transaction: Transaction,
    entry: Entry,
    source: str,
    target: str,
    amount: int,
    reason: str | None = None,
) -> dict[str, int]:
    transfer = ledger.Transfer(
        log.transfer_key(entry), source, target, amount, reason or entry.kind
    )
    return transaction.post([transfer], entry=entry)


def pay(
    transaction: Transaction,
    actor: Actor,
    to: User,
    amount: int,
    note: str | None = None,
    character: str | None = None,
    to_character: str | None = None,
) -> Payment:
    if to_character and to.id != actor.user.id:
        check_name(transaction, to, to_character)
    payer = guest_for(transaction, actor.user, character)
    payee = guest_for(transaction, to, to_character)
    if payer.purse == payee.purse:
        raise Refusal("paying_own_purse", name=payer.name)
    check_cover(transaction, payer, amount)
    check_room(transaction, payee, amount)
    entry = log.record(transaction, actor, "payment", Fact("paid", amount=amount), note)
    move(transaction, entry, payer.purse, payee.purse, amount)
    return Payment(entry, payer, payee)


def grant(
    transaction: Transaction,
    actor: Actor,
    to: User,
    amount: int,
    character: str | None,
    reason: str | None,
) -> Adjustment:
    guest = guest_for(transaction, to, character)
    check_room(transaction, guest, amount)
    entry = log.record(transaction, actor, "grant", Fact("granted", amount=amount), reason)
    return _adjust(transaction, entry, guest, ledger.MINT, guest.purse, amount)


def take(
    transaction: Transaction,
    actor: Actor,
    user: User,
    amount: int,
    character: str | None,
    reason: str | None,
) -> Adjustment:
    guest = guest_for(transaction, user, character)
    check_cover(transaction, guest, amount)
    entry = log.record(transaction, actor, "take", Fact("took", amount=amount), reason)
    return _adjust(transaction, entry, guest, guest.purse, ledger.MINT, amount)


def _adjust(
    transaction: Transaction, entry: Entry, guest: Guest, source: str, target: str, amount: int
) -> Adjustment:
    balance = move(transaction, entry, source, target, amount)[guest.purse]
    log.post(transaction, entry, Fact("purse_now_holds", balance=balance))
    return Adjustment(entry, guest, balance)


def grant_to_all(
    transaction: Transaction,
    actor: Actor,
    users: Sequence[User],
    amount: int,
    reason: str | None,
    role_id: int = 0,
) -> RoleGrant:
    """Grant the amount to the character whom each member plays here, unless their purse is full.

    A forgotten member is passed over.
    """
    found = members_by(transaction, "user_id", [user.id for user in users])
    known = {member.user_id: member for member in found}
    users = [it for it in users if it.id in known or not once_forgotten(transaction, it.id)]
    kept_here = KEPT_CHARACTERS.where(transaction, channel_id=actor.channel_id)
    kept = {each.member_id: each.character_id for each in kept_here}
    playing = {member.user_id: kept.get(member.id, member.active_character_id) for member in found}
    newcomers = Newcomers(transaction)
    characters = [
        playing.get(user.id) or newcomers.add_guest(user, known.get(user.id)).character.id
        for user in users
    ]
    newcomers.save()
    balances = zip(characters, transaction.purses(characters), strict=True)
    paid = [character for character, balance in balances if balance + amount <= LARGEST_PURSE]
    detail = Fact("granted_to_role", amount=amount, members=len(paid), role=role_id)
    entry = log.record(transaction, actor, "grant", detail, reason, [each.id for each in found])
    key = log.transfer_key(entry)
    transfers = [
        ledger.Transfer(f"{key}:{to}", ledger.MINT, ledger.purse(to), amount, "grant")
        for to in paid
    ]
    transaction.post(transfers, entry=entry)
    total = Fact("granted_in_all", amount=amount * len(paid))
    if too_full := len(users) - len(paid):
        total = Fact("granted_to_some", total=total, too_full=too_full)
    return RoleGrant(log.post(transaction, entry, total), total)


def claim_stipend(
    transaction: Transaction, actor: Actor, character: str | None
) -> tuple[Guest, int, float]:
    """Pay the stipend. Gives who was paid, how much, and when they can claim again."""
    amount = int(transaction.rules.stipend_mina * MINA)
    if not amount:
        raise Refusal("no_stipend")
    guest = guest_for(transaction, actor.user, character)
    member = guest.member
    if transaction.now < (due_at := stipend_due_at(transaction, member)):
        raise Refusal("stipend_not_due", due=due_at)
    check_room(transaction, guest, amount)
    member.stipend_at = transaction.now
    MEMBERS.update(transaction, member)
    key = f"stipend:{member.id}:{int(transaction.now)}"
    transaction.post([ledger.Transfer(key, ledger.MINT, guest.purse, amount, "stipend")], member.id)
    return guest, amount, stipend_due_at(transaction, member)
