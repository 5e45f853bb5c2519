"""Working out how to take back what accounts gained, as far as their holders can pay.

A member holds all their characters' purses, and any other account stands alone. A holder's total,
less what the house has borne for them, always moves by exactly what they gained. That is why
corrections end the same in any order.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.engine.core.transaction import Transaction
from bot.store import ledger
from bot.store.queries.people import characters_by, members_by
from bot.store.records.money import ACCOUNTS, Account
from bot.store.records.people import Character, Member


@dataclass(frozen=True)
class PurseChange:
    # Once it has closed: the mint, which a purse is emptied into, or else the house.
    account: str
    name: str
    change: int
    is_standing_in: bool = False  # pays more than its own gain, for another of its member's

    @property
    def is_closed(self) -> bool:
        return self.account in (ledger.MINT, ledger.HOUSE)


@dataclass(frozen=True)
class Share:
    """One holder's part in a correction."""

    holder: Member | Account = field(repr=False)
    account: str = field(repr=False)  # of theirs, the one that gained or lost the most
    name: str  # and its title
    purses: tuple[PurseChange, ...]
    borne: int  # owed back, but no longer theirs; negative when they repay the house
    character_ids: tuple[int, ...] = field(repr=False, default=())

    @property
    def is_short(self) -> bool:
        return self.borne > 0 or any(each.is_standing_in for each in self.purses)


def shares(transaction: Transaction, gains: Mapping[str, int]) -> list[Share]:
    """Each holder's part in taking back these accounts' gains. The house makes up the rest."""
    of_characters, of_others = {}, []
    for name, gain in gains.items():
        if character_id := ledger.character_of(name):
            of_characters[character_id] = gain
        elif gain and ledger.keeps_statement(name):
            of_others.append(_share_of_account(ACCOUNTS.one(transaction, name), gain))
    return _shares_of_members(transaction, of_characters) + of_others


def _share_of_account(account: Account, gain: int) -> Share:
    name, title = account.name, account.title or ""
    if account.closed:
        return Share(account, name, title, (PurseChange(ledger.HOUSE, title, -gain),), 0)
    held = abs(gain) if account.may_overdraw else account.balance
    repayment = min(account.borne, max(-gain, 0))
    changes, borne = _within_purses(Counter({name: -gain}), {name: held}, repayment)
    return Share(account, name, title, (PurseChange(name, title, changes[name]),), borne)


def _shares_of_members(transaction: Transaction, gains: Mapping[int, int]) -> list[Share]:
    # An heir holds a retiree's purse, and may have been given to another member since.
    inherited: Counter[int] = Counter()
    for each in characters_by(transaction, "id", [number for number in gains if gains[number]]):
        inherited[each.heir_id or each.id] += gains[each.id]
    gainers = characters_by(transaction, "id", inherited)
    members = members_by(transaction, "id", {character.member_id for character in gainers})
    casts: dict[int, list[Character]] = defaultdict(list)
    for character in characters_by(transaction, "member_id", [member.id for member in members]):
        casts[character.member_id].append(character)
    living = [each.id for cast in casts.values() for each in cast if not each.retired]
    balances = dict(zip(living, transaction.purses(living), strict=True))
    members.sort(key=lambda member: member.id)
    return [_share_of_member(member, casts[member.id], inherited, balances) for member in members]


def _share_of_member(
    member: Member, cast: list[Character], gains: Mapping[int, int], balances: Mapping[int, int]
) -> Share:
    cast = sorted(cast, key=lambda each: each.id)
    is_closed = all(each.retired for each in cast)

    def account(character: Character) -> str:
        return ledger.MINT if is_closed else ledger.purse(character.heir_id or character.id)

    holders = {account(each): each for each in cast if is_closed or not each.retired}
    held = {name: balances.get(each.id, member.closed_purse) for name, each in holders.items()}
    due: Counter[str] = Counter()
    for character in cast:
        due[account(character)] -= gains.get(character.id, 0)
    changes, borne = _within_purses(due, held, repayment=min(member.borne, max(due.total(), 0)))
    purses = tuple(
        PurseChange(name, holders[name].name, change, change < min(due[name], 0))
        for name, change in changes.items()
        if change or due[name]
    )
    chief = holders[max(holders, key=lambda name: abs(due[name]))]
    return Share(
        member, ledger.purse(chief.id), chief.name, purses, borne, tuple(each.id for each in cast)
    )


def _within_purses(
    due: Counter[str], held: dict[str, int], repayment: int
) -> tuple[dict[str, int], int]:
    """Each purse's change, and what the house bears."""
    changes = {name: max(due[name], -held[name]) for name in held}
    missing = sum(changes.values()) - due.total() + repayment
    # Mina that is coming back goes first, and then the richest of the others stands in.
    for from_savings in (False, True):
        for name in sorted(held, key=lambda name: -held[name]):
            part = min(missing, max(0, changes[name] + (held[name] if from_savings else 0)))
            changes[name] -= part
            missing -= part
    return changes, missing - repayment
