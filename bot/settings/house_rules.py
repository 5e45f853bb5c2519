"""House rules: the tavern's own and each game's, under the names that hosts and GMs use."""

import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.errors import Refusal
from bot.facts import Fact
from bot.games import BUILT_IN
from bot.games.game import Rules
from bot.money import Currency
from bot.settings.field_types import (
    ANY_CASE,
    CurrencyName,
    Flag,
    Hours,
    Mina,
    Pause,
    Seconds,
    Setting,
    TimeZone,
    settings_of,
    unknown_setting,
)

log = logging.getLogger(__name__)

WEEK_SECONDS = 7 * 24 * 3600
LONGEST_WAGER_SECONDS = 366 * 24 * 3600

Pace = Literal["live", "posts"]
_Clock = Annotated[Seconds, Field(ge=1, le=WEEK_SECONDS)]
_WagerClock = Annotated[Seconds, Field(ge=1, le=LONGEST_WAGER_SECONDS)]


def _default_rules() -> tuple[Rules, ...]:
    return tuple(game.rules_type() for game in BUILT_IN.values())


@dataclass(frozen=True)
class HouseRules:
    games: tuple[Rules, ...] = field(default_factory=_default_rules)
    starting_mina: Annotated[Mina, Field(description="A new member's purse")] = Decimal(100)
    turn_seconds: Annotated[
        _Clock, Field(description="The clock for a move: the time before the dealer plays for you")
    ] = 300
    pace: Annotated[
        Pace, ANY_CASE, Field(description="Play live, or by posts with a line for each move")
    ] = "live"
    post_turn_seconds: Annotated[
        _Clock, Field(description="The clock for a move, a lobby or bets, when play is by posts")
    ] = 86400
    lobby_seconds: Annotated[
        _Clock, Field(description="The clock for a lobby: the time before it is called off")
    ] = 900
    betting_seconds: Annotated[
        _Clock, Field(description="The clock for bets at a table where the bot deals")
    ] = 15
    wager_seconds: Annotated[
        _WagerClock,
        Field(description="The clock for a wager: the time before an undecided one is refunded"),
    ] = WEEK_SECONDS
    dealer_pace_seconds: Annotated[
        Pause, Field(ge=0, le=60, description="The dealer's speed: the pause between rolls")
    ] = Decimal(2)
    tables_only: Annotated[Flag, Field(description="Play only where a GM has opened a table")] = (
        False
    )
    time_zone: Annotated[
        TimeZone, Field(description="The time zone of opening hours, such as Europe/London")
    ] = "UTC"
    stipend_mina: Annotated[
        Mina, Field(description="The allowance that /stipend pays; 0 for none")
    ] = Decimal(0)
    stipend_hours: Annotated[
        Hours, Field(ge=1, le=24 * 366, description="Time between stipends")
    ] = 24
    currency: Annotated[CurrencyName, Field(description="The name of the money: one of it")] = (
        Currency.singular
    )
    currency_plural: Annotated[
        CurrencyName, Field(description="The name of the money: several, if that differs")
    ] = Currency.plural

    @property
    def money(self) -> Currency:
        return Currency(self.currency, self.currency_plural)

    def of(self, game: str) -> Any:
        return self.games[list(BUILT_IN).index(game)]

    def value(self, name: str) -> object:
        game, _, key = name.rpartition(".")
        return getattr(self.of(game) if game else self, key)

    def changed(self, values: Mapping[str, object]) -> "HouseRules":
        """These rules with some settings replaced, each one checked on its own."""
        sections: dict[str, dict[str, Any]] = {section: {} for section in ("", *BUILT_IN)}
        for name, value in values.items():
            checked = setting_named(name).read(name, value)
            section, _, key = name.rpartition(".")
            sections[section][key] = checked
        if (singular := sections[""].get("currency", self.currency)) != self.currency:
            sections[""].setdefault("currency_plural", singular)  # the old one was another word's
        games = tuple(replace(self.of(game), **sections[game]) for game in BUILT_IN)
        return replace(self, games=games, **sections[""])

    def with_stored(self, values: Mapping[str, object]) -> "HouseRules":
        """Like `changed`, but skip any setting that this version cannot use."""
        rules = self
        for name, value in sorted(values.items()):  # `currency` before its plural
            try:
                rules = rules.changed({name: value})
            except Refusal:
                log.warning("Ignoring the stored setting %s = %s", name, value)
        return rules

    def check(self) -> None:
        """Refuse settings that contradict each other."""
        for game in BUILT_IN:
            self.of(game).check(game)


@lru_cache(maxsize=1024)
def with_overrides(rules: HouseRules, stored: str) -> HouseRules:
    """These rules as a server or a tavern has changed them. `stored` is JSON."""
    return rules.with_stored(json.loads(stored))


def is_for_taverns(name: str) -> bool:
    """Whether a tavern can have its own: stakes, payouts, clocks and pace."""
    return name.endswith(("_stake", ".payout", "_seconds", "pace"))


def rule_settings() -> dict[str, Setting]:
    return dict(settings_of(HouseRules)) | {
        f"{name}.{key}": setting
        for name, game in BUILT_IN.items()
        for key, setting in settings_of(game.rules_type).items()
    }


def setting_named(name: str) -> Setting:
    known = rule_settings()
    if name not in known:
        raise unknown_setting(name, known, Fact("see_gm_rules"))
    return known[name]
