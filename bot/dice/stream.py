"""Checkable dice: every face follows from a seed, the players' phrases and a counter."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence

LONGEST_PHRASE = 100
_SPAN = 2**32


def new_seed() -> str:
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def keyed_hash(seed: str, *lines: str) -> bytes:
    """Hash lines under the seed. Phrases hold no line breaks, so no two lists join alike."""
    return hmac.digest(bytes.fromhex(seed), "\n".join(lines).encode(), "sha256")


def face(seed: str, phrases: Sequence[str], index: int, sides: int) -> int:
    """Die number `index` of a match, counting from 0."""
    # Numbers in the uneven top of the span are drawn again, or low faces would be favoured.
    limit = _SPAN - _SPAN % sides
    attempt = 0
    while True:
        number = int.from_bytes(keyed_hash(seed, f"{index}:{attempt}", *phrases)[:4], "big")
        if number < limit:
            return number % sides + 1
        attempt += 1
