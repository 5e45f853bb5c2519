"""Closing the purses and erasing the rows of a member, or of an unclaimed character's stand-in."""

from collections.abc import Collection

from bot.engine.core.transaction import Transaction
from bot.engine.people.members import characters_of
from bot.store import ledger
from bot.store.queries import parties
from bot.store.records.money import Entry
from bot.store.records.people import MEMBERS, Member


def erase(
    transaction: Transaction,
    member: Member,
    player_keys: Collection[str] = (),
    removal: Entry | None = None,
) -> None:
    """Erase them, with any preview that lists `player_keys`. `removal` is a GM's entry for it."""
    ids = [each.id for each in characters_of(transaction, member)]
    reason = "remove" if removal else "forget"
    transfers = [
        ledger.Transfer(f"{reason}:{number}", ledger.purse(number), ledger.MINT, balance, reason)
        for number, balance in zip(ids, transaction.purses(ids), strict=True)
    ]
    transaction.post(transfers, member.id, entry=removal)
    # So that a correction finds the mina gone back already, and not spent.
    member.closed_purse = sum(transfer.amount for transfer in transfers)
    MEMBERS.update(transaction, member)
    parties.erase(transaction, member, player_keys)
