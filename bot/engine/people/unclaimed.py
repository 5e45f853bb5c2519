"""Characters who came in from a roster with no Discord id, and wait for their member."""

import re
from collections import Counter
from collections.abc import Collection

from bot.engine.core import outbox
from bot.engine.core.transaction import Transaction, User
from bot.engine.people.members import fingerprint, fingerprint_key, username_keys
from bot.errors import Refusal
from bot.store.queries.people import claims_for, close_rows, search_unclaimed, unclaimed
from bot.store.records.claims import (
    ANSWERED_CLAIMS,
    CLAIMS,
    AnsweredClaim,
    Claim,
    SheetRow,
    Unclaimed,
)
from bot.store.records.people import FORGOTTEN, Forgotten
from bot.text import LONGEST_NAME, clip
from bot.text.names import find_by_name, name_key, search_key

LONGEST_USERNAME = 32
MOST_SUGGESTED = 25


def waiting_for(transaction: Transaction, user: User) -> list[Unclaimed]:
    return unclaimed(transaction, player_key=username_keys(transaction, user))


def _with_player(each: Unclaimed) -> str:
    return f"{each.name} ({clip(each.player, LONGEST_USERNAME) or '?'})"


def _keys_in(typed: str) -> list[str]:
    """The search keys that it may mean, since any bracket may begin the name of a player."""
    ends = [bracket.start() for bracket in re.finditer(r"\(", typed[: 2 * LONGEST_NAME])]
    return [search_key(typed[:end]) for end in (len(typed), *ends)]


def labels(transaction: Transaction, user: User, typed: str = "") -> list[str]:
    """What to type for some that fit, the user's own first. Namesakes have their players too."""
    whole, *parts = _keys_in(typed)
    own = waiting_for(transaction, user)
    keys = [key for each in own if whole in (key := search_key(each.name))][:MOST_SUGGESTED]
    keys += parts + search_unclaimed(transaction, whole, MOST_SUGGESTED)
    found, own_keys = unclaimed(transaction, search_key=keys), username_keys(transaction, user)
    uses = Counter(name_key(each.name) for each in found)
    return [
        each.name if uses[name_key(each.name)] == 1 else _with_player(each)
        for each in sorted(found, key=lambda each: each.player_key not in own_keys)
    ]


def find(transaction: Transaction, typed: str, claimant: User | None = None) -> Unclaimed | None:
    """Find an unclaimed character by name or label. Of namesakes, a claimant means their own."""
    alike, wanted = unclaimed(transaction, search_key=_keys_in(typed)), name_key(typed)
    own_keys = username_keys(transaction, claimant) if claimant else []
    own = [each for each in alike if each.player_key in own_keys]
    if found := find_by_name(typed, own, lambda each: each.name):
        return found
    namesakes = [each for each in alike if name_key(each.name) == wanted]
    if len(namesakes) > 1:
        raise Refusal("unclaimed_namesakes", labels=[*map(_with_player, namesakes)])
    if claimant and len(alike) == 1 and search_key(alike[0].name) == search_key(typed):
        return alike[0]  # a claim needs no accents, since a GM reads it
    return namesakes[0] if namesakes else find_by_name(typed, alike, _with_player)


def close_post(
    transaction: Transaction,
    channel_id: int | None,
    post_id: int | None,
    member_id: int,
    character_id: int,
) -> None:
    """Have a claim's post in the log, if it has one, say what became of it and lose its buttons."""
    if post_id:
        about = {"post_id": post_id, "member_id": member_id, "character_id": character_id}
        outbox.send(transaction, channel_id, outbox.CLAIM_ENDED, (), **about)


def end_claim(transaction: Transaction, claim: Claim, advance_returned: int = 0) -> None:
    """End a claim, granted or not, and leave word for its member's next command."""
    member_id, character_id = claim.member_id, claim.character_id
    CLAIMS.delete(transaction, member_id=member_id, character_id=character_id)
    close_post(transaction, claim.post_channel_id, claim.post_id, member_id, character_id)
    answered = AnsweredClaim(claim.server_id, member_id, character_id, advance_returned)
    ANSWERED_CLAIMS.put(transaction, answered)
    transaction.changes.news_in = transaction.server_id


def end_claims_for(transaction: Transaction, character_ids: Collection[int]) -> None:
    for claim in claims_for(transaction, character_ids):
        end_claim(transaction, claim)


def close_unclaimed(transaction: Transaction, character_ids: Collection[int]) -> None:
    """Retire emptied unclaimed characters. Importing their rows again makes new ones."""
    end_claims_for(transaction, character_ids)
    close_rows(transaction, character_ids)


def row_mark(transaction: Transaction, player_key: str, name: str) -> str:
    """The fingerprint of a roster row, which is all that stays of a forgotten member's."""
    key = transaction.server.fingerprint_key or ""
    return fingerprint(key, f"row:{player_key}\n{name_key(name)}")


def keep_out(transaction: Transaction, rows: list[SheetRow], owner: str | None = None) -> None:
    """Have imports skip these rows: for good, or until the member of that fingerprint returns."""
    fingerprint_key(transaction)
    marks = {row_mark(transaction, row.player_key, row.name) for row in rows}
    FORGOTTEN.put(
        transaction, *(Forgotten(transaction.server_id, mark, None, owner=owner) for mark in marks)
    )
