"""Mina that moves outside matches: payments, grants, takes and the stipend."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.economy import log
from bot.engine.people.members import Guest, Newcomers, characters_of, guest_for
from bot.engine.transaction import Actor, Transaction, User
from bot.errors import Refusal
from bot.money import LARGEST_PURSE, MINA, mina
from bot.store import ledger
from bot.store.queries.people import members_of
from bot.store.records import Entry, Member
from bot.store.rows import MEMBERS
from bot.text import counted, moment, plain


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
    paid: int
    too_full: int


def _check_room(transaction: Transaction, guest: Guest, amount: int) -> None:
    room = LARGEST_PURSE - transaction.purse(guest.character.id)
    if amount > room:
        raise Refusal(
            f"A purse holds {mina(LARGEST_PURSE)} at most, so {guest.name} can take only "
            f"{mina(max(room, 0))} more."
        )


def check_cover(
    transaction: Transaction, guest: Guest, amount: int, *, advise: bool = False
) -> None:
    balance = transaction.purse(guest.character.id)
    if amount > balance:
        shortfall = f"{guest.name} has {mina(balance)}, which does not cover {mina(amount)}."
        raise Refusal(
            f"{shortfall} {_where_to_find(transaction, guest, amount)}" if advise else shortfall
        )


def _where_to_find(transaction: Transaction, guest: Guest, amount: int) -> str:
    characters = characters_of(transaction, guest.member)
    balances = transaction.purses([character.id for character in characters])
    richest, balance = max(zip(characters, balances, strict=True), key=lambda pair: pair[1])
    if balance >= amount:
        return (
            f"{plain(richest.name)} has {mina(balance)}: switch with `/character use`, "
            "or `/pay` yourself."
        )
    if (
        transaction.rules.stipend_mina
        and _stipend_due_at(transaction, guest.member) <= transaction.now
    ):
        return "Claim your `/stipend`."
    return "Ask a friend or a GM for more, or play darts or Splendarr with a stake of 0."


def _stipend_due_at(transaction: Transaction, member: Member) -> float:
    last = member.stipend_at
    return transaction.now if last is None else last + transaction.rules.stipend_hours * 3600


def _move(
    transaction: Transaction, entry: Entry, source: str, target: str, amount: int
) -> dict[str, int]:
    transfer = ledger.Transfer(log.transfer_key(entry), source, target, amount, entry.kind)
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
    payer, payee = (
        guest_for(transaction, actor.user, character),
        guest_for(transaction, to, to_character),
    )
    if payer.purse == payee.purse:
        raise Refusal(
            f"That is {payer.name}'s own purse. To move mina between your characters, name the "
            "payer in `character` and the other in `to_character`."
        )
    check_cover(transaction, payer, amount)
    _check_room(transaction, payee, amount)
    entry = log.record(transaction, actor, "payment", f"Paid {mina(amount)}", note)
    _move(transaction, entry, payer.purse, payee.purse, amount)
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
    _check_room(transaction, guest, amount)
    entry = log.record(transaction, actor, "grant", f"Granted {mina(amount)}", reason)
    return Adjustment(
        entry, guest, _move(transaction, entry, ledger.MINT, guest.purse, amount)[guest.purse]
    )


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
    entry = log.record(transaction, actor, "take", f"Took {mina(amount)}", reason)
    return Adjustment(
        entry, guest, _move(transaction, entry, guest.purse, ledger.MINT, amount)[guest.purse]
    )


def grant_to_all(
    transaction: Transaction, actor: Actor, users: Sequence[User], amount: int, reason: str | None
) -> RoleGrant:
    """To each member's active character."""
    found = members_of(transaction, [user.id for user in users])
    known = {member.user_id: member for member in found}
    newcomers = Newcomers(transaction)
    members = [known.get(user.id) or newcomers.add_member(user).member for user in users]
    newcomers.save()
    characters = [member.active_character_id for member in members]
    balances = zip(characters, transaction.purses(characters), strict=True)
    paid = [character for character, balance in balances if balance + amount <= LARGEST_PURSE]
    detail = f"Granted {mina(amount)} each to {counted(len(paid), 'member')}"
    entry = log.record(transaction, actor, "grant", detail, reason)
    transfers = [
        ledger.Transfer(
            f"entry:{entry.number}:{to}", ledger.MINT, ledger.purse(to), amount, "grant"
        )
        for to in paid
    ]
    transaction.post(transfers, entry=entry)
    return RoleGrant(entry, len(paid), len(users) - len(paid))


def claim_stipend(
    transaction: Transaction, actor: Actor, character: str | None
) -> tuple[Guest, int, float]:
    """Gives who was paid, how much, and when they can claim again."""
    amount = int(transaction.rules.stipend_mina * MINA)
    if not amount:
        raise Refusal("This server pays no stipend. A GM can set one with `/gm set stipend_mina`.")
    guest = guest_for(transaction, actor.user, character)
    member = guest.member
    if transaction.now < (due_at := _stipend_due_at(transaction, member)):
        raise Refusal(
            f"Your next stipend is due {moment(due_at)}. "
            "It is one for each member, not each character."
        )
    _check_room(transaction, guest, amount)
    member.stipend_at = transaction.now
    MEMBERS.update(transaction, member)
    key = f"stipend:{member.id}:{int(transaction.now)}"
    transaction.post([ledger.Transfer(key, ledger.MINT, guest.purse, amount, "stipend")], member.id)
    return guest, amount, _stipend_due_at(transaction, member)
