"""A small stand-in for Discord's HTTP API and gateway, on loopback, and the real process on it.

Its answers have Discord's shapes, less some fields that the bot never reads.
"""

import asyncio
import itertools
import json
import os
import re
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from aiohttp import WSMsgType, web

from tests.support.components import buttons_of, text_of
from tests.support.inn import CHANNEL, SERVER

TOKEN = "stand-in.token.for-tests"
APPLICATION = "900000000000000009"
BOT_USER = {
    "id": APPLICATION,
    "username": "Alehouse",
    "discriminator": "0",
    "bot": True,
    **dict.fromkeys(("flags", "public_flags"), 0),
    **dict.fromkeys(("avatar", "global_name", "primary_guild")),
}
EVERY_PERMISSION = str(2**41 - 1)


@dataclass
class Request:
    method: str
    path: str
    body: object
    at: float


@dataclass
class Interaction:
    id: str
    channel_id: str
    sent_at: float
    message_id: str | None  # what `@original` means
    acknowledged_at: float | None = None
    answer_id: str | None = None


@dataclass
class Session:
    shard: list
    socket: web.WebSocketResponse
    events: list


def answer(data, status=200, **headers):
    # discord.py reads JSON only when the type is exactly this, with no charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def refusal(status, code, message):
    return answer({"message": message, "code": code}, status)


async def control(socket, opcode, data=None):
    """Any gateway payload but an event."""
    await socket.send_json({"op": opcode, "d": data, "s": None, "t": None})


class StandIn:
    def __init__(self):
        self.requests = []
        self.messages = {}
        self.interactions = {}
        self.commands = []
        self.sessions = []
        self.resumes = 0
        self.gms = []
        self.servers = [SERVER]
        self.recommended_shards = 1
        self.logins_left = 1000
        self.faults = defaultdict(list)  # part of a path -> answers to give instead, in turn
        self._ids = itertools.count(1_500_000_000_000_000_000)

    async def __aenter__(self):
        app = web.Application(client_max_size=11 * 2**20)
        app.router.add_get("/gateway/", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._api)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        port = self._runner.addresses[0][1]
        self.api_url, self.gateway_url = (
            f"http://127.0.0.1:{port}/api/v10",
            f"ws://127.0.0.1:{port}/gateway/",
        )
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def sent(self, method, containing):
        return [each for each in self.requests if each.method == method and containing in each.path]

    def text(self, message_id):
        return (
            text_of(self.messages[message_id]["components"]).replace("**", "") if message_id else ""
        )

    def buttons(self, message_id):
        return buttons_of(self.messages[message_id]["components"])

    async def command(self, user, name, server=SERVER, **options):
        given = [
            {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
            for key, value in options.items()
        ]
        name, _, subcommand = name.partition(" ")
        if subcommand:
            given = [{"name": subcommand, "type": 1, "options": given}]
        return await self._interact(
            user, server, 2, {"id": "1", "name": name, "type": 1, "options": given}
        )

    async def click(self, user, message_id, custom_id, server=SERVER, same_as=None):
        data = {"component_type": 2, "custom_id": custom_id}
        return await self._interact(user, server, 3, data, message_id, same_as)

    async def _interact(self, user, server, kind, data, message_id=None, same_as=None):
        interaction = same_as or Interaction(
            str(next(self._ids)), str(CHANNEL), time.monotonic(), message_id
        )
        self.interactions[interaction.id] = interaction
        person = {"id": str(user.id), "username": user.name, "discriminator": "0", "avatar": None}
        payload = {
            "id": interaction.id,
            "token": interaction.id,
            "application_id": APPLICATION,
            "type": kind,
            "version": 1,
            "data": data,
            "guild_id": str(server),
            "channel_id": interaction.channel_id,
            "channel": self._channel(),
            "member": {
                "user": person,
                "roles": [],
                "joined_at": None,
                "flags": 0,
                "permissions": EVERY_PERMISSION if user in self.gms else "0",
            },
            "app_permissions": EVERY_PERMISSION,
            "attachment_size_limit": 10 * 2**20,
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(server)},
        }
        if message_id:
            payload["message"] = self.messages[message_id]
        # The newest session of each process that holds this server's shard.
        holders = [s for s in self.sessions if (server >> 22) % s.shard[1] == s.shard[0]]
        for session in [s for s in holders if not s.socket.closed] or holders[-1:]:
            await self._dispatch(session, "INTERACTION_CREATE", payload)
        return interaction

    async def drop_gateway(self):
        await self.sessions[-1].socket.close(code=4000)

    async def ask_to_reconnect(self):
        await control(self.sessions[-1].socket, 7)

    async def invalidate_session(self):
        await control(self.sessions[-1].socket, 9, False)

    def _channel(self):
        return {
            "id": str(CHANNEL),
            "type": 0,
            "name": "tavern",
            "position": 0,
            "permission_overwrites": [],
        }

    async def _dispatch(self, session, name, data):
        session.events.append({"op": 0, "t": name, "s": len(session.events) + 1, "d": data})
        with suppress(ConnectionError):  # it is replayed on a resume
            await session.socket.send_json(session.events[-1])

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await control(socket, 10, {"heartbeat_interval": 41250})
        async for frame in socket:
            packet = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == 1:
                await control(socket, 11)
            elif packet["op"] == 2:
                await self._identify(socket, packet["d"])
            elif packet["op"] == 6:
                session = self.sessions[int(packet["d"]["session_id"])]
                session.socket, self.resumes = socket, self.resumes + 1
                for event in session.events[packet["d"]["seq"] :]:
                    await socket.send_json(event)
                await self._dispatch(session, "RESUMED", {})
        return socket

    async def _identify(self, socket, identity):
        self.intents = identity["intents"]
        session = Session(identity["shard"], socket, [])
        self.sessions.append(session)
        servers = [
            str(each)
            for each in self.servers
            if (each >> 22) % session.shard[1] == session.shard[0]
        ]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "guilds": [{"id": server, "unavailable": True} for server in servers],
            "session_id": str(len(self.sessions) - 1),
            "resume_gateway_url": self.gateway_url,
            "shard": session.shard,
            "application": {"id": APPLICATION, "flags": 0},
        }
        await self._dispatch(session, "READY", ready)
        for server in servers:
            guild = {
                "id": server,
                "name": "Grotto",
                "unavailable": False,
                "channels": [self._channel()],
            }
            await self._dispatch(session, "GUILD_CREATE", guild)

    async def _api(self, request):
        path, body = "/" + request.match_info["path"], None
        if request.content_type == "multipart/form-data":
            body = json.loads((await request.read()).split(b"\r\n\r\n")[1].split(b"\r\n")[0])
        elif request.can_read_body:
            body = await request.json()
        self.requests.append(Request(request.method, path, body, time.monotonic()))
        for part, answers in self.faults.items():
            if part in path and answers:
                return answers.pop(0)
        needs_token = not path.startswith(("/interactions", "/webhooks"))
        if needs_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return refusal(401, 0, "401: Unauthorized")
        return self._route(request.method, re.split("/", path)[1:], body)

    def _route(self, method, parts, body):
        match method, parts:
            case "GET", ["users", "@me"]:
                return answer(BOT_USER | {"mfa_enabled": False, "locale": "en-US"})
            case "GET", ["oauth2", "applications", "@me"]:
                about = {
                    "name": "Alehouse",
                    "description": "",
                    "icon": None,
                    "verify_key": "",
                    "owner": BOT_USER,
                }
                return answer(
                    {
                        "id": APPLICATION,
                        "bot_public": False,
                        "bot_require_code_grant": False,
                        **about,
                    }
                )
            case "GET", ["gateway", "bot"]:
                limit = {
                    "total": 1000,
                    "remaining": self.logins_left,
                    "reset_after": 3_600_000,
                    "max_concurrency": 1,
                }
                return answer(
                    {
                        "url": self.gateway_url,
                        "shards": self.recommended_shards,
                        "session_start_limit": limit,
                    }
                )
            case _, ["applications", _, "commands"]:
                if method == "PUT":
                    self.commands = [
                        {
                            "description": "",
                            **each,
                            "id": "1",
                            "version": "1",
                            "application_id": APPLICATION,
                        }
                        for each in body
                    ]
                return answer(self.commands)
            case "POST", ["interactions", number, _, "callback"]:
                return self._callback(self.interactions[number], body)
            case "POST", ["webhooks", _, token]:
                self.interactions[token].answer_id = message_id = self.create(body)
                return answer(self.messages[message_id])
            case "POST", ["channels", _, "messages"]:
                return answer(self.messages[self.create(body)])
            case "PATCH" | "DELETE", ["webhooks", _, token, "messages", "@original"]:
                return self._change(method, self.interactions[token].message_id, body)
            case "PATCH" | "DELETE", [*_, "messages", message_id]:
                return self._change(method, message_id, body)
        return refusal(404, 0, "404: Not Found")

    def _callback(self, interaction, body):
        if interaction.acknowledged_at:
            return refusal(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() > interaction.sent_at + 3:
            return refusal(404, 10062, "Unknown interaction")
        interaction.acknowledged_at = time.monotonic()
        if body["type"] in (4, 5):
            interaction.answer_id = interaction.message_id = self.create(body.get("data") or {})
        elif body["type"] == 7:
            self._change("PATCH", interaction.message_id, body["data"])
        result = {
            "interaction": {
                "id": interaction.id,
                "type": 2,
                "response_message_id": interaction.message_id,
            }
        }
        if body["type"] in (4, 7):
            result["resource"] = {
                "type": body["type"],
                "message": self.messages[interaction.message_id],
            }
        return answer(result)

    def create(self, body):
        message_id = str(next(self._ids))
        self.messages[message_id] = {
            "id": message_id,
            "channel_id": str(CHANNEL),
            "author": BOT_USER,
            "type": 0,
            "content": body.get("content") or "",
            "flags": body.get("flags", 0),
            "components": body.get("components", []),
            **{name: [] for name in ("mentions", "mention_roles", "attachments", "embeds")},
            **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
            "edited_timestamp": None,
            "timestamp": "2026-01-01T00:00:00+00:00",
        }
        return message_id

    def _change(self, method, message_id, body):
        if message_id not in self.messages:
            return refusal(404, 10008, "Unknown Message")
        if method == "DELETE":
            del self.messages[message_id]
            return web.Response(status=204)
        message = self.messages[message_id]
        flags = message["flags"] | body.get("flags", 0)
        self.messages[message_id] = message | {
            "components": body.get("components", []),
            "flags": flags,
        }
        return answer(self.messages[message_id])


async def until(condition, seconds=60):
    """The limit only ends a test that would otherwise hang."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


class Host:
    """A folder with a config that points at the stand-in, and `alehouse` run there."""

    def __init__(self, folder, discord, database="alehouse.db", rules="dealer_pace_seconds = 0"):
        self.folder, self.discord = folder, discord
        self._logs = itertools.count()
        urls = f'api_url = "{discord.api_url}"\ngateway_url = "{discord.gateway_url}"'
        (folder / "config.toml").write_text(f"database = '{database}'\n{urls}\n[rules]\n{rules}\n")

    async def start(self, *arguments, **environment):
        inherited = {
            key: value for key, value in os.environ.items() if not key.startswith("DISCORD_")
        }
        log = self.folder / f"{next(self._logs)}.log"
        with log.open("w") as output:
            process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-m",
                "bot",
                *arguments,
                cwd=self.folder,
                stdout=output,
                stderr=output,
                env=inherited | {"DISCORD_TOKEN": TOKEN} | environment,
            )
        process.log = log.read_text
        return process

    async def finish(self, *arguments, **environment):
        process = await self.start(*arguments, **environment)
        try:
            return await asyncio.wait_for(process.wait(), 120), process.log()
        finally:
            await end(process)

    @asynccontextmanager
    async def running(self, *arguments, shards=1):
        expected = len(self.discord.sessions) + shards
        process = await self.start("run", *arguments)
        try:
            await until(
                lambda: len(self.discord.sessions) >= expected or process.returncode is not None
            )
            assert process.returncode is None, process.log()
            yield process
        finally:
            await end(process)


async def end(process):
    if process.returncode is None:
        process.kill()
    await process.wait()
