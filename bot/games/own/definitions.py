"""A card and its odds as JSON, which is how a server and each of its matches keep a game."""

import json
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from bot.games.banked import Odds
from bot.games.own.banked_dare import BankedDare
from bot.games.own.base import OwnGame
from bot.games.own.cards import Card
from bot.games.own.contest import Contest
from bot.games.own.dare import Dare
from bot.games.own.house import House
from bot.games.own.race import Race

AnyOwnGame = OwnGame[Any, Any, Any]
_KINDS: tuple[type[AnyOwnGame], ...] = (House, Contest, Dare, BankedDare, Race)
_BY_FAMILY = {str(kind.family): kind for kind in _KINDS}
_BY_CARD = {kind.card_type: family for family, kind in _BY_FAMILY.items()}
_LARGEST_DENOMINATOR = 10**15  # a longer fraction is kept as a decimal, for each match stores it


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _written(share: Fraction) -> str:
    return str(share if share.denominator <= _LARGEST_DENOMINATOR else float(share))


def definition_of(card: Card, odds: Mapping[str, Odds]) -> str:
    stored = {
        "family": _BY_CARD[type(card)],
        "card": _adapter(type(card)).dump_python(card, mode="json", exclude_defaults=True),
        "odds": {bet: [*map(_written, each)] for bet, each in odds.items()},
    }
    return json.dumps(stored, separators=(",", ":"))


def renamed(definition: str, name: str) -> str:
    stored = json.loads(definition)
    stored["card"]["name"] = name
    return json.dumps(stored, separators=(",", ":"))


def game_from(definition: str) -> AnyOwnGame:
    """Make a definition's game, or raise ValueError or LookupError if it cannot be read."""
    stored = json.loads(definition)
    kind = _BY_FAMILY[stored["family"]]
    odds = {bet: Odds(*map(Fraction, each)) for bet, each in stored["odds"].items()}
    return kind(_adapter(kind.card_type).validate_python(stored["card"]), odds, definition)
