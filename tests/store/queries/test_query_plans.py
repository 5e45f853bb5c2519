"""Counts SQLite's own steps, so that a query which starts to scan fails without any timing."""

import asyncio

from bot.engine import boards
from bot.engine.economy import payments, purses
from bot.engine.matches.create import Opening, open_match
from bot.engine.people import characters, limits
from tests.support.dice import totals
from tests.support.inn import GM, SERVER, Inn, guest


def everyday_steps(work, actor):
    steps = []
    driver = work.connection.connection.driver_connection
    driver.set_progress_handler(lambda: steps.append(1), 1)
    limits.set_loss_cap(work, actor, 1000)
    scene = open_match(work, actor, Opening("craps", 5))
    boards.mark_shown(work, scene.number, scene.version, 1)
    payments.pay(work, actor, guest(0), 1)
    purses.holdings(work, actor.user)
    purses.statement(work, actor.user, None)
    characters.names(work, actor.user.id)
    boards.open_boards(work, actor.user.id)
    for by in ("richest", "winnings", "craps"):
        purses.leaderboard(work, by)
    driver.set_progress_handler(None, 1)
    return len(steps)


async def test_everyday_work_does_not_grow_with_the_server(tmp_path):
    counts = []
    async with Inn(str(tmp_path / "alehouse.db")) as inn:
        for size in (50, 1000):
            await inn.act(GM, payments.grant_to_all, [*map(guest, range(size))], 100, None)
            await asyncio.gather(*(inn.open(guest(number), "craps", 5) for number in range(size)))
            inn.dice.load(*totals(7))
            counts.append(await inn.tavern.act(inn.actor(guest(-size), SERVER), everyday_steps))
    assert counts[1] < counts[0] * 1.1
