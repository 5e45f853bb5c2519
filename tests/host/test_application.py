"""What `alehouse run` makes of the application's settings, and of a wrong clock."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.config import load_config
from bot.errors import SetupError
from bot.host import application, health, run
from tests.support.databases import needs_sqlite
from tests.support.inn import BRYNJA
from tests.support.wire import TOKEN, refusal, synced, until

pytestmark = pytest.mark.slow

ENDPOINT = "https://example.invalid/secret"


def warnings(bot):
    return [line for line in bot.log().splitlines() if "WARNING" in line or "ERROR" in line]


async def plays(discord):
    command = await discord.command(BRYNJA, "darts", stake=10)
    return await until(lambda: "Darts #" in discord.text(command.answer_id))


async def test_an_endpoint_url_stops_the_start(host, discord):
    discord.application["interactions_endpoint_url"] = ENDPOINT
    status, output = await host.finish("run")
    assert status == 1 and "Interactions Endpoint URL" in output and "Clear it" in output
    assert "Ready" not in output and ENDPOINT not in output and discord.sessions == []


async def test_an_endpoint_url_set_later_fails_health_until_cleared(host, discord, monkeypatch):
    monkeypatch.setattr(Route, "BASE", discord.api_url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", None)
    monkeypatch.setattr(application, "WATCH_SECONDS", 0.1)
    monkeypatch.setattr(health, "REPORT_SECONDS", 0.1)
    config = load_config(host.folder / "config.toml")

    def verdict():
        try:
            health.check(config)
        except SetupError as error:
            return str(error)
        return "Healthy"

    serving = asyncio.create_task(run._serve(config, TOKEN, None, None))
    try:
        await until(lambda: verdict() == "Healthy")
        discord.faults["/applications/@me"] = [refusal(403, 0, "A bad moment")]
        discord.application["interactions_endpoint_url"] = ENDPOINT
        await until(lambda: "Interactions Endpoint URL" in verdict())
        discord.application["interactions_endpoint_url"] = None
        await until(lambda: verdict() == "Healthy")
    finally:
        serving.cancel()
        await asyncio.wait([serving])


async def test_commands_sync_once_beside_an_entry_point(host, discord):
    discord.enable_activity()
    for _ in range(2):
        async with host.running() as bot:
            await synced(bot)
            assert await plays(discord) and warnings(bot) == []
    assert {"launch", "craps"} < {each["name"] for each in discord.commands}
    assert len(discord.sent("PUT", "/commands")) == 1


@needs_sqlite
async def test_a_refused_sync_stops_the_start_only_with_no_commands_to_go_on_with(host, discord):
    def refuse_the_next_sync():
        discord._replace_commands = lambda _: refusal(400, 50035, "Invalid Form Body")

    refuse_the_next_sync()
    status, output = await host.finish("run")
    assert status == 1 and "refused the bot's commands (code 50035): Invalid Form" in output
    assert "network" not in output and "Traceback" not in output
    del discord._replace_commands
    async with host.running() as bot:
        await synced(bot)
        refuse_the_next_sync()
    with closing(sqlite3.connect(host.folder / "alehouse.db")) as database, database:
        database.execute("UPDATE memos SET value = 'an older release' WHERE name = 'commands'")
    async with host.running() as bot:
        await synced(bot)
        (warning,) = warnings(bot)
        assert await plays(discord) and "play goes on with the old ones" in warning


async def test_play_does_not_wait_for_the_commands_to_sync(host, discord):
    discord.faults["/commands"] = [refusal(502, 0, "A bad moment")] * 3  # 9 s of retries
    async with host.running():
        assert await plays(discord) and not discord.sent("PUT", "/commands")


def installing(scopes, permissions):
    given = {"scopes": ["applications.commands", *scopes], "permissions": str(permissions)}
    return {"integration_types_config": {"0": {"oauth2_install_params": given}}}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (installing([], 0), "leaves out the `bot` scope, View Channel"),
        (installing(["bot"], 3072), "leaves out Send Messages in Threads and Attach Files,"),
        (installing(["bot"], 8), None),
        (installing([], 0) | {"custom_install_url": "https://example.invalid"}, None),
        ({"integration_types_config": {"0": {}}, "install_params": None}, None),
        ({"integration_types_config": {"1": {}}}, "tick Guild Install"),
        ({"bot_require_code_grant": True}, "turn off Requires OAuth2 Code Grant"),
    ],
)
async def test_trouble_with_installing_is_one_warning(host, discord, settings, words):
    discord.application |= settings
    async with host.running() as bot:
        assert await plays(discord)
    assert [words in line for line in warnings(bot)] == ([True] if words else [])


async def test_the_members_intent_is_checked_before_a_login_is_spent(host, discord):
    file = host.folder / "config.toml"
    file.write_text("members_intent = true\n" + file.read_text())
    status, output = await host.finish("run")
    assert status == 1 and "Server Members intent" in output and discord.sessions == []
    discord.application["flags"] |= 1 << 15
    async with host.running():
        assert discord.intents == 515


@pytest.mark.parametrize(("lead", "words"), [(-3600, "ahead of"), (3600, "behind")])
async def test_a_wrong_clock_is_named_and_only_replays_are_ignored(host, discord, lead, words):
    discord.clock_lead = lead
    async with host.running() as bot:
        (warning,) = warnings(bot)
        assert f"{words} Discord's" in warning
        await discord.command(BRYNJA, "darts", stake=10, age=20)
        await until(lambda: "Ignored an interaction" in bot.log())
        assert await plays(discord)
    assert [discord.text(each).count("Darts #1") for each in discord.messages] == [1]
