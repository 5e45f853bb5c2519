"""Counts SQLite's own steps, so that a query which starts to scan fails without any timing."""

import asyncio
from statistics import mean, median

from bot.engine.core import confirmations, subjects
from bot.engine.economy import payments, purses
from bot.engine.honours import profiles, seasons
from bot.engine.honours.leaderboards import leaderboard
from bot.engine.matches.create import MatchRequest, open_match
from bot.engine.matches.recap import recap_of
from bot.engine.people import characters, limits
from bot.engine.tables import resume
from tests.support.dice import totals
from tests.support.inn import CHANNEL, GM, SERVER, Inn, guest
from tests.support.sqlite_steps import counting_steps


@counting_steps
def everyday_steps(transaction, actor):
    limits.set_loss_cap(transaction, actor, 1000)
    match = open_match(transaction, actor, MatchRequest("craps", 5))
    subjects.mark_shown(transaction, match.subject, 1, 1)
    payments.pay(transaction, actor, guest(0), 1)
    purses.holdings(transaction, actor.user)
    purses.statement(transaction, actor.user, None)
    profiles.profile(transaction, actor.user, None, True)
    characters.names(transaction, actor.user.id)
    open_match(transaction, actor, MatchRequest("darts", 0))
    resume.bring_down(transaction, actor)
    for by in ("richest", "winnings", "wins", "craps"):
        leaderboard(transaction, by)


async def test_everyday_work_does_not_grow_with_the_server(tmp_path):
    counts = []
    async with Inn(str(tmp_path / "alehouse.db")) as inn:
        for size in (50, 1000):
            await inn.act(GM, payments.grant_to_all, [*map(guest, range(size))], 100, None)
            await asyncio.gather(*(inn.open(guest(number), "craps", 5) for number in range(size)))
            inn.dice.load(*totals(7))
            counts.append(await inn.engine.act(inn.actor(guest(-size), SERVER), everyday_steps))
    assert counts[1] < counts[0] * 1.1


@counting_steps
def capped_round_steps(transaction, actor):
    open_match(transaction, actor, MatchRequest("craps", 5))


async def test_rounds_under_a_loss_cap_hardly_slow_as_the_day_goes_on(tmp_path):
    steps = []
    async with Inn(str(tmp_path / "alehouse.db")) as inn:
        await inn.act(guest(0), limits.set_loss_cap, 1000)
        for _ in range(400):
            inn.now += 10
            inn.dice.load(*totals(7))
            steps.append(await inn.act(guest(0), capped_round_steps))
    assert median(steps[-50:]) < 1.1 * median(steps[:50]) and mean(steps) < 1.2 * median(steps)


@counting_steps
def recap_steps(transaction):
    assert recap_of(transaction, CHANNEL, 6).games == {"craps": 1}


async def test_a_recap_reads_only_its_own_channel_and_hours(tmp_path):
    counts = []
    async with Inn(str(tmp_path / "alehouse.db")) as inn:
        for size in (5, 300):
            await asyncio.gather(*(inn.open(guest(number), "craps", 5) for number in range(size)))
            inn.now += 7 * 3600
            elsewhere = [inn.actor(guest(number), channel=CHANNEL + 1) for number in range(size)]
            request = MatchRequest("craps", 5)
            await asyncio.gather(*(inn.engine.act(each, open_match, request) for each in elsewhere))
            await inn.open(guest(0), "craps", 5)
            counts.append(await inn.engine.scan(SERVER, recap_steps))
    assert counts[1] < counts[0] * 1.1


@counting_steps
def profile_steps(transaction):
    assert profiles.profile(transaction, guest(0), None, True).games


async def test_a_profile_does_not_grow_with_matches_or_seasons(tmp_path):
    counts = []
    async with Inn(str(tmp_path / "alehouse.db")) as inn:
        await inn.give(guest(0), 200)
        for size in (1, 40):
            for number in range(size):
                inn.dice.load(*totals(2))
                await inn.open(guest(0), "craps", 5)
                await inn.agree(GM, seasons.CLOSING, f"Season {number} of {size}")
            counts.append(await inn.engine.scan(SERVER, profile_steps))
    assert counts[1] < counts[0] * 1.1


@counting_steps
def closing_steps(transaction, actor, name):
    asked = confirmations.ask(transaction, actor, seasons.CLOSING, name)
    confirmations.confirm(transaction, actor, seasons.CLOSING, asked.preview.id)


async def test_closing_a_season_does_not_grow_with_those_who_played_in_it(tmp_path):
    counts = []
    async with Inn(str(tmp_path / "alehouse.db")) as inn:
        await inn.give(GM, 1)
        for size in (20, 300):
            for player in (guest(0), *map(guest, range(size))):
                inn.dice.load(*totals(7))
                await inn.open(player, "craps", 5)
            counts.append(await inn.act(GM, closing_steps, f"Season of {size}"))
    assert counts[1] < counts[0] * 1.1
