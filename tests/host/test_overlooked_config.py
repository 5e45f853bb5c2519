from pathlib import Path

import pytest

from bot.cli import main

EXAMPLE = (Path(__file__).parents[2] / "config.example.toml").read_text("utf-8")
EDITED = EXAMPLE.replace('token = ""', 'token = "my.secret"')


@pytest.fixture(autouse=True)
def started(tmp_path, monkeypatch):
    """The tokens with which the bot would have logged in."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("DISCORD_TOKEN_FILE", raising=False)
    Path("config.example.toml").write_text(EXAMPLE, "utf-8")
    tokens = []
    monkeypatch.setattr("bot.host.run.run", lambda config, token, *shards: tokens.append(token))
    return tokens


@pytest.mark.parametrize(
    "name",
    [
        *("config.toml.txt", "config.toml.toml", "Config.TOML", "config.txt", "config"),
        *("config.example - Copy.toml", "config.example.toml"),
    ],
)
def test_a_misnamed_config_is_the_cause_and_renaming_it_the_fix(name, started, capsys):
    Path(name).write_text(EDITED, "utf-8")
    if Path("config.toml").exists():
        pytest.skip("this disk ignores case")
    assert main(["run"]) == 1
    said = capsys.readouterr().err
    assert name in said and "Rename it to config.toml" in said and "my.secret" not in said
    Path(name).rename("config.toml")
    assert (main(["run"]), started) == (0, ["my.secret"])


def test_a_named_config_can_be_misnamed_too(capsys):
    Path("inn.toml.txt").write_text(EDITED, "utf-8")
    assert main(["--config", "inn.toml", "run"]) == 1
    assert "Rename it to inn.toml" in capsys.readouterr().err


def test_a_token_put_in_the_example_after_it_was_copied(capsys):
    Path("config.toml").write_text(EXAMPLE, "utf-8")
    Path("config.example.toml").write_text(EDITED, "utf-8")
    assert main(["run"]) == 1
    assert "Move the token to config.toml" in capsys.readouterr().err


def test_the_untouched_example_and_a_backup_are_not_blamed(capsys):
    Path("config.toml.bak").write_text(EDITED, "utf-8")
    assert main(["run"]) == 1
    assert "There is no bot token" in capsys.readouterr().err


def test_with_a_token_from_elsewhere_it_is_a_warning(started, monkeypatch, caplog):
    monkeypatch.setenv("DISCORD_TOKEN", "other.secret")
    Path("config.toml.txt").write_text(EDITED, "utf-8")
    assert (main(["run"]), started) == (0, ["other.secret"])
    assert "config.toml.txt" in caplog.text
