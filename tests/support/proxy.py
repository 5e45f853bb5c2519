"""A proxy on loopback in front of the tests' PostgreSQL, which fails as networks do."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url

COMMIT = b"COMMIT\0"


class Proxy:
    def __init__(self, address):
        self._url = make_url(address)
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._pumps = set()
        self._at_commit = None
        self.has_swallowed = asyncio.Event()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        url = self._url.set(host="127.0.0.1", port=port, query={"sslmode": "disable"})
        self.address = url.render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for pump in self._pumps:
            pump.cancel()
        await asyncio.gather(*self._pumps, return_exceptions=True)

    def fall_silent(self):
        """Every socket stays open, and nothing crosses."""
        self._flowing.clear()

    def recover(self):
        self._flowing.set()

    def drop_at_commit(self, after, *, lands):
        """Cut the next connection to commit a transaction in which these bytes were sent."""
        self._at_commit = after, lands

    async def _serve(self, from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection(
            self._url.host, self._url.port or 5432
        )
        sent, is_cut = bytearray(), False

        async def requests():
            nonlocal is_cut
            while data := await self._take(from_bot):
                sent.extend(data)
                if COMMIT in data:
                    if self._at_commit and self._at_commit[0] in sent:
                        (_, lands), self._at_commit, is_cut = self._at_commit, None, True
                        if not lands:
                            return
                    sent.clear()
                to_server.write(data)

        async def answers():
            while (data := await self._take(from_server)) and not is_cut:
                to_bot.write(data)

        pumps = [asyncio.create_task(pump()) for pump in (requests, answers)]
        self._pumps.update(pumps)
        await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        to_bot.close()
        to_server.close()

    async def _take(self, reader):
        with suppress(ConnectionError):
            data = await reader.read(65536)
            if not self._flowing.is_set():
                self.has_swallowed.set()
            await self._flowing.wait()
            return data
