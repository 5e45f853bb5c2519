import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

from bot.config import Config, load_config
from bot.errors import SetupError
from bot.settings.field_types import settings_of
from bot.settings.house_rules import rule_settings

EXAMPLE = Path(__file__).parent.parent / "config.example.toml"
SAMPLE = 'database = "Thráin.db"\n[rules]\nturn_seconds = 60\n[rules.craps]\npayout = 2.5\n'


def loaded(tmp_path, data):
    path = tmp_path / "config.toml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return load_config(path)


def test_the_example_has_every_key_and_loads_to_the_defaults():
    assert load_config(EXAMPLE) == Config()
    example = tomllib.loads(EXAMPLE.read_text())
    assert example.keys() == settings_of(Config).keys() | {"rules"}
    for name in rule_settings():
        section, _, key = name.rpartition(".")
        assert key in (example["rules"][section] if section else example["rules"])


def test_with_no_path_it_reads_config_toml_if_there_is_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_config(None) == Config()
    (tmp_path / "config.toml").write_text("[rules]\nstarting_mina = 7")
    assert load_config(None).rules.starting_mina == 7


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE,
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("cp1252"),
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace('"Thráin.db"', "“Thráin.db”"),
        SAMPLE.replace(" = ", "\u00a0=\u00a0"),
        SAMPLE.replace("2.5", '"2,5"').replace("60", '"60"'),
    ],
)
def test_it_reads_the_same_however_it_was_saved(tmp_path, data):
    config = loaded(tmp_path, data)
    assert config.database_address == str(tmp_path / "Thráin.db")
    assert (config.rules.turn_seconds, config.rules.of("craps").payout) == (60, Decimal("2.5"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[rules]\nturn_secs = 5", "Did you mean `rules.turn_seconds`"),
        ("turn_seconds = 5", "Did you mean `rules.turn_seconds`"),
        ("[rules]\ntoken = 'x'", "Did you mean `token`"),
        (
            "[rules]\nturn_seconds = 604801",
            "`rules.turn_seconds` must be a time from 1 second to 7 days",
        ),
        ("[rules]\nturn_seconds = true", "must be a time"),
        ("[rules.craps]\npayout = 1.555", "two decimals at most"),
        ("[rules.craps]\npayout = nan", "must be a number"),
        ("[rules.craps]\nmin_stake = 11", "cannot be above `craps.max_stake`"),
        ("[rules.blackjack]\nties = 'house'", 'must be "push" or "dealer"'),
        ("[rules]\nstarting_mina = 1.250\nlobby_seconds = [1]", "`rules.lobby_seconds` must be"),
        ('database = "C:\\new\\tavern.db"', "with / between folders"),
        ('database = "C:\\Users\\tavern.db"', "line 1"),
        ("token = abc", "straight quotes"),
        (SAMPLE.encode("utf-16-le"), "Save it again as UTF-8"),
        (SAMPLE.encode("utf-16")[:-1], "Save it again as UTF-8"),
        ("#" * 2_000_000, "is over 1,024 KiB"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_config_names_the_cause_and_the_fix(tmp_path, text, message):
    with pytest.raises(SetupError) as error:
        loaded(tmp_path, text)
    assert message in str(error.value)


def test_a_toml_number_is_never_read_as_thousands(tmp_path):
    config = loaded(tmp_path, "[rules]\nstarting_mina = 1.250\ncraps.payout = 2.500")
    assert (config.rules.starting_mina, config.rules.of("craps").payout) == (1.25, 2.5)


def test_secrets_are_never_repeated(tmp_path):
    with pytest.raises(SetupError) as error:
        loaded(tmp_path, 'database = "mysql://me:hunter2@host/db"\ntoken = ["hunter2"]')
    assert "`database` must be" in str(error.value) and "`token` must be" in str(error.value)
    config = loaded(tmp_path, 'token = "hunter2"\ndatabase = "postgresql://me:hunter2@host/db"')
    assert "hunter2" not in str(error.value) + repr(config)


def test_a_file_that_is_not_unicode_is_warned_of(tmp_path, caplog):
    loaded(tmp_path, SAMPLE)
    assert caplog.text == ""
    loaded(tmp_path, SAMPLE.encode("cp1252"))
    assert "read as windows-1252. Save it as UTF-8" in caplog.text


def test_a_host_who_renames_the_money_in_the_example_need_not_touch_its_plural(tmp_path):
    path = tmp_path / "config.toml"
    edited = EXAMPLE.read_text("utf-8").replace('currency = "mina"', 'currency = "gold"')
    for plural, expected in (("mina", "5 gold"), ("golds", "5 golds")):
        path.write_text(edited.replace('plural = "mina"', f'plural = "{plural}"'), "utf-8")
        assert load_config(path).rules.money.stake(5) == expected
