"""The HTTP API: as slow as the real one, and as ready to refuse."""

import asyncio
import json
import random
import time
from collections import defaultdict
from dataclasses import dataclass
from email.utils import formatdate

from aiohttp import web

from tests.support.components import text_of
from tests.support.wire import bodies
from tests.support.wire.answers import answer, refusal
from tests.support.wire.gateway import Gateway
from tests.support.wire.limits import Limits
from tests.support.wire.world import BOT_USER, ENTRY_POINT, PRIVATE, THINKING, TOKEN, age_of

ROUND_TRIP_SECONDS = (0.15, 0.4)
FIRST_RESPONSE_SECONDS = 3
OLD_MESSAGE_SECONDS = 3600
MOST_COMMANDS = 100


@dataclass
class Request:
    method: str
    path: str
    body: object
    files: list  # of names and sizes
    at: float  # when it arrived, halfway through its round trip
    status: int | None = None


class Refused(Exception):
    """Given a status, a code and Discord's words."""


async def _read(incoming):
    """A request's body and files."""
    if incoming.content_type != "multipart/form-data":
        return await incoming.json() if incoming.can_read_body else None, []
    body, files = None, []
    async for part in await incoming.multipart():
        data = await part.read()
        if part.name == "payload_json":
            body = json.loads(data)
        else:
            files.append((part.filename, len(data)))
    return body, files


class Api(Gateway):
    def __init__(self, *, latency=True, limits=True, seed=0):
        super().__init__()
        self.has_latency = latency
        self.limits = Limits(limits)
        self.token_seconds = 15 * 60
        self.refuses_edits_with_files = False
        self.recommended_shards = 1
        self.logins_left = 1000
        self.creations_left = 200  # of commands, today
        self.faults = defaultdict(list)  # part of a path -> answers to give instead, in turn
        self.requests = []
        self._chance = random.Random(seed)
        self._nonces = {}
        self._reopened = []  # threads that the request in hand has taken out of the archive

    def sent(self, method, containing):
        return [each for each in self.requests if each.method == method and containing in each.path]

    async def serve_api(self, incoming):
        body, files = await _read(incoming)
        one_way = self._chance.uniform(*ROUND_TRIP_SECONDS) / 2 if self.has_latency else 0
        await asyncio.sleep(one_way)
        path = "/" + incoming.match_info["path"]
        request = Request(incoming.method, path, body, files, time.monotonic())
        self.requests.append(request)
        response = self._respond(request, incoming.headers.get("Authorization"))
        request.status = response.status
        while self._reopened:
            await self.change_thread(self._reopened.pop(), is_archived=False)
        response.headers["Date"] = formatdate(time.time() + self.clock_lead, usegmt=True)
        await asyncio.sleep(one_way)
        return response

    def _respond(self, request, authorization):
        for part, answers in self.faults.items():
            if part in request.path and answers:
                return answers.pop(0)
        parts = request.path.split("/")[1:]
        if parts == ["gateway"]:
            return answer({"url": self.gateway_url})
        if parts[0] not in ("interactions", "webhooks") and authorization != f"Bot {TOKEN}":
            return refusal(401, 0, "401: Unauthorized")
        response = self.limits.around(parts, lambda: self._handle(request, parts))
        return refusal(404, 0, "404: Not Found") if response is None else response

    def _handle(self, request, parts):
        try:
            return self._route(request, parts)
        except bodies.Invalid as fault:
            return refusal(400, 50035, f"Invalid Form Body: {fault}")
        except Refused as refused:
            return refusal(*refused.args)

    def _route(self, request, parts):
        match request.method, parts:
            case "GET", ["users", "@me"]:
                return answer(BOT_USER | {"mfa_enabled": False, "locale": "en-US"})
            case "GET", ["applications", "@me"] | ["oauth2", "applications", "@me"]:
                return answer(self.application)
            case "GET", ["gateway", "bot"]:
                limit = {
                    "total": 1000,
                    "remaining": self.logins_left,
                    "reset_after": 3_600_000,
                    "max_concurrency": 1,
                }
                about = {"url": self.gateway_url, "shards": self.recommended_shards}
                return answer(about | {"session_start_limit": limit})
            case "GET", ["applications", _, "commands"]:
                return answer(self.commands)
            case "GET", ["applications", _, "guilds", server, "commands"]:
                is_gone = int(server) in self.removed
                return refusal(403, 50001, "Missing Access") if is_gone else answer([])
            case "PUT", ["applications", _, "commands"]:
                return self._replace_commands(request.body)
            case "POST", ["interactions", number, _, "callback"]:
                return self._callback(request, self.interactions[number])
            case _, ["webhooks", _, token, *rest]:
                return self._through_token(request, self.interactions[token], rest)
            case _, ["channels", channel_id, *rest]:
                return self._through_channel(request, int(channel_id), rest)
        return None

    def _replace_commands(self, commands):
        old, new = ({each.get("type") for each in some} for some in (self.commands, commands))
        if ENTRY_POINT in old - new:
            words = "You cannot remove this app's Entry Point command in a bulk update operation."
            return refusal(400, 50240, words)
        bodies.check_commands(commands)
        if len(commands) > MOST_COMMANDS:
            return refusal(400, 30032, "Maximum number of application commands reached")
        created = {each["name"] for each in commands} - {each["name"] for each in self.commands}
        if len(created) > self.creations_left:
            return refusal(400, 30034, "Max number of daily application command creates reached")
        self.creations_left -= len(created)
        self.commands = list(map(self.as_command, commands))
        return answer(self.commands)

    def _callback(self, request, interaction):
        kind, data = request.body["type"], request.body.get("data") or {}
        if interaction.acknowledged_at:
            return refusal(400, 40060, "Interaction has already been acknowledged.")
        if request.at > interaction.sent_at + FIRST_RESPONSE_SECONDS:
            return refusal(404, 10062, "Unknown interaction")
        if kind in (4, 5):
            message = self._add(request, interaction.channel_id, data)
            message["flags"] |= THINKING if kind == 5 else 0
            interaction.message_id = interaction.answer_id = message["id"]
        elif kind == 7:
            self._change(request, interaction.message_id, data)
        elif kind == 8:
            bodies.check_choices(data)
        elif kind == 9:
            bodies.check_form(data)
        interaction.acknowledged_at = request.at
        about = {"id": interaction.id, "type": 2, "response_message_id": interaction.message_id}
        result = {"interaction": about}
        if kind in (4, 7):
            result["resource"] = {"type": kind, "message": self.messages[interaction.message_id]}
        return answer(result)

    def _through_token(self, request, interaction, rest):
        if not interaction.acknowledged_at:
            return refusal(404, 10015, "Unknown Webhook")
        if request.at > interaction.sent_at + self.token_seconds:
            return refusal(401, 50027, "Invalid Webhook Token")
        match request.method, rest:
            case "POST", []:
                original = self.messages.get(interaction.message_id)
                if original and original["flags"] & THINKING:
                    return self._change(request, interaction.message_id, request.body)
                message = self._add(request, interaction.channel_id, request.body)
                interaction.answer_id = message["id"]
                return answer(message)
            case _, ["messages", "@original"]:
                return self._change(request, interaction.message_id, request.body)
            case _, ["messages", message_id]:
                return self._change(request, message_id, request.body)
        return None

    def _through_channel(self, request, channel_id, rest):
        if channel_id not in self.channels:
            return refusal(404, 10003, "Unknown Channel")
        if not self.bot_sees(self.channels[channel_id]):
            return refusal(403, 50001, "Missing Access")
        if request.files and not self.bot_may(self.channels[channel_id], "attach_files"):
            return refusal(403, 50013, "Missing Permissions")
        match request.method, rest:
            case "GET", []:
                return answer(self.channels[channel_id].payload())
            case "POST", ["messages"]:
                return self._post(request, self.channels[channel_id])
            case method, ["messages", message_id]:
                message = self.messages.get(message_id)
                is_here = message and message["channel_id"] == str(channel_id)
                if not is_here or message["flags"] & PRIVATE:
                    return refusal(404, 10008, "Unknown Message")
                is_old_edit = (
                    method == "PATCH" and age_of(message_id) + self.clock_lead > OLD_MESSAGE_SECONDS
                )
                if is_old_edit and (refused := self.limits.refuse_old_edit(channel_id)) is not None:
                    return refused
                return self._change(request, message_id, request.body)
        return None

    def _post(self, request, channel):
        body, needed = request.body, "send_messages" + "_in_threads" * bool(channel.parent)
        if not self.bot_may(channel, needed):
            return refusal(403, 50013, "Missing Permissions")
        if len(str(body.get("nonce", ""))) > 25:
            raise bodies.Invalid("nonce must hold at most 25")
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        if nonce is None or nonce not in self._nonces:
            self._nonces[nonce] = self._add(request, channel.id, body)["id"]
        if self._nonces[nonce] not in self.messages:
            return refusal(404, 10008, "Unknown Message")
        return answer(self.messages[self._nonces[nonce]])

    def _add(self, request, channel_id, body):
        message = self._store(request, self.blank(channel_id, body), body)
        if self.channels[int(channel_id)].is_archived and not message["flags"] & PRIVATE:
            self._reopened.append(int(channel_id))
        return message

    def _change(self, request, message_id, body):
        if message_id not in self.messages:
            raise Refused(404, 10008, "Unknown Message")
        message = self.messages[message_id]
        channel = self.channels[int(message["channel_id"])]
        if request.method == "GET":
            return answer(message)
        if channel.is_archived and (channel.is_locked or request.method != "DELETE"):
            raise Refused(400, 50083, "Thread is archived")
        if request.method == "DELETE":
            del self.messages[message_id]
            return web.Response(status=204)
        if request.files and self.refuses_edits_with_files:
            raise bodies.Invalid("an edit has a file")
        return answer(self._store(request, message, body))

    def _store(self, request, before, body):
        """What every new message and every edit has to pass, by whichever route it came."""
        message = self.changed(before, body, request.files)
        channel = self.channels[int(message["channel_id"])]
        if channel.is_locked:
            raise Refused(403, 160005, "Thread is locked")
        if request.files and channel.server in self.limited:
            raise Refused(403, 400001, "Access to file uploads has been limited for this guild")
        if any(size > bodies.LARGEST_FILE for _, size in request.files):
            raise Refused(413, 40005, "Request entity too large")
        bodies.check_message(message)
        said = f"{message['content']} {text_of(message['components'])}".casefold()
        if any(word.casefold() in said for word in self.blocked_words):
            raise Refused(400, 200000, "Message was blocked by automatic moderation")
        self.messages[message["id"]] = message
        return message
