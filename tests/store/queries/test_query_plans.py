"""Counts SQLite's own steps, so that a query which starts to scan fails without any timing."""

import asyncio
from statistics import mean, median

import pytest

from bot.engine.admin import privacy
from bot.engine.core import confirmations, subjects
from bot.engine.economy import payments, purses
from bot.engine.honours import profiles, seasons
from bot.engine.honours.leaderboards import leaderboard
from bot.engine.matches.create import MatchRequest, open_match
from bot.engine.matches.recap import recap_of
from bot.engine.people import characters, limits
from bot.engine.tables import resume
from bot.engine.tournaments import entering, organising
from bot.store.queries.tournaments import has_entered
from bot.store.records import metadata
from tests.benchmarks.loss_caps import cap_the_bank, cap_the_player
from tests.support.dice import totals
from tests.support.inn import CHANNEL, GM, SERVER, Inn, guest
from tests.support.sqlite_steps import counting_steps
from tests.support.tournaments import Cup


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
    transaction.react()


@pytest.mark.parametrize("set_cap", [cap_the_player, cap_the_bank])
async def test_rounds_under_a_loss_cap_hardly_slow_as_the_day_goes_on(tmp_path, set_cap):
    async def play(total):
        inn.now += 20
        inn.dice.load(*totals(total))
        return await inn.act(guest(0), capped_round_steps)

    async with Inn(str(tmp_path / "alehouse.db")) as inn:
        await inn.give(guest(0), 1000)
        await set_cap(inn)
        steps = await asyncio.gather(*map(play, [7, 2] * 100))
    assert median(steps[-20:]) < 1.1 * median(steps[:20]) and mean(steps) < 1.2 * median(steps)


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


async def copy_tournament(inn, number, copies):
    """As if many others had held and entered it, long ago and in its channel."""
    changes = {
        "tournaments": {"number": "n", "finished_at": "n", "organiser_id": "-n"},
        "entrants": {"tournament": "n", "member_id": "-n", "character_id": "-n"},
        "bouts": {"tournament": "n"},
    }
    for table, changed in changes.items():
        names = metadata.tables[table].c.keys()
        await inn.sql(
            f"""INSERT INTO {table} ({", ".join(names)}) WITH RECURSIVE copies (n) AS (
                SELECT 1000 UNION ALL SELECT n + 1 FROM copies WHERE n < 1000 + {copies})
            SELECT {", ".join(changed.get(name, name) for name in names)}
            FROM {table}, copies WHERE {next(iter(changed))} = {number}"""
        )


def hold_a_tournament(transaction, actor):
    number = organising.open_tournament(transaction, actor, organising.Request("darts", "Cup", 5))
    for player in map(guest, range(3)):
        limits.set_loss_cap(transaction, actor._replace(user=player), 1000)
        entering.enter(transaction, actor._replace(user=player), number)
    organising.start(transaction, actor, number)
    transaction.react()
    resume.bring_down(transaction, actor)


def forget_an_entrant(transaction, actor):
    actor = actor._replace(user=guest(0))
    privacy.FORGET.carry_out(transaction, actor, privacy.FORGET.plan(transaction, actor))


@pytest.mark.parametrize(
    "work",
    [
        hold_a_tournament,
        forget_an_entrant,
        lambda transaction, _: privacy.export(transaction, guest(0)),
        lambda transaction, _: recap_of(transaction, CHANNEL, 6),
        lambda transaction, _: has_entered(transaction, 2, 2),
    ],
    ids=["holding", "forgetting", "export", "recap", "has entered"],
)
async def test_work_does_not_grow_with_the_tournaments_that_have_been_held(tmp_path, work):
    counts = []
    for copies in (1, 2000):
        async with Inn(str(tmp_path / f"{copies}.db")) as inn:
            cup = await Cup.started(inn, 3, fee=5)
            await cup.play_out()
            await copy_tournament(inn, cup.number, copies)
            inn.dice.load(1, 1)
            counts.append(await inn.act(GM, counting_steps(work)))
    assert counts[1] < counts[0] * 1.1
