"""The stand-in on a port, and what members do there."""

import time
from collections import defaultdict
from typing import NamedTuple

from aiohttp import web

from tests.support.inn import SERVER
from tests.support.wire.api import Api
from tests.support.wire.world import APPLICATION, EVERY_PERMISSION, Channel, Interaction

# View Channel, Send Messages, Use Application Commands, and Send Messages in Threads.
MEMBERS_PERMISSIONS = str(1 << 10 | 1 << 11 | 1 << 31 | 1 << 38)


class Role(NamedTuple):
    id: int


def _person(user):
    return {"id": str(user.id), "username": user.name, "discriminator": "0", "avatar": None}


def _option(value, resolved):
    """Members, channels and roles go by id, and are described in `resolved`."""
    if kind := {str: 3, int: 4, bool: 5, float: 10}.get(type(value)):
        return {"type": kind, "value": value}
    key = str(value.id)
    if isinstance(value, Channel):
        resolved["channels"][key] = value.payload() | {"permissions": "0"}
        return {"type": 7, "value": key}
    if isinstance(value, Role):
        resolved["roles"][key] = {"id": key, "name": "role", "permissions": "0"}
        return {"type": 8, "value": key}
    resolved["users"][key] = _person(value)
    resolved["members"][key] = {"roles": [], "joined_at": None, "flags": 0}
    return {"type": 6, "value": key}


class StandIn(Api):
    """An interaction with an `age` is that many seconds old, as when a resume replays it."""

    async def __aenter__(self):
        self._uploads = {}
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/gateway/", self.serve_gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self.serve_api)
        app.router.add_get("/uploads/{id}", self._serve_upload)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}/api/v10"
        self.gateway_url = f"ws://127.0.0.1:{port}/gateway/"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def command(self, user, name, /, server=SERVER, *, where=None, age=0, **options):
        """`where` is a channel or thread, if not the server's main one."""
        resolved = defaultdict(dict)
        given = [{"name": key} | self._option(value, resolved) for key, value in options.items()]
        name, *subcommands = name.split()
        for kind, subcommand in enumerate(reversed(subcommands), 1):
            given = [{"name": subcommand, "type": kind, "options": given}]
        interaction = self._begin(where or self.main_channel(server), age)
        data = {"id": "1", "name": name, "type": 1, "options": given, "resolved": resolved}
        return await self._deliver(interaction, user, {"type": 2, "data": data})

    def _option(self, value, resolved):
        if not isinstance(value, bytes):
            return _option(value, resolved)
        number = str(self.new_id())
        self._uploads[number], link = value, self.api_url.replace("api/v10", f"uploads/{number}")
        about = {"filename": "upload", "size": len(value), "url": link, "proxy_url": link}
        resolved["attachments"][number] = {"id": number, **about}
        return {"type": 11, "value": number}

    async def _serve_upload(self, request):
        return web.Response(body=self._uploads[request.match_info["id"]])

    async def click(self, user, message_id, custom_id, *, age=0, same_as=None):
        message = self.messages[message_id]
        interaction = same_as or self._begin(message["channel_id"], age, message_id)
        data = {"component_type": 2, "custom_id": custom_id}
        return await self._deliver(interaction, user, {"type": 3, "data": data, "message": message})

    async def mention_bot(self, thread_id):
        thread = self.channels[thread_id]
        if thread.parent and thread.server in self.servers:
            thread.is_hidden = False
            await self.dispatch(thread.server, "THREAD_CREATE", thread.payload())

    async def remove_bot_from(self, thread_id):
        thread = self.channels[thread_id]
        thread.is_hidden = True
        about = {"id": str(thread_id), "guild_id": str(thread.server), "member_count": 1}
        removal = about | {"removed_member_ids": [APPLICATION]}
        await self.dispatch(thread.server, "THREAD_MEMBERS_UPDATE", removal)

    async def add_bot(self, server):
        self.servers.append(server)
        await self.dispatch(server, "GUILD_CREATE", self.server_payload(server))

    def _begin(self, channel_id, age, message_id=None):
        sent_at = time.monotonic() - age
        interaction = Interaction(str(self.new_id(age)), str(channel_id), sent_at, message_id)
        self.interactions[interaction.id] = interaction
        return interaction

    async def _deliver(self, interaction, user, particulars):
        channel = self.channels[int(interaction.channel_id)]
        payload = {
            "id": interaction.id,
            "token": interaction.id,
            "application_id": APPLICATION,
            "version": 1,
            "context": 0,
            "guild_id": str(channel.server),
            "guild": {"id": str(channel.server), "locale": "en-US", "features": []},
            "channel_id": interaction.channel_id,
            "channel": channel.payload(),
            "member": {
                "user": _person(user),
                "roles": [str(role) for role in self.roles.get(user.id, [])],
                "joined_at": None,
                "flags": 0,
                "permissions": EVERY_PERMISSION if user in self.gms else MEMBERS_PERMISSIONS,
            },
            "app_permissions": self.bot_permissions(channel),
            "attachment_size_limit": 10 * 2**20,
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(channel.server)},
        }
        if not (channel.is_locked or self.application["interactions_endpoint_url"]):
            await self.dispatch(channel.server, "INTERACTION_CREATE", payload | particulars)
        return interaction
