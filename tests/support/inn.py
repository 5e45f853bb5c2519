"""The real engine on a real database, with a clock and dice that a test controls."""

import itertools
import json
import time

import sqlalchemy as sql

from bot.engine import messages
from bot.engine.admin import books, corrections, privacy, settings
from bot.engine.admin.instalment_kinds import INSTALMENT_KINDS
from bot.engine.core import confirmations, subjects
from bot.engine.core.runner import Engine
from bot.engine.core.transaction import Actor, User
from bot.engine.economy import payments, purses
from bot.engine.honours.leaderboards import leaderboard
from bot.engine.kinds import KINDS
from bot.engine.matches import crowd, lobby, moves, receipts
from bot.engine.matches.create import MatchRequest, open_match
from bot.engine.matches.view import view_match
from bot.settings.house_rules import HouseRules
from bot.store.queries.audit import audit
from bot.store.records import metadata
from bot.store.records.subjects import CLOCK
from bot.store.scope import NO_SERVER
from tests.support.dice import Dice

SERVER = 111111111111111111
CHANNEL = 222222222222222222
BRYNJA, THRAIN, TOM, WREN, GM = (
    User(333333333333333331 + index, name, name.lower())
    for index, name in enumerate(["Brynja", "Thráin", "Tom", "Wren", "Keeper"])
)


def guest(number):
    return User(400000000000000001 + number, f"Guest {number}", f"guest{number}")


class Inn:
    def __init__(self, address, *, scripted=True, first_interaction=None):
        self.address = address
        self.now = 1_800_000_000.0
        self.dice = Dice()
        self._interactions = itertools.count(first_interaction or time.time_ns())
        rules = HouseRules().changed({"dealer_pace_seconds": 0})
        self.engine = Engine(
            rules,
            lambda: self.now,
            KINDS,
            INSTALMENT_KINDS,
            self.dice if scripted else None,
        )

    async def __aenter__(self):
        await self.engine.open(self.address)
        return self

    async def __aexit__(self, *_):
        await self.engine.close()

    def actor(self, user, server=SERVER, channel=CHANNEL):
        return Actor(server, channel, user, next(self._interactions), manages_server=user == GM)

    async def act(self, user, use_case, *args, **kwargs):
        return await self.engine.act(self.actor(user), use_case, *args, **kwargs)

    async def read(self, query, *args):
        return await self.engine.read(SERVER, query, *args)

    async def set(self, **rules):
        for name, value in rules.items():
            await self.act(GM, settings.set_rule, name.replace("__", "."), str(value))

    async def open(self, user, game, stake, **options):
        return await self.act(user, open_match, MatchRequest(game, stake, **options))

    async def move(self, user, match, move):
        return await self.act(user, moves.move, match.number, match.prompt, str(move))

    async def concede(self, match, *side):
        return [await self.act(user, moves.concede, match.number) for user in side][-1]

    async def back(self, user, number, seat, stake):
        lineup = (await self.read(view_match, number)).lineup
        return await self.act(user, crowd.back, number, seat, stake, lineup)

    async def next_messages(self, channel=CHANNEL):
        return (await self.read(messages.next_batch, channel)).contents

    async def empty_outbox(self, topic, channel=CHANNEL):
        """Gives what its messages of that topic would say."""
        found = []
        while (batch := await self.read(messages.next_batch, channel)).messages:
            found += batch.contents * (batch.messages[0].topic == topic)
            await self.engine.write(SERVER, messages.remove, batch.messages)
        return found

    async def mark_shown(self, match):
        await self.engine.write(SERVER, subjects.mark_shown, match.subject, 1, 1)

    async def view_match(self, match):
        return await self.read(view_match, match.number)

    async def proof(self, number, server=SERVER):
        return await self.engine.read(server, receipts.proof_for, self.actor(GM, server), number)

    async def duel(self, stake=10, *, start=True, **options):
        """Splendarr between Brynja and Thráin."""
        match = await self.open(BRYNJA, "splendarr", stake, **options)
        match = await self.act(THRAIN, lobby.join, match.number)
        return await self.act(BRYNJA, lobby.start, match.number) if start else match

    async def wake(self, match):
        await self.engine.write(match.subject.server_id, subjects.wake, match.subject, CLOCK)
        return await self.engine.read(match.subject.server_id, view_match, match.number)

    async def run_out(self, match):
        self.now = max(self.now, match.deadline)
        return await self.wake(match)

    async def idle_to_the_end(self, match):
        for _ in range(2000):
            if not match.is_open:
                return match
            match = await self.run_out(match)
        raise AssertionError(f"{match.subject} never ends")

    async def ask(self, user, question, *request):
        return await self.act(user, confirmations.ask, question, *request)

    async def confirm(self, user, question, asked):
        return await self.act(user, confirmations.confirm, question, asked.preview.id)

    async def agree(self, user, question, *request):
        done = await self.confirm(user, question, await self.ask(user, question, *request))
        assert not isinstance(done, confirmations.Asked), "nothing changed, yet it asks again"
        return done

    async def void(self, match):
        return (await self.agree(GM, corrections.VOID, match.number, "a retcon"))[1]

    async def undo(self, entry):
        return (await self.agree(GM, corrections.UNDO, entry.number, "a slip"))[1]

    async def forget(self, user):
        await self.agree(user, privacy.FORGET)

    async def exported(self, user):
        return json.dumps(await self.engine.scan(SERVER, privacy.export, user), default=repr)

    async def everything(self):
        return str([await self.sql(f'SELECT * FROM "{table}"') for table in metadata.tables])

    async def leaders(self, by="richest"):
        return [person.name for person, _ in (await self.read(leaderboard, by)).leaders]

    async def house(self):
        return (await self.engine.scan(SERVER, books.open_books)).house / 100

    async def purses_of(self, user):
        holdings = await self.read(purses.holdings, user)
        return {each.name: each.balance / 100 for each in (holdings.in_use, *holdings.others)}

    async def mina(self, *users):
        found = [(await self.read(purses.holdings, user)).in_use.balance / 100 for user in users]
        return found[0] if len(found) == 1 else found

    async def give(self, user, mina):
        change = payments.grant if mina > 0 else payments.take
        return await self.act(GM, change, user, round(abs(mina) * 100), None, None)

    async def sql(self, statement):
        def run(scope):
            result = scope.connection.execute(sql.text(statement))
            return result.all() if result.returns_rows else None

        return await self.engine.database.write(SERVER, run)

    async def check_books(self):
        faults = (await self.engine.database.scan(NO_SERVER, audit)).faults
        assert faults == [], faults
