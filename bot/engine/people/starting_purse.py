"""A member has a roster's purse or the starting purse, never both and never neither.

The first replaces the second when a roster's character arrives, and it comes back when the last
has gone. One that was paid before any roster is the member's to keep, and has no `advance`.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from bot.engine.core.transaction import Transaction
from bot.engine.people.members import characters_of, starting_purse
from bot.store import ledger
from bot.store.queries import people
from bot.store.records.people import MEMBERS, Character, Member


class Due(NamedTuple):
    """A starting purse that is to come back, and whose purse it goes into."""

    member_id: int
    character_id: int
    amount: int


def to_replace(transaction: Transaction, member: Member) -> int:
    """How much a roster's character would replace: nothing, if a sheet's amount has already."""
    start = member.start_character_id
    is_replaced = member.advance and start and people.is_set_by_import(transaction, start)
    return 0 if is_replaced else member.advance


def replace(transaction: Transaction, member: Member, cast: list[Character], key: str) -> int:
    """Take the starting purse back from these characters in turn, and give how much that was."""
    member.advance = to_replace(transaction, member)
    transfers, owed = [], member.advance
    for each, balance in zip(cast, transaction.purses([each.id for each in cast]), strict=True):
        purse, part = ledger.purse(each.id), min(owed, balance)
        its_key = f"{key}:advance:{member.id}:{each.id}"
        transfers.append(ledger.Transfer(its_key, purse, ledger.MINT, part, "advance"))
        owed -= part
    transaction.post(transfers, member.id)
    taken, member.advance = member.advance - owed, owed
    member.replaced += taken
    MEMBERS.update(transaction, member)
    return taken


def dues(transaction: Transaction, leaving: Collection[int]) -> list[Due]:
    """What comes back to members who have no roster's purse but those of `leaving`."""
    owners = {each.member_id for each in people.characters_by(transaction, "id", leaving)}
    everybody = people.characters_by(transaction, "member_id", owners)
    on_rosters = people.on_rosters(transaction, [each.id for each in everybody])
    theirs = defaultdict(list)
    for each in sorted(everybody, key=lambda each: each.id):
        if each.id in on_rosters or each.id in leaving:
            theirs[each.member_id].append(each)
    living = {(each.member_id, each.id) for each in everybody if not each.retired}
    found = []
    for member in people.members_by(transaction, "id", owners):
        gone = [each.id for each in theirs[member.id]]
        if member.user_id and member.active_character_id and all(it in leaving for it in gone):
            amount = member.replaced
            if member.start_character_id is None:  # they began with a roster's character
                amount += starting_purse(transaction, member.user_id)
            holders = [number for number in gone if (member.id, number) in living]
            is_active = member.active_character_id in holders or not holders
            holder = member.active_character_id if is_active else holders[0]
            found += [Due(member.id, holder, amount)] if amount else []
    return sorted(found)


def note_return(transaction: Transaction, member: Member, character_id: int, amount: int) -> None:
    """Record that the starting purse is theirs again, until another roster's character comes."""
    member.advance += amount
    member.replaced, member.start_character_id = 0, character_id
    MEMBERS.update(transaction, member)


def give_back(transaction: Transaction, member: Member, leaver: Character, key: str) -> int:
    """Settle with a member whose roster's character is about to go. Gives what comes back to them.

    The leaver is repaid whatever it paid for them. The member's active character must be another.
    """

    def pay(character_id: int, amount: int) -> None:
        purse, its_key = ledger.purse(character_id), f"{key}:start:{character_id}"
        transaction.post([ledger.Transfer(its_key, ledger.MINT, purse, amount, "start")], member.id)

    if member.start_character_id == leaver.id:  # an undo has put it in the leaver's purse
        replace(transaction, member, [leaver], f"{key}:leaving")
        repaid = 0
    else:
        repaid = max(0, min(member.replaced, people.paid_for(transaction, leaver.id, member.id)))
    pay(leaver.id, repaid)
    member.replaced, member.advance = member.replaced - repaid, member.advance + repaid
    MEMBERS.update(transaction, member)
    others = [each for each in characters_of(transaction, member) if each.id != leaver.id]
    if people.on_rosters(transaction, [each.id for each in others]):
        replace(transaction, member, others, key)
        return 0
    assert member.active_character_id
    amount = sum(due.amount for due in dues(transaction, {leaver.id}))
    if amount:
        pay(member.active_character_id, amount)
        note_return(transaction, member, member.active_character_id, amount)
    return amount
