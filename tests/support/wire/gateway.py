"""The gateway: sessions that can be dropped and resumed. Its events travel with no latency."""

from contextlib import suppress
from dataclasses import dataclass

from aiohttp import WSMsgType, web

from tests.support.wire.world import APPLICATION, BOT_USER, World


@dataclass
class Session:
    shard: list
    socket: web.WebSocketResponse
    events: list
    is_silent: bool = False

    def holds(self, server):
        return (server >> 22) % self.shard[1] == self.shard[0]

    async def dispatch(self, name, data):
        self.events.append({"op": 0, "t": name, "s": len(self.events) + 1, "d": data})
        with suppress(ConnectionError):  # it is replayed on a resume
            if not self.is_silent:
                await self.socket.send_json(self.events[-1])


async def control(socket, opcode, data=None):
    """Any gateway payload but an event."""
    await socket.send_json({"op": opcode, "d": data, "s": None, "t": None})


class Gateway(World):
    def __init__(self):
        super().__init__()
        self.sessions = []
        self.resumes = 0
        self.heartbeat_seconds = 41.25

    async def dispatch(self, server, name, data):
        """To the newest session of each process that holds this server's shard."""
        holders = [each for each in self.sessions if each.holds(server)]
        for session in [each for each in holders if not each.socket.closed] or holders[-1:]:
            await session.dispatch(name, data)

    async def drop_gateway(self):
        await self.sessions[-1].socket.close(code=4000)

    def go_silent(self):
        """The connection stays open, and nothing more comes down it."""
        self.sessions[-1].is_silent = True

    async def change_thread(self, thread_id, **state):
        """Lock or archive it, or undo either."""
        thread = self.channels[thread_id]
        vars(thread).update(state)
        if self.bot_sees(thread):
            await self.dispatch(thread.server, "THREAD_UPDATE", thread.payload())

    async def ask_to_reconnect(self):
        await control(self.sessions[-1].socket, 7)

    async def invalidate_session(self):
        await control(self.sessions[-1].socket, 9, False)

    async def serve_gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await control(socket, 10, {"heartbeat_interval": self.heartbeat_seconds * 1000})
        async for frame in socket:
            packet = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if any(each.is_silent and each.socket is socket for each in self.sessions):
                continue
            if packet["op"] == 1:
                await control(socket, 11)
            elif packet["op"] == 2:
                await self._identify(socket, packet["d"])
            elif packet["op"] == 6:
                session = self.sessions[int(packet["d"]["session_id"])]
                session.socket, session.is_silent = socket, False
                self.resumes += 1
                for event in session.events[packet["d"]["seq"] :]:
                    await socket.send_json(event)
                await session.dispatch("RESUMED", {})
        return socket

    async def _identify(self, socket, identity):
        self.intents = identity["intents"]
        session = Session(identity["shard"], socket, [])
        self.sessions.append(session)
        servers = [each for each in self.servers if session.holds(each)]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "guilds": [{"id": str(server), "unavailable": True} for server in servers],
            "session_id": str(len(self.sessions) - 1),
            "resume_gateway_url": self.gateway_url,
            "shard": session.shard,
            "application": {"id": APPLICATION, "flags": self.application["flags"]},
        }
        await session.dispatch("READY", ready)
        for server in servers:
            self.main_channel(server)
            await session.dispatch("GUILD_CREATE", self.server_payload(server))
