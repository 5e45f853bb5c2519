"""Characters who came in from a roster with no Discord id, and wait for their member."""

from collections import Counter

from bot.engine.people.members import fingerprint, rows_waiting_for, username_keys
from bot.engine.transaction import Transaction, User
from bot.errors import Refusal
from bot.names import find_by_name, name_key
from bot.store.queries.people import unclaimed
from bot.store.records import Unclaimed
from bot.store.rows import SHEET_ROWS
from bot.text import clip

LONGEST_USERNAME = 32


def waiting_for(transaction: Transaction, user: User) -> list[Unclaimed]:
    return unclaimed(transaction, username_keys(transaction, user))


def has_news(transaction: Transaction, user: User) -> bool:
    return any(not row.told for row in rows_waiting_for(transaction, user))


def tell(transaction: Transaction, user: User) -> list[Unclaimed]:
    """Those that wait under the user's name, unless they have heard of them all."""
    untold = [row for row in rows_waiting_for(transaction, user) if not row.told]
    for row in untold:
        row.told = True
    SHEET_ROWS.update(transaction, *untold)
    return waiting_for(transaction, user) if untold else []


def _with_player(each: Unclaimed) -> str:
    return f"{each.name} ({clip(each.player, LONGEST_USERNAME) or '?'})"


def labels(transaction: Transaction, user: User) -> list[str]:
    """What to type for each, the user's own first. Namesakes are told apart by their players."""
    everybody, own = unclaimed(transaction), username_keys(transaction, user)
    uses = Counter(name_key(each.name) for each in everybody)
    return [
        each.name if uses[name_key(each.name)] == 1 else _with_player(each)
        for each in sorted(everybody, key=lambda each: each.player_key not in own)
    ]


def find(transaction: Transaction, typed: str, claimant: User | None = None) -> Unclaimed:
    """Of namesakes, a claimant means their own."""
    own = waiting_for(transaction, claimant) if claimant else []
    if found := find_by_name(typed, own, lambda each: each.name):
        return found
    everybody, wanted = unclaimed(transaction), name_key(typed)
    namesakes = [each for each in everybody if name_key(each.name) == wanted]
    if len(namesakes) > 1:
        raise Refusal("unclaimed_namesakes", labels=[*map(_with_player, namesakes)])
    if found := namesakes[0] if namesakes else find_by_name(typed, everybody, _with_player):
        return found
    raise Refusal("no_such_unclaimed", typed=typed)


def row_mark(transaction: Transaction, player_key: str, name: str) -> str:
    """All that stays of a forgotten member's row."""
    key = transaction.server.fingerprint_key or ""
    return fingerprint(key, f"row:{player_key}\n{name_key(name)}")
