"""House rules: the tavern's own and each game's, under the names that hosts and GMs use."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from bot.games import GAMES
from bot.games.game import Rules
from bot.money import MOST_MINA
from bot.settings import (
    IN_HOURS,
    IN_MINA,
    IN_SECONDS,
    Setting,
    decimal,
    flag,
    settings_of,
    unknown_setting,
    whole,
)

WEEK_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class HouseRules:
    games: tuple[Rules, ...] = tuple(game.rules_type() for game in GAMES.values())
    starting_mina: Decimal = decimal("100", 0, MOST_MINA, "A new member's purse", IN_MINA)
    turn_seconds: int = whole(300, 1, WEEK_SECONDS, "Time for a move", IN_SECONDS)
    lobby_seconds: int = whole(900, 1, WEEK_SECONDS, "Time for a lobby to start", IN_SECONDS)
    dealer_pace_seconds: Decimal = decimal(
        "2", 0, 60, "Pause between the dealer's rolls", IN_SECONDS
    )
    tables_only: bool = flag(False, "Play only where a GM has opened a table")
    stipend_mina: Decimal = decimal("0", 0, MOST_MINA, "What /stipend pays; 0 for none", IN_MINA)
    stipend_hours: int = whole(24, 1, 24 * 366, "Time between stipends", IN_HOURS)

    def of(self, game: str) -> Any:
        return self.games[list(GAMES).index(game)]

    def value(self, name: str) -> object:
        game, _, key = name.rpartition(".")
        return getattr(self.of(game) if game else self, key)

    def changed(self, values: Mapping[str, object]) -> "HouseRules":
        """These rules with some settings replaced, each one checked on its own."""
        sections: dict[str, dict[str, Any]] = {section: {} for section in ("", *GAMES)}
        for name, value in values.items():
            section, _, key = name.rpartition(".")
            sections[section][key] = setting_named(name).read(name, value)
        games = tuple(replace(self.of(game), **sections[game]) for game in GAMES)
        return replace(self, games=games, **sections[""])

    def check(self) -> None:
        """Refuse settings that contradict each other."""
        for game in GAMES:
            self.of(game).check(game)


SETTINGS = settings_of(HouseRules) | {
    f"{game.name}.{key}": setting
    for game in GAMES.values()
    for key, setting in settings_of(game.rules_type).items()
}


def setting_named(name: str) -> Setting:
    if name not in SETTINGS:
        raise unknown_setting(name, SETTINGS, "`/gm rules` lists them all.")
    return SETTINGS[name]
