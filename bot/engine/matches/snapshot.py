"""A match's terms and state as JSON. A match keeps the terms that it opened with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter

# Raise this when a stored shape changes, and migrate the stored ones.
FORMAT = 2


@dataclass(frozen=True)
class Terms:
    seats: int
    team_size: int
    min_stake: int  # in whole mina; the same as `max_stake` when there is a pot
    max_stake: int
    high: bool
    house_limit: int  # the most that the house will match, if the game lets it take a seat
    turn_seconds: int
    pace_seconds: float
    by_post: bool = False


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: Any) -> str:
    return _adapter(value.__class__).dump_json(value).decode()


def load(kind: Any, text: str) -> Any:
    """Raises ValueError for text that is not of that kind."""
    return _adapter(kind).validate_json(text)


# Terms and rules are frozen, and repeat from match to match.
dump_terms = lru_cache(maxsize=1024, typed=True)(dump)
load_terms: Callable[[Any, str], Any] = lru_cache(maxsize=1024)(load)
