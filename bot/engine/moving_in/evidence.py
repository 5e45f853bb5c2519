"""What a GM is told of a claim. Anybody can take a free username, so a match proves nothing."""

from typing import NamedTuple

from bot.engine.core.transaction import Transaction, User
from bot.engine.people import members, starting_purse
from bot.facts import Fact
from bot.store.records.claims import CLAIMS, SHEET_ROWS, Claim, Unclaimed
from bot.store.records.money import ENTRIES
from bot.store.records.people import CHARACTERS, MEMBERS, Member

_SEVERAL = "*"  # in place of a username's fingerprint


class WeighedClaim(NamedTuple):
    claim: Claim
    user_id: int | None
    character: Unclaimed
    is_matching: bool  # the claimant's username is the sheet's player
    is_short: bool  # the claimant would keep some of their starting purse
    warnings: list[Fact]  # why not to approve it unread

    @property
    def is_clear(self) -> bool:
        return self.is_matching and not self.warnings


def note_username(transaction: Transaction, member: Member, user: User) -> None:
    """Remember whether all of the member's claims have been under one username."""
    mark = members.fingerprint(members.fingerprint_key(transaction), f"claimant:{user.username}")
    member.claimed_as = mark if member.claimed_as in (None, mark) else _SEVERAL
    MEMBERS.update(transaction, member)


def _keys(transaction: Transaction, claim: Claim) -> list[str]:
    return members.player_keys(transaction, claim.username) if claim.username else []


def _shortfall(transaction: Transaction, member: Member, wanted: Unclaimed) -> int:
    """How much of the starting purse could not go back. A friend may be holding it for them."""
    if (owed := starting_purse.to_replace(transaction, member) - wanted.balance) <= 0:
        return 0
    cast = members.characters_of(transaction, member)
    return owed - sum(transaction.purses([each.id for each in cast]))


def weigh(transaction: Transaction, claim: Claim) -> WeighedClaim:
    """Say whether a claimant's username matches the sheet, and why a match might mislead."""
    number, member = claim.character_id, MEMBERS.one(transaction, claim.member_id)
    row, name = SHEET_ROWS.one(transaction, number), CHARACTERS.one(transaction, number).name
    wanted = Unclaimed(number, name, row.player, row.player_key, transaction.purse(number))
    keys = _keys(transaction, claim)
    short = _shortfall(transaction, member, wanted)
    warnings = [Fact("starting_purse_is_gone", amount=short)] if short > 0 else []
    if row.player_key not in keys:
        return WeighedClaim(claim, member.user_id, wanted, False, short > 0, warnings)
    had = SHEET_ROWS.where(transaction, claimed_by=member.id)
    imported = ENTRIES.get(transaction, row.entry_number) if row.entry_number else None
    rivals = [it for it in CLAIMS.where(transaction, character_id=number) if it != claim]
    if member.claimed_as == _SEVERAL or any(it.player_key not in ("", *keys) for it in had):
        warnings.append(Fact("claimed_under_another_name"))
    if imported and (claim.joined_at or 0) > imported.at:
        warnings.append(Fact("joined_after_import"))
    if member.user_id and members.once_forgotten(transaction, member.user_id):
        warnings.append(Fact("claims_were_erased"))
    if any(row.player_key in _keys(transaction, each) for each in rivals):
        warnings.append(Fact("username_changed_hands"))
    return WeighedClaim(claim, member.user_id, wanted, True, short > 0, warnings)
