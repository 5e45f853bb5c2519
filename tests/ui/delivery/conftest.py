import asyncio
from unittest.mock import AsyncMock

import discord
import pytest

from bot.concurrency.background import Background
from bot.engine.core import subjects
from bot.engine.matches import lobby
from bot.engine.matches.create import MatchRequest, open_match
from bot.store.records.subjects import CLOCK, MATCH
from bot.ui.card import Card
from bot.ui.delivery.channels import Channels
from bot.ui.delivery.publisher import Publisher
from bot.ui.delivery.rush import Rush
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.tokens import Tokens
from bot.ui.delivery.traffic import Traffic
from tests.support.inn import CHANNEL, SERVER, guest
from tests.support.wire import TOKEN, StandIn


def render(match, **_):
    return Card(f"{match.title}, prompt {match.prompt}")


class Wired:
    """Delivery and discord.py's HTTP on the stand-in, in this process and by the inn's clock."""

    def __init__(self, inn, stand_in, client, traffic):
        self.inn, self.discord, self.client, self.traffic = inn, stand_in, client, traffic
        self.background = Background()
        self.channels = Channels(client, traffic, Tokens(inn.engine.clock))
        self.sender = Sender(self.channels, Rush(), {MATCH: render}, inn.engine.clock)
        self.start()

    def start(self):
        self.inn.engine.listeners.clear()
        self.publisher = Publisher(self.inn.engine, self.background, self.sender, self.channels)

    async def settle(self):
        while self.background.tasks:
            await asyncio.wait(self.background.tasks)

    async def darts(self, number, server=SERVER, channel=CHANNEL):
        """A match that waits for that guest's throw."""
        act, user = self.inn.engine.act, guest(number)
        request = MatchRequest("darts", 1)
        match = await act(self.inn.actor(user, server, channel), open_match, request)
        return await act(self.inn.actor(user, server, channel), lobby.play_dealer, match.number)

    async def shown_darts(self, count):
        self.discord.limits.are_on = False
        matches = [await self.darts(number) for number in range(count)]
        await self.settle()
        self.discord.limits.are_on = True
        self.discord.requests.clear()
        return matches

    async def wake(self, *matches):
        def wake_all(transaction):
            for match in matches:
                subjects.wake(transaction, match.subject, CLOCK)

        await self.inn.engine.write(SERVER, wake_all)

    def board_of(self, match):
        texts = {each: self.discord.text(each) for each in self.discord.messages}
        return next((each for each, text in texts.items() if f"{match.title}," in text), None)

    def press(self):
        """A `Reply` whose token works."""
        return AsyncMock(may_attach=True, channel_id=CHANNEL)


@pytest.fixture
async def wired(inn, monkeypatch):
    traffic = Traffic()
    client = discord.Client(intents=discord.Intents.none(), http_trace=traffic.trace)
    async with StandIn(latency=False) as stand_in, client:
        monkeypatch.setattr(discord.http.Route, "BASE", stand_in.api_url)
        await client.login(TOKEN)
        wired = Wired(inn, stand_in, client, traffic)
        yield wired
        await wired.background.close()
        wired.sender.close()
