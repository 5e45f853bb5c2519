"""The real engine on a real database, with a clock and dice that a test controls."""

import itertools
import time

import sqlalchemy as sql

from bot.engine.admin import corrections, settings
from bot.engine.economy import payments, purses
from bot.engine.matches import lobby, moves
from bot.engine.matches.create import Opening, open_match
from bot.engine.matches.view import look
from bot.engine.transaction import Actor, Tavern, User
from bot.house_rules import HouseRules
from bot.store.queries.audit import audit
from tests.support.dice import Dice

SERVER = 111111111111111111
CHANNEL = 222222222222222222
BRYNJA, THRAIN, TOM, WREN, GM = (
    User(333333333333333331 + index, name)
    for index, name in enumerate(["Brynja", "Thráin", "Tom", "Wren", "Keeper"])
)


def guest(number):
    return User(400000000000000001 + number, f"Guest {number}")


class Inn:
    def __init__(self, address, *, scripted=True, first_interaction=None):
        self.address = address
        self.now = 1_800_000_000.0
        self.dice = Dice()
        self._interactions = itertools.count(first_interaction or time.time_ns())
        rules = HouseRules().changed({"dealer_pace_seconds": 0})
        self.tavern = Tavern(rules, lambda: self.now, self.dice if scripted else None)

    async def __aenter__(self):
        await self.tavern.open(self.address)
        return self

    async def __aexit__(self, *_):
        await self.tavern.close()

    def actor(self, user, server=SERVER, channel=CHANNEL):
        return Actor(server, channel, user, next(self._interactions))

    async def act(self, user, use_case, *args, **kwargs):
        return await self.tavern.act(self.actor(user), use_case, *args, **kwargs)

    async def read(self, query, *args):
        return await self.tavern.read(SERVER, query, *args)

    async def set(self, **rules):
        for name, value in rules.items():
            await self.act(GM, settings.set_rule, name.replace("__", "."), str(value))

    async def open(self, user, game, stake, **options):
        return await self.act(user, open_match, Opening(game, stake, **options))

    async def move(self, user, scene, move):
        return await self.act(user, moves.move, scene.number, scene.prompt, str(move))

    async def look(self, scene):
        return await self.read(look, scene.number)

    async def duel(self, stake=10, *, start=True, **options):
        """Splendarr between Brynja and Thráin."""
        scene = await self.open(BRYNJA, "splendarr", stake, **options)
        scene = await self.act(THRAIN, lobby.join, scene.number)
        return await self.act(BRYNJA, lobby.start, scene.number) if start else scene

    async def run_out(self, scene):
        self.now = max(self.now, scene.deadline)
        return await self.tavern.write(scene.key.server_id, moves.wake, scene.number)

    async def idle_to_the_end(self, scene):
        for _ in range(2000):
            if not scene.is_open:
                return scene
            scene = await self.run_out(scene)
        raise AssertionError(f"match {scene.key} never ends")

    async def void(self, scene):
        preview, _ = await self.act(GM, corrections.preview_void, scene.number, "a retcon")
        return await self.act(GM, corrections.void, preview)

    async def mina(self, *users):
        found = [(await self.read(purses.holdings, user)).active.balance / 100 for user in users]
        return found[0] if len(found) == 1 else found

    async def give(self, user, mina):
        change = payments.grant if mina > 0 else payments.take
        return await self.act(GM, change, user, round(abs(mina) * 100), None, None)

    async def sql(self, statement):
        def run(connection):
            result = connection.execute(sql.text(statement))
            return result.all() if result.returns_rows else None

        return await self.tavern.database.write(SERVER, run)

    async def check_books(self):
        assert (await self.tavern.database.scan(audit)).faults == []
