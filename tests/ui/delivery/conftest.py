import asyncio
from contextlib import asynccontextmanager
from unittest.mock import AsyncMock

import discord
import pytest
import yarl
from discord.gateway import DiscordWebSocket

from bot.app import create_bot
from bot.concurrency.background import Background
from bot.config import Config
from bot.engine.core import subjects
from bot.engine.matches import lobby
from bot.engine.matches.create import MatchRequest, open_match
from bot.settings.house_rules import HouseRules
from bot.store.records.subjects import CLOCK, MATCH
from bot.ui.card import Card
from bot.ui.delivery.channels import Channels
from bot.ui.delivery.publisher import Publisher
from bot.ui.delivery.rush import Rush
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.tokens import Tokens
from bot.ui.delivery.traffic import Traffic
from tests.support.inn import BRYNJA, CHANNEL, GM, SERVER, guest
from tests.support.wire import TOKEN, StandIn, until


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


class Live:
    """The whole bot on the stand-in, gateway and all, in this process."""

    def __init__(self, stand_in, address):
        self.discord, self._address = stand_in, address

    @asynccontextmanager
    async def running(self):
        rules = HouseRules(dealer_pace_seconds=0)
        self.bot = bot = create_bot(Config(database=self._address, rules=rules))
        bot.before_identify_hook = AsyncMock()  # discord.py waits 5 s between logins
        bot._connection.guild_ready_timeout = 0.05
        async with bot:
            await bot.login(TOKEN)
            connection = asyncio.create_task(bot.connect())
            await bot.wait_until_ready()
            yield bot
        await connection

    async def said(self, words, count=1):
        """The id of the message that is the `count`th to have these words."""

        def saying():
            return [each for each in self.discord.messages if words in self.discord.text(each)]

        await until(lambda: len(saying()) >= count, 20)
        return saying()[count - 1]

    async def press(self, user, message_id, label):
        buttons = self.discord.buttons
        custom_id = await until(lambda: buttons(message_id).get(label), 20)
        await self.discord.click(user, message_id, custom_id)

    async def darts(self, **options):
        """A board that waits for Brynja's throw."""
        await self.discord.command(BRYNJA, "darts", stake=10, **options)
        board = await self.said("Darts #1")
        await self.press(BRYNJA, board, "Play the dealer")
        await until(lambda: "Throw" in self.discord.buttons(board), 20)
        await self.stored("SELECT 1 FROM boards WHERE shown_version = version")
        return board

    async def sql(self, statement):
        def run(scope):
            result = scope.connection.exec_driver_sql(statement)
            return [tuple(row) for row in result] if result.returns_rows else []

        return await self.bot.engine.database.write(SERVER, run)

    async def stored(self, query):
        """Wait until a query has a row, and give its first value."""
        async with asyncio.timeout(20):
            while not (rows := await self.sql(query)):
                await asyncio.sleep(0.01)
        return rows[0][0]


@pytest.fixture
async def live(address, monkeypatch):
    async with StandIn(latency=False, limits=False) as stand_in:
        stand_in.gms.append(GM)
        monkeypatch.setattr(discord.http.Route, "BASE", stand_in.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(stand_in.gateway_url))
        yield Live(stand_in, address)
