"""Configs and dealer's lines, byte for byte as hosts saved them for a release."""

import re
import shutil
import tomllib
from decimal import Decimal

import pytest

from bot.config import load_config
from tests.released.replay import RELEASE_1, RELEASE_2, RELEASE_3, mentions
from tests.support.tavern import open_tavern

CONFIGS = RELEASE_1 / "configs"
# Each key, with its value in the example and in the files that change everything.
SETTINGS = {
    "token": ("", "not-a-real-token"),
    "database": ("alehouse.db", "Thráin/tavern.db"),
    "backup_folder": ("backups", "old copies"),
    "backups_kept": (7, 30),
    "health_file": ("alehouse.health", "tavern.health"),
    "members_intent": (False, True),
    "dealer_lines": ("", "lines.toml"),
}
RULES = {
    "starting_mina": (100, Decimal("1250.5")),
    "turn_seconds": (300, 86400),
    "lobby_seconds": (900, 600),
    "dealer_pace_seconds": (2, 0),
    "tables_only": (False, True),
    "stipend_mina": (0, Decimal("2.5")),
    "stipend_hours": (24, 168),
    "craps.min_stake": (5, 2),
    "craps.max_stake": (10, 40),
    "craps.high_min_stake": (10, 50),
    "craps.high_max_stake": (20, 1000),
    "craps.payout": (Decimal("1.5"), Decimal("2.5")),
    "craps.point_rolls": (3, 6),
    "blackjack.min_stake": (5, 3),
    "blackjack.max_stake": (10, 30),
    "blackjack.high_min_stake": (10, 60),
    "blackjack.high_max_stake": (20, 900),
    "blackjack.payout": (Decimal("1.5"), Decimal("1.75")),
    "blackjack.ties": ("push", "dealer"),
    "blackjack.dealer_shows": ("both", "one"),
    "splendarr.black_stones": ("boulders", "caves"),
    "splendarr.stop_when_decided": (False, True),
}
EXAMPLE = {name: values[0] for name, values in (SETTINGS | RULES).items()}
CHANGED = {name: values[1] for name, values in (SETTINGS | RULES).items()}


def values_in(name):
    config = load_config(CONFIGS / name)
    settings = {key: getattr(config, key) for key in SETTINGS}
    return settings | {key: config.rules.value(key) for key in RULES}


def test_the_example_means_what_it_did():
    assert values_in("example.toml") == EXAMPLE


@pytest.mark.parametrize("release", [RELEASE_2, RELEASE_3], ids=lambda path: path.name)
def test_a_later_example_means_what_it_says(release):
    """It has every key of its release."""
    path = release / "configs" / "example.toml"
    config, written = load_config(path), tomllib.loads(path.read_text("utf-8"))
    rules = written.pop("rules")
    for game in [name for name, value in rules.items() if isinstance(value, dict)]:
        rules |= {f"{game}.{key}": value for key, value in rules.pop(game).items()}
    assert {key: getattr(config, key) for key in written} == written
    assert {key: config.rules.value(key) for key in rules} == rules


def test_the_keys_that_later_releases_added_can_be_changed(tmp_path):
    rules = {
        "pace": "posts",
        "post_turn_seconds": 7200,
        "betting_seconds": 45,
        "wager_seconds": 3600,
        "currency": "crown",
        "currency_plural": "crowns",
        "time_zone": "Europe/London",
    }
    path = tmp_path / "config.toml"
    path.write_text("\n".join(f"rules.{key} = {value!r}" for key, value in rules.items()))
    assert {key: load_config(path).rules.value(key) for key in rules} == rules


@pytest.mark.parametrize(
    "name",
    [
        "every-key.toml",
        "utf-8-mark-crlf.toml",
        "utf-16-mark.toml",
        "windows-1252.toml",
        "numbers-as-strings.toml",
        "numbers-with-units.toml",
        "dotted-keys.toml",
        "flags-as-words.toml",
    ],
)
def test_every_key_is_read_however_the_file_was_saved(name):
    assert values_in(name) == CHANGED


def test_words_turn_flags_off():
    values = values_in("flags-off.toml")
    flags = ("members_intent", "tables_only", "splendarr.stop_when_decided")
    assert [values[name] for name in flags] == [False] * 3


def test_a_proxy_is_read():
    config = load_config(CONFIGS / "every-key.toml")
    assert config.api_url == "http://proxy.invalid/api/v10"
    assert config.gateway_url == "ws://proxy.invalid"


async def test_a_config_reaches_the_tavern(tmp_path):
    shutil.copy(CONFIGS / "lines.toml", tmp_path)
    config = load_config(shutil.copy(CONFIGS / "windows-1252.toml", tmp_path))
    async with open_tavern(tmp_path, config) as tavern:
        assert (tmp_path / "Thráin" / "tavern.db").is_file()
        listed = (await tavern.gm.slash("gm rules")).text.lower().replace(",", "")
        clocks = {"turn_seconds": "1 day", "lobby_seconds": "10 minutes", "stipend_hours": "7 days"}
        for name in RULES:
            value = clocks.get(name, str(CHANGED[name]).lower())
            assert re.search(rf"{re.escape(name)}\W+{re.escape(value)}\b", listed), name
        assert (await tavern.tom.slash("craps", stake=40)).is_private  # there is no table yet
        await tavern.gm.slash("gm table open", game="craps", stakes="standard")
        tavern.dice.load(3, 4)
        assert mentions(await tavern.tom.slash("craps", stake=40), "Skål, Tom: craps natural")
        assert mentions(await tavern.tom.slash("balance"), "1,310.5")


@pytest.mark.parametrize("name", ["lines.toml", "lines-windows-1252.toml"])
async def test_the_dealer_says_a_hosts_lines_from_every_section(tmp_path, name):
    """The files have every event, and the bot would not start with one that it did not know."""
    shutil.copy(CONFIGS / name, tmp_path)
    path = tmp_path / "config.toml"
    path.write_text(f'dealer_lines = "{name}"\n[rules]\ndealer_pace_seconds = 0\n')
    async with open_tavern(tmp_path, load_config(path)) as tavern:
        for game, options, dice, line in [
            ("craps", {"seats": 2}, [], "table lobby"),
            ("craps", {}, [1, 1], "craps craps"),
            ("blackjack", {}, [2, 3, 4, 5], "blackjack dealt"),
        ]:
            tavern.dice.load(*dice)
            board = await tavern.tom.slash(game, stake=5, **options)
            assert mentions(board, f"Skål, Tom: {line}")
        for game, house, dice, line in [
            ("darts", "ale:house:4", [20, 1], "darts order"),
            ("splendarr", "ale:house:5", [], "splendarr lay"),
        ]:
            board = await tavern.tom.slash(game, stake=5)
            tavern.dice.load(*dice)
            await tavern.tom.press_stale(board, house)
            assert mentions(board, f"Skål, Tom: {line}")
