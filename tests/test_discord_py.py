"""What `discord_internals` uses of discord.py, which does not promise to keep it."""

import inspect
import tomllib
from pathlib import Path

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent


def test_the_bounds_allow_no_release_after_the_one_that_is_tested():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (ours,) = [
        each for each in map(Requirement, project["dependencies"]) if each.name == "discord.py"
    ]
    major, minor, micro = discord.version_info[:3]
    assert discord.__version__ in ours.specifier
    assert not list(ours.specifier.filter([f"{major}.{minor}.{micro + 1}", f"{major}.{minor + 1}"]))


@pytest.mark.parametrize(
    ("owner", "name"),
    [(discord.Member, "_roles"), (Route, "BASE"), (DiscordWebSocket, "DEFAULT_GATEWAY")],
)
def test_an_attribute_is_still_there(owner, name):
    """Setting one that has gone would raise nothing, and do nothing."""
    assert hasattr(owner, name)


def test_the_http_client_still_has_a_connector_to_replace():
    assert "connector" in vars(discord.Client(intents=discord.Intents.none()).http)


@pytest.mark.parametrize(
    ("method", "parameters"),
    [
        ("get_bot_gateway", []),
        ("get_global_commands", ["application_id"]),
        ("bulk_upsert_global_commands", ["application_id", "payload"]),
    ],
)
def test_a_request_is_still_made_in_the_same_way(method, parameters):
    assert [*inspect.signature(getattr(HTTPClient, method)).parameters] == ["self", *parameters]
