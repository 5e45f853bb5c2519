"""A tavern in the engine alone."""

from bot.engine.taverns import keeping, opening
from tests.support.inn import CHANNEL, GM, WREN


class Alehouse:
    """Wren owns it, and a GM has filled its till, unless the test says otherwise."""

    def __init__(self, inn, record):
        self.inn, self.name, self.number, self.account = (
            inn,
            record.name,
            record.number,
            record.till,
        )

    @classmethod
    async def open(cls, inn, name="The Anvil", owner=WREN, channel=CHANNEL, till=100):
        tavern = cls(inn, (await inn.act(GM, opening.open_tavern, name, owner, channel)).tavern)
        if till:
            await inn.give(GM, till)
            await tavern.deposit(GM, till)
        return tavern

    async def deposit(self, user, mina):
        return (await self.inn.act(user, keeping.deposit, self.name, round(mina * 100))).entry

    async def withdraw(self, user, mina, to=None):
        return (await self.inn.act(user, keeping.withdraw, self.name, round(mina * 100), to)).entry

    async def till(self):
        return await self.inn.read(lambda transaction: transaction.balance(self.account) / 100)

    async def close(self):
        return await self.inn.agree(GM, opening.CLOSING, self.name)
