"""The stand-in itself, held to what Discord documents. A kinder one would hide faults."""

import asyncio
import time

import aiohttp
import pytest
from discord import Permissions

from tests.support.inn import BRYNJA, CHANNEL, SERVER
from tests.support.wire import APPLICATION, TOKEN, StandIn, until
from tests.support.wire.world import age_of

MESSAGES = f"/channels/{CHANNEL}/messages"
OTHER_SERVER = SERVER + 1


@pytest.fixture
async def discord():
    """Its windows never close, so that no test depends on the machine's speed."""
    async with StandIn(latency=False) as stand_in:
        limits = stand_in.limits
        for limit in (limits.overall, limits.channel, limits.token, limits.old_edits):
            limit.seconds = 600
        yield stand_in


@pytest.fixture
async def session():
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:
        yield session


@pytest.fixture
def call(discord, session):
    async def call(method, path, body=None, **more):
        async with session.request(method, discord.api_url + path, json=body, **more) as response:
            response.data = await response.json() if response.status != 204 else {}
        is_refused = response.status >= 400
        response.outcome = (response.status, response.data.get("code")) if is_refused else "ok"
        return response

    return call


@pytest.fixture
def listen(discord, session):
    async def listen():
        """Log in. Gives a way to read the events of one name."""
        socket = await session.ws_connect(discord.gateway_url)
        await socket.send_json({"op": 2, "d": {"intents": 1, "shard": [0, 1]}})
        await until(lambda: discord.sessions)
        events = discord.sessions[0].events
        return lambda name: [each["d"] for each in events if each["t"] == name]

    return listen


def callback(interaction):
    return f"/interactions/{interaction.id}/{interaction.id}/callback"


def webhook(interaction):
    return f"/webhooks/{APPLICATION}/{interaction.id}"


async def answered(discord, call, **options):
    interaction = await discord.command(BRYNJA, "balance", **options)
    assert (await call("POST", callback(interaction), {"type": 4, "data": {}})).outcome == "ok"
    return interaction


async def test_a_request_takes_time_each_way(discord, call):
    discord.has_latency, began = True, time.monotonic()
    await call("GET", "/users/@me")
    assert began + 0.07 < discord.requests[0].at < time.monotonic() - 0.07


async def test_a_channel_takes_five_requests_and_says_when_it_will_take_more(discord, call):
    responses = [await call("POST", MESSAGES, {}) for _ in range(6)]
    assert [each.headers["X-RateLimit-Remaining"] for each in responses] == list("432100")
    assert [each.status for each in responses] == [200] * 5 + [429] and len(discord.messages) == 5
    headers, body = responses[-1].headers, responses[-1].data
    assert (headers["X-RateLimit-Limit"], headers["X-RateLimit-Scope"]) == ("5", "user")
    assert body["global"] is False and 0 < body["retry_after"] <= int(headers["Retry-After"])
    assert float(headers["X-RateLimit-Reset"]) > time.time() and headers["X-RateLimit-Bucket"]
    assert (await call("POST", f"/channels/{discord.add_channel()}/messages", {})).outcome == "ok"


async def test_waiting_as_told_is_enough(discord, call):
    discord.limits.channel.requests, discord.limits.channel.seconds = 1, 0.2
    response = await call("POST", MESSAGES, {})
    await asyncio.sleep(float(response.headers["X-RateLimit-Reset-After"]))
    assert (await call("POST", MESSAGES, {})).outcome == "ok"


async def test_the_global_limit_spares_interactions_and_each_token_has_its_own(discord, call):
    responses = [await call("GET", "/users/@me") for _ in range(51)]
    assert [each.status for each in responses] == [200] * 50 + [429]
    assert responses[-1].data["global"] and responses[-1].headers["X-RateLimit-Global"] == "true"
    for _ in range(2):
        path = webhook(await answered(discord, call))
        assert [(await call("POST", path, {})).status for _ in range(6)] == [200] * 5 + [429]
    discord.limits.are_on = False
    assert (await call("GET", "/users/@me")).outcome == "ok"


async def test_an_interaction_is_answered_once_and_its_token_dies(discord, call):
    interaction = await answered(discord, call)
    original = f"{webhook(interaction)}/messages/@original"
    assert (await call("POST", callback(interaction), {"type": 5})).outcome == (400, 40060)
    assert (await call("PATCH", original, {"content": "Edited"})).outcome == "ok"
    discord.token_seconds = 0
    assert (await call("PATCH", original, {"content": "Late"})).outcome == (401, 50027)
    assert discord.text(interaction.answer_id) == "Edited"


async def test_a_replayed_interaction_shows_its_age_and_cannot_be_answered(discord, call):
    interaction = await discord.command(BRYNJA, "balance", age=3600)
    assert 3600 <= age_of(interaction.id) < 3700
    assert (await call("POST", callback(interaction), {"type": 5})).outcome == (404, 10062)
    assert (await call("POST", webhook(interaction), {})).outcome == (404, 10015)


async def test_tokens_work_where_the_bot_cannot_see(discord, call, listen):
    thread, hidden = discord.add_private_thread(), discord.add_channel(hidden=True)
    events = await listen()
    for place in (thread, hidden, discord.main_channel(OTHER_SERVER)):
        interaction = await answered(discord, call, where=place)
        assert (await call("POST", webhook(interaction), {})).data["channel_id"] == str(place)
        assert (await call("POST", f"/channels/{place}/messages", {})).outcome == (403, 50001)
    told = [Permissions(int(each["app_permissions"])) for each in events("INTERACTION_CREATE")]
    assert [each.view_channel for each in told] == [True, False, False]
    assert events("GUILD_CREATE")[0]["threads"] == []
    await discord.mention_bot(thread)
    assert (await call("POST", f"/channels/{thread}/messages", {})).outcome == "ok"
    assert events("THREAD_CREATE")[0]["id"] == str(thread)


async def test_a_server_with_no_bot_user_is_known_only_by_its_interactions(discord, listen):
    events, discord.roles[BRYNJA.id] = await listen(), [77]
    await discord.command(BRYNJA, "balance", OTHER_SERVER)
    (interaction,) = events("INTERACTION_CREATE")
    assert (interaction["guild_id"], interaction["member"]["roles"]) == (str(OTHER_SERVER), ["77"])
    assert [each["id"] for each in events("READY")[0]["guilds"]] == [str(SERVER)]
    await discord.add_bot(OTHER_SERVER)
    assert [int(each["id"]) for each in events("GUILD_CREATE")] == [SERVER, OTHER_SERVER]


async def test_old_messages_take_few_edits(discord, call):
    old, new = discord.create({}, age=3601), discord.create({})
    outcomes = [
        (await call("PATCH", f"{MESSAGES}/{each}", {})).outcome for each in [old] * 4 + [new]
    ]
    assert outcomes == ["ok", "ok", "ok", (429, 30046), "ok"]


async def test_a_nonce_posts_once_and_a_private_message_is_not_in_the_channel(discord, call):
    for _ in range(2):
        await call("POST", MESSAGES, {"nonce": "7", "enforce_nonce": True})
    assert len(discord.messages) == 1
    private = discord.create({"flags": 64})
    assert (await call("DELETE", f"{MESSAGES}/{private}")).outcome == (404, 10008)


async def test_an_edit_with_a_file_can_be_refused(discord, call):
    discord.refuses_edits_with_files, path = True, f"{MESSAGES}/{discord.create({})}"
    form = aiohttp.FormData({"payload_json": "{}"})
    form.add_field("files[0]", b"picture", filename="board.png")
    assert (await call("PATCH", path, data=form)).outcome == (400, 50035)
    assert (await call("PATCH", path, {})).outcome == "ok"


async def test_an_endpoint_url_takes_interactions_from_the_gateway(discord, call, listen):
    events = await listen()
    discord.application["interactions_endpoint_url"] = "https://example.invalid"
    await discord.command(BRYNJA, "balance")
    assert not events("INTERACTION_CREATE")
    for path in ("/applications/@me", "/oauth2/applications/@me"):
        assert (await call("GET", path)).data["interactions_endpoint_url"]


async def test_a_bulk_sync_must_keep_the_entry_point(discord, call):
    discord.enable_activity()
    path, craps = f"/applications/{APPLICATION}/commands", {"name": "craps", "type": 1}
    assert (await call("PUT", path, [craps])).outcome == (400, 50240)
    assert (await call("PUT", path, [craps, *(await call("GET", path)).data])).outcome == "ok"
