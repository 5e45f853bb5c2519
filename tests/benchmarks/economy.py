"""Six months of a server's economy, on the real engine: `python -m tests.benchmarks.economy`.

A fifth of the members are regulars, who want twelve rounds of craps a week: nine against the house,
and three at the tavern's weekly night, where they also order a drink. Two fifths drop in one week
in three, for three rounds. The rest never come. Stakes are 5 to 10, or what they have left. Whoever
comes collects what is due first. The till pays its staff, and its owner draws what is over its
float.
"""

import argparse
import asyncio
import random
import tempfile
from collections import Counter
from contextlib import suppress
from statistics import median

from bot.engine.admin import books
from bot.engine.admin.livelihood import WEEK_SECONDS, Cause
from bot.engine.economy import collecting, wages
from bot.engine.matches.create import MatchRequest, open_match
from bot.engine.taverns import keeping, menu
from bot.errors import Refusal
from bot.money import MINA
from tests.support.dice import seeded_secrets
from tests.support.inn import GM, SERVER, WREN, Inn, guest
from tests.support.tables import Standing
from tests.support.taverns import Alehouse

STREET, STAFF = 777777777777777771, 777777777777777772  # a channel of the house's, and a role
LEAST, MOST, FLOAT, STAFF_WAGE = 5, 10, 500, 20
PRICES = {"Small Beer": 1, "Black Mead": 2, "Stew": 3}


class Town:
    def __init__(self, inn, members, seed):
        self.inn, self.chance, self.tally = inn, random.Random(seed), Counter()
        everybody = [guest(number) for number in range(members)]
        self.regulars = everybody[: members // 5]
        self.visitors = everybody[members // 5 : members * 3 // 5]
        self.staff = self.visitors[: members // 30]

    async def open(self, wage):
        inn = self.inn
        self.tavern = await Alehouse.open(inn, till=FLOAT)
        for name, price in PRICES.items():
            await inn.act(WREN, menu.sell, None, name, price * MINA)
        await inn.act(WREN, keeping.set_wage, None, STAFF, STAFF_WAGE * MINA, 7)
        if wage:
            await inn.act(GM, wages.set_wage, None, SERVER, wage * MINA)

    async def stake_of(self, user):
        stake = min(self.chance.randint(LEAST, MOST), int(await self.inn.mina(user)))
        if user in self.regulars:
            self.tally.update(wanted=1, played=stake >= LEAST)
        return stake if stake >= LEAST else None

    async def visit(self, user, rounds):
        inn = self.inn
        with suppress(Refusal):
            actor = inn.actor(user)._replace(role_ids=[STAFF] * (user in self.staff))
            await inn.engine.act(actor, collecting.collect)
        for _ in range(rounds):
            if stake := await self.stake_of(user):
                actor = inn.actor(user, channel=STREET)
                await inn.engine.act(actor, open_match, MatchRequest("craps", stake))

    async def night(self):
        table = await Standing(self.inn).open()
        for user in self.regulars:
            with suppress(Refusal):
                asked = await self.inn.act(user, menu.look, self.chance.choice([*PRICES]))
                await self.inn.confirm(user, menu.ORDERING, asked)
        for first in [*range(0, len(self.regulars), 5)] * 3:
            seated = self.regulars[first : first + 5]
            bets = [(user, stake) for user in seated if (stake := await self.stake_of(user))]
            for user, stake in bets:
                await table.bet(user, stake)
            if bets and (await table.shown()).upcoming:
                await table.call(bets[0][0])
        await table.close()
        if (spare := await self.tavern.till() - FLOAT) > 0:
            await self.tavern.withdraw(WREN, spare)

    async def week(self):
        for user in self.regulars:
            await self.visit(user, 9)
        for user in self.visitors:
            if user in self.staff or self.chance.random() < 1 / 3:
                await self.visit(user, 3)
        self.inn.now += 4 * 86400
        await self.night()
        await self.inn.sql("DELETE FROM outbox")  # there is no Discord to send it to


async def simulate(address, wage, members=300, weeks=26, seed=1):
    """Gives each week's figures, having checked that the books balance and explain it."""
    figures, held = [], 0
    with seeded_secrets(seed):
        async with Inn(address, scripted=False, first_interaction=1) as inn:
            town = Town(inn, members, seed)
            await town.open(wage)
            for _ in range(weeks):
                began = inn.now
                await town.week()
                inn.now = began + WEEK_SECONDS - 1
                found = await inn.engine.scan(SERVER, books.open_books)
                week = found.livelihood.week
                assert found.audit.faults == [] and Cause.OTHER not in week
                assert sum(week.values()) == found.in_purses - held
                held, inn.now = found.in_purses, began + WEEK_SECONDS
                purses = await inn.mina(*town.regulars)
                figures.append(
                    {
                        "regulars broke": sum(purse < LEAST for purse in purses),
                        "rounds wanted": town.tally.pop("wanted"),
                        "rounds played": town.tally.pop("played"),
                        "median regular": median(purses),
                        "median visitor": median(await inn.mina(*town.visitors)),
                        "in purses": held / MINA,
                        **{cause.name.lower(): gain / MINA for cause, gain in week.items()},
                    }
                )
    return figures


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.economy")
    parser.add_argument("--wage", type=int, default=40, help="for @everyone, each week; 0 for none")
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(simulate(f"{folder}/economy.db", parser.parse_args().wage))
    for number, week in enumerate(figures, 1):
        print(f"Week {number}:", ", ".join(f"{name} {value:,g}" for name, value in week.items()))


if __name__ == "__main__":
    main()
