"""A standing table in the engine, pressed as its board would be."""

from bot.engine.core import subjects
from bot.engine.matches import holding, moves
from bot.engine.tables import betting, opening, staff
from bot.engine.tables.view import board_of_table
from bot.store.records.subjects import CLOSING
from tests.support.dice import totals
from tests.support.inn import GM, SERVER


class Standing:
    def __init__(self, inn, game="craps", number=None):
        self.inn, self.game, self.number = inn, game, number

    async def _found(self):
        name = self.game.replace("'", "''")
        ((self.number,),) = await self.inn.sql(
            f"SELECT max(number) FROM tables WHERE game = '{name}'"
        )
        return self

    async def open(self, stakes="standard", **terms):
        await self.inn.act(GM, opening.open_table, self.game, stakes, **terms)
        return await self._found()

    async def close(self):
        await self.inn.act(GM, opening.close_table, self.game, None)

    async def deal(self, user, character=None):
        await self.inn.act(user, staff.deal, self.game, character)
        return await self._found()

    async def bank(self, user, character=None, cut=None):
        await self.inn.act(user, staff.bank, self.game, character, cut)
        return await self._found()

    async def leave(self, user):
        return await self.inn.act(user, staff.leave, self.game)

    async def shown(self):
        return (await self.inn.read(board_of_table, self.number)).shown

    async def seen(self):
        shown = await self.shown()
        return betting.Seen(shown.terms, shown.table.rounds_begun)

    async def bet(self, user, stake=10, seen=None):
        await self.inn.act(user, betting.bet, self.number, stake, seen or await self.seen())

    async def take_back(self, user):
        await self.inn.act(user, betting.take_back, self.number)

    async def call(self, user):
        begun = (await self.shown()).table.rounds_begun
        await self.inn.act(user, betting.call_round, self.number, begun)

    async def hold(self, user):
        shown = await self.shown()
        await self.inn.act(user, holding.hold, (shown.in_hand or shown.upcoming).number)

    async def move(self, user, move):
        match = (await self.shown()).in_hand
        await self.inn.act(user, moves.move, match.number, match.prompt, move)

    async def play(self, guest, total, caller=None, stake=10):
        """One round of craps that its first roll decides."""
        self.inn.dice.load(*totals(total))
        await self.bet(guest, stake)
        if (await self.shown()).upcoming:
            await self.call(caller or guest)
        return (await self.shown()).latest

    async def run_out(self):
        shown = await self.shown()
        await self.inn.run_out(shown.in_hand or shown.upcoming)

    async def reach_closing_time(self):
        table = (await self.shown()).table
        self.inn.now = table.closes_at
        await self.inn.engine.write(SERVER, subjects.wake, table.subject, CLOSING)
