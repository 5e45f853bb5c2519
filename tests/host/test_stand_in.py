"""The stand-in itself, held to what Discord documents. A kinder one would hide faults."""

import asyncio
import io
import json
import time

import aiohttp
import pytest
from discord import Permissions

from tests.support.inn import BRYNJA, CHANNEL, SERVER
from tests.support.wire import APPLICATION, TOKEN, StandIn, until
from tests.support.wire.bodies import COMPONENTS_V2, LARGEST_FILE
from tests.support.wire.world import PRIVATE, age_of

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


def upload(body=None, size=1, count=1):
    form = aiohttp.FormData({"payload_json": json.dumps(body or {})})
    for number in range(count):
        form.add_field(f"files[{number}]", io.BytesIO(b"x" * size), filename="board.png")
    return form


def card(*components):
    return {"flags": COMPONENTS_V2, "components": components}


def text(length=1):
    return {"type": 10, "content": "x" * length}


def row(*custom_ids, label="Hit"):
    buttons = [{"type": 2, "custom_id": each, "label": label} for each in custom_ids]
    return {"type": 1, "components": buttons}


def command(**more):
    return {"name": "craps", "description": "Play", "type": 1} | more


def options(count, **more):
    return [command(name=f"o{number}", type=3, **more) for number in range(count)]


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
    assert (await call("PATCH", path, data=upload())).outcome == (400, 50035)
    assert (await call("PATCH", path, {})).outcome == "ok"


async def test_a_nonce_whose_message_was_deleted_is_refused(discord, call):
    body = {"nonce": "7", "enforce_nonce": True}
    await call("DELETE", f"{MESSAGES}/{(await call('POST', MESSAGES, body)).data['id']}")
    assert (await call("POST", MESSAGES, body)).outcome == (404, 10008)


async def test_permissions_bind_a_channels_requests_and_not_a_tokens(discord, call):
    silent, bare = (
        discord.add_channel(denied=[each]) for each in ("send_messages", "attach_files")
    )
    assert (await call("POST", f"/channels/{silent}/messages", {})).outcome == (403, 50013)
    assert (await call("POST", f"/channels/{bare}/messages", {})).outcome == "ok"
    assert (await call("POST", f"/channels/{bare}/messages", data=upload())).outcome == (403, 50013)
    for place in (silent, bare):
        path = webhook(await answered(discord, call, where=place))
        assert (await call("POST", path, data=upload())).outcome == "ok"
    thread = discord.add_private_thread(with_bot=True)
    discord.channels[CHANNEL].denied = ["send_messages_in_threads"]
    assert (await call("POST", f"/channels/{thread}/messages", {})).outcome == (403, 50013)


async def test_automod_and_a_limit_on_uploads_bind_every_route(discord, call):
    discord.blocked_words, discord.limited = ["Rude"], {SERVER}
    token, edit = webhook(await answered(discord, call)), f"{MESSAGES}/{discord.create({})}"
    for route in (("POST", MESSAGES), ("POST", token), ("PATCH", edit)):
        assert (await call(*route, {"content": "a rude word"})).outcome == (400, 200000)
        assert (await call(*route, data=upload())).outcome == (403, 400001)


async def test_a_post_reopens_an_archived_thread_unless_it_is_locked(discord, call, listen):
    discord.limits.are_on, thread = False, discord.add_private_thread(with_bot=True)
    posts, events = f"/channels/{thread}/messages", await listen()
    old = f"{posts}/{discord.create({}, thread)}"

    async def outcomes(**state):
        await discord.change_thread(thread, **state)
        return [(await call(*each, {})).outcome for each in (("PATCH", old), ("POST", posts))]

    assert await outcomes(is_archived=True) == [(400, 50083), "ok"]
    assert await outcomes(is_locked=True) == [(403, 160005)] * 2
    assert await outcomes(is_archived=True) == [(400, 50083), (403, 160005)]
    told = [each["thread_metadata"]["archived"] for each in events("THREAD_UPDATE")]
    assert told == [True, False, False, True]
    await discord.command(BRYNJA, "balance", where=thread)
    assert not events("INTERACTION_CREATE")


async def test_the_first_follow_up_takes_the_place_of_thinking_and_its_privacy(discord, call):
    for first, then in ((PRIVATE, 0), (0, PRIVATE)):
        interaction = await discord.command(BRYNJA, "balance")
        await call("POST", callback(interaction), {"type": 5, "data": {"flags": first}})
        one, two = [(await call("POST", webhook(interaction), {"flags": then})).data for _ in "12"]
        assert (one["id"], one["flags"], two["flags"]) == (interaction.message_id, first, then)


@pytest.mark.parametrize(
    ("most", "too_much"),
    [
        (card(*[text()] * 40), card(*[text()] * 39, row("a"))),
        (card(text(2000), text(2000)), card(text(2000), text(2001))),
        (card(row(*"abcde")), card(row(*"abcdef"))),
        (card(row("a"), row("b")), card(row("a"), row("a"))),
        (card(row("a" * 100)), card(row("a" * 101))),
        (card(row("a", label="x" * 80)), card(row("a", label="x" * 81))),
        (card(text()), card(text()) | {"content": "x"}),
        ({"content": "x" * 2000}, {"content": "x" * 2001}),
    ],
)
async def test_a_message_has_limits(call, most, too_much):
    assert (await call("POST", MESSAGES, most)).outcome == "ok"
    assert (await call("POST", MESSAGES, too_much)).outcome == (400, 50035)


async def test_files_have_limits_and_an_edit_lists_those_that_stay(discord, call):
    discord.limits.are_on = False
    assert (await call("POST", MESSAGES, data=upload(size=LARGEST_FILE + 1))).outcome[1] == 40005
    assert (await call("POST", MESSAGES, data=upload(count=11))).outcome == (400, 50035)
    shown = card({"type": 13, "file": {"url": "attachment://board.png"}})
    posted = (await call("POST", MESSAGES, data=upload(shown, LARGEST_FILE))).data
    for kept, outcome in ((posted["attachments"], "ok"), ([], (400, 50035))):
        body = shown | {"attachments": kept}
        assert (await call("PATCH", f"{MESSAGES}/{posted['id']}", body)).outcome == outcome


async def test_a_form_has_limits(discord, call):
    path = callback(await discord.command(BRYNJA, "balance"))
    for title, count, is_taken in (("x" * 46, 1, False), ("x", 6, False), ("x" * 45, 5, True)):
        form = {"custom_id": "a", "title": title, "components": [text()] * count}
        assert (await call("POST", path, {"type": 9, "data": form})).ok == is_taken


@pytest.mark.parametrize(
    "faulty",
    [
        command(name="x" * 33),
        command(name="Craps"),
        command(description="x" * 101),
        command(options=options(26)),
        command(options=[*options(1), command(required=True)]),
        command(options=options(1, max_value=2**53)),
        command(options=options(1, choices=[{"name": "x", "value": 1}] * 26)),
        command(options=options(4, choices=[{"name": "x" * 100, "value": 1}] * 20)),
    ],
)
async def test_a_command_has_limits(call, faulty):
    path = f"/applications/{APPLICATION}/commands"
    assert (await call("PUT", path, [command(options=options(25))])).outcome == "ok"
    assert (await call("PUT", path, [faulty])).outcome == (400, 50035)


async def test_only_new_commands_count_towards_the_days_limit(discord, call):
    discord.creations_left, path = 1, f"/applications/{APPLICATION}/commands"
    for name, outcome in (("craps", "ok"), ("craps", "ok"), ("darts", (400, 30034))):
        assert (await call("PUT", path, [command(name=name)])).outcome == outcome


async def test_an_endpoint_url_takes_interactions_from_the_gateway(discord, call, listen):
    events = await listen()
    discord.application["interactions_endpoint_url"] = "https://example.invalid"
    await discord.command(BRYNJA, "balance")
    assert not events("INTERACTION_CREATE")
    for path in ("/applications/@me", "/oauth2/applications/@me"):
        assert (await call("GET", path)).data["interactions_endpoint_url"]


async def test_a_bulk_sync_must_keep_the_entry_point(discord, call):
    discord.enable_activity()
    path, craps = f"/applications/{APPLICATION}/commands", command()
    assert (await call("PUT", path, [craps])).outcome == (400, 50240)
    assert (await call("PUT", path, [craps, *(await call("GET", path)).data])).outcome == "ok"
