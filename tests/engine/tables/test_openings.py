import json
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from bot.engine.admin import own_games, upkeep
from bot.engine.core import outbox
from bot.engine.scheduler import Scheduler, Shard
from bot.engine.tables import nights, planning
from bot.games.own.book import BOOK
from bot.store.records.tables import TABLES
from tests.support import cards
from tests.support.databases import needs_sqlite
from tests.support.inn import BRYNJA, GM, SERVER, TOM, WREN
from tests.support.refusals import refused
from tests.support.restores import back_up, restore
from tests.support.tables import Standing
from tests.support.time import SteppedTime

HOUR = 3600
ROLE = 555555555555555555


def utc(wall):
    return datetime.fromisoformat(f"2027-{wall}").replace(tzinfo=ZoneInfo("UTC")).timestamp()


class Hours:
    """It begins on the morning of Friday 15 January 2027."""

    def __init__(self, inn):
        self.inn, self.time = inn, SteppedTime(inn)
        self.scheduler = Scheduler(inn.engine, self.time.background)

    async def plan(self, opens="fri 8pm", game="craps", **terms):
        request = planning.Request(game, opens, **{"minutes": 180, "stakes": None} | terms)
        return (await self.inn.act(GM, planning.plan, request))[1].opening

    async def reach(self, wall):
        await self.time.advance(utc(wall) - self.inn.now)

    async def be_away_until(self, wall, meanwhile=None):
        await self.time.background.close()
        self.inn.engine.listeners.clear()
        self.inn.now = utc(wall)
        if meanwhile:
            await meanwhile()
        self.__init__(self.inn)
        await self.scheduler.resume(Shard())
        await self.time.advance(0)

    async def next(self):
        return [each.opening.opens_at for each in await self.inn.read(planning.to_come)]

    async def tables(self):
        return await self.inn.read(lambda scope: TABLES.where(scope, closed=False))

    async def standing(self, game="craps"):
        (table,) = [each for each in await self.tables() if each.game == game]
        return Standing(self.inn, game, table.number)

    async def logged(self, kind):
        return len(await self.inn.sql(f"SELECT 1 FROM entries WHERE detail LIKE '%\"{kind}\"%'"))

    async def waiting(self, topic):
        return len(await self.inn.sql(f"SELECT 1 FROM outbox WHERE topic = '{topic}'"))


@pytest.fixture
async def hours(inn, monkeypatch):
    monkeypatch.setattr("bot.engine.scheduler.PULSE_SECONDS", 1000 * 24 * HOUR)
    hours = Hours(inn)
    yield hours
    await hours.time.background.close()


async def test_an_opening_comes_once_with_its_terms(inn, hours):
    await hours.plan(dealer=TOM, dealer_cut=10, pace="posts", threads=True)
    await hours.reach("01-15 19:59")
    assert await hours.tables() == []
    await hours.reach("01-15 20:00")
    (table,) = await hours.tables()
    assert table.high and table.dealer_id and table.covers_threads
    assert (table.house_cut, table.pace, table.closes_at) == (10, "posts", utc("01-15 23:00"))
    await hours.reach("01-30 00:00")
    assert await hours.tables() == await hours.next() == await inn.sql("SELECT * FROM timers") == []


@pytest.mark.parametrize(
    ("opens", "since", "moments"),
    [
        ("fri 8pm", "03-25 00:00", ["03-26 20:00", "04-02 19:00"]),
        ("sun 01:30", "03-20 00:00", ["03-21 01:30", "03-28 01:30", "04-04 00:30"]),
        ("sun 01:30", "03-27 00:00", ["03-28 01:30", "04-04 00:30"]),
        ("sun 01:30", "10-23 00:00", ["10-24 00:30", "10-31 00:30", "11-07 01:30"]),
    ],
)
async def test_a_weekly_one_keeps_to_the_wall_clock(inn, hours, opens, since, moments):
    inn.now = utc(since)
    await inn.set(time_zone="europe/london")
    await hours.plan(opens, weekly=True, minutes=30)
    for moment in moments:
        assert await hours.next() == [utc(moment)]
        await hours.reach(moment)
    assert await hours.logged("high_table_opened") == len(moments)


async def test_a_new_zone_moves_a_typed_time_and_not_a_timestamp(inn, hours):
    await hours.plan(weekly=True)
    await hours.plan(f"<t:{utc('01-16 19:00'):.0f}>", weekly=True)
    await hours.reach("01-15 21:00")
    await inn.set(time_zone="America/New York")
    assert await hours.next() == [utc("01-16 19:00"), utc("01-23 01:00")]
    await hours.reach("03-21 00:00")
    assert await hours.next() == [utc("03-27 00:00"), utc("03-27 18:00")]


async def test_a_start_follows_the_hosts_new_zone(inn, hours):
    await hours.plan()
    await inn.sql(f"UPDATE servers SET rules = '{json.dumps({'time_zone': 'Europe/Berlin'})}'")
    await upkeep.review_tables(inn.engine, Shard())
    await hours.reach("01-15 19:00")
    assert await hours.tables()


@pytest.mark.parametrize("zone", ["Mars/Olympus", "EST", "../../etc", "Europe", "+2"])
async def test_a_zone_must_be_a_known_place(inn, zone):
    with refused("not_a_time_zone"):
        await inn.set(time_zone=zone)


async def test_after_an_outage_it_opens_late_and_closes_on_time(hours):
    await hours.plan(weekly=True, role_id=ROLE)
    await hours.be_away_until("01-29 22:00")
    assert [table.closes_at for table in await hours.tables()] == [utc("01-29 23:00")]
    assert await hours.logged("opening_missed") == 2
    await hours.be_away_until("01-29 22:30")
    assert await hours.waiting(outbox.INVITATION) == 1
    assert await hours.next() == [utc("02-05 20:00")]


async def test_a_missed_night_calls_nobody_and_loses_no_other(hours):
    await hours.plan(weekly=True, role_id=ROLE)
    await hours.plan(game="darts")
    await hours.be_away_until("01-15 23:00")
    assert not await hours.tables() and not await hours.waiting(outbox.INVITATION)
    assert await hours.next() == [utc("01-22 20:00")]


@needs_sqlite
async def test_a_restore_goes_on_from_now_and_gives_no_number_twice(inn, hours):
    await hours.plan(weekly=True, dealer=TOM)
    back_up(inn)
    lost = await hours.plan("sat 8pm")
    await inn.forget(TOM)
    await hours.be_away_until("01-18 12:00", partial(restore, inn))
    await hours.plan("sun 8pm")
    with refused("opening_is_gone"):
        await inn.act(GM, planning.cancel, lost.number)
    await hours.reach("01-22 20:00")
    assert [table.dealer_id for table in await hours.tables()] == [None]


@needs_sqlite
@pytest.mark.parametrize(
    ("stopped", "is_ruined", "pings"),
    [("19:00", False, 1), ("20:30", False, 0), ("20:30", True, 0)],
)
async def test_a_restore_in_mid_night_opens_its_table_and_pings_only_if_it_had_not(
    inn, hours, stopped, is_ruined, pings
):
    await hours.plan(weekly=True, role_id=ROLE, dealer=TOM)
    back_up(inn)
    await hours.reach(f"01-15 {stopped}")
    await hours.be_away_until("01-15 21:00", partial(restore, inn, is_ruined))
    assert [table.closes_at for table in await hours.tables()] == [utc("01-15 23:00")]
    assert await hours.waiting(outbox.INVITATION) == pings
    assert await hours.next() == [utc("01-22 20:00")]


@needs_sqlite
@pytest.mark.parametrize(
    ("backed_up", "stopped", "recaps"),
    [("19:00", "23:30", 0), ("21:00", "23:30", 0), ("21:00", "22:00", 1)],
)
async def test_a_night_that_a_restore_undoes_is_neither_missed_nor_summed_up_twice(
    inn, hours, backed_up, stopped, recaps
):
    await hours.plan(dealer=TOM)
    await hours.reach(f"01-15 {backed_up}")
    back_up(inn)
    await hours.reach(f"01-15 {stopped}")
    await hours.be_away_until("01-16 09:00", partial(restore, inn))
    assert (await hours.waiting(outbox.RECAP), await hours.logged("opening_missed")) == (recaps, 0)
    assert await hours.tables() == []


async def test_a_dealer_has_it_in_their_export_and_a_forget_leaves_the_bot_to_deal(inn, hours):
    await hours.plan(dealer=TOM)
    assert [each["game"] for each in json.loads(await inn.exported(TOM))["openings"]] == ["craps"]
    await inn.forget(TOM)
    await hours.reach("01-15 20:00")
    assert [table.dealer_id for table in await hours.tables()] == [None]


async def test_a_table_that_is_open_keeps_its_bets_and_dealer_unless_one_is_named(inn, hours):
    table = await Standing(inn).deal(TOM)
    await hours.plan("08:01", stakes="standard")
    await hours.plan("08:02", dealer=WREN)
    await table.bet(BRYNJA)
    await hours.reach("01-15 08:01")
    shown = await table.shown()
    assert shown.upcoming and shown.offer.dealer.name == "Tom" and shown.table.closes_at
    await hours.reach("01-15 08:02")
    assert (await table.shown()).offer.dealer.name == "Wren"


async def test_the_recap_waits_for_the_last_round_and_is_one_for_a_channel(inn, hours):
    for game in ("craps", "blackjack"):
        await hours.plan(game=game, minutes=1)
    await hours.reach("01-15 20:00:30")
    inn.dice.load(10, 9, 10, 8)
    table = await hours.standing("blackjack")
    await table.bet(BRYNJA)
    await hours.reach("01-15 20:01")
    assert not await hours.tables() and not await hours.waiting(outbox.RECAP)
    await table.move(BRYNJA, "stand")
    await hours.reach("01-15 21:00")
    assert await hours.waiting(outbox.RECAP) == 1


async def test_a_table_that_was_not_planned_posts_no_recap(inn, hours):
    table = await Standing(inn).open(minutes=5)
    await table.play(BRYNJA, 7)
    await hours.reach("01-15 09:00")
    assert not await hours.tables() and not await hours.waiting(outbox.RECAP)


async def test_a_whole_week_of_minutes_never_leaves_it_closed(hours):
    await hours.plan(weekly=True, minutes=planning.WEEK_MINUTES)
    await hours.reach("01-29 20:01")
    assert [table.closes_at for table in await hours.tables()] == [utc("02-05 20:00")]


async def test_a_forum_opens_with_no_recap(hours):
    await hours.plan(in_forum=True)
    await hours.reach("01-15 20:00")
    (table,) = await hours.tables()
    assert table.in_forum and table.covers_threads and table.recap_from is None


async def test_a_replaced_card_still_opens_and_a_removed_one_is_cancelled(inn, hours):
    def card(kind):
        text = next(each for each in BOOK.values() if f"kind: {kind}" in each)
        return "\n".join(["name: Bones", *text.splitlines()[1:]])

    name = await cards.add(inn, card("house"))
    await hours.plan(game=name, weekly=True, dealer_cut=10)
    await cards.add(inn, card("contest"))
    await hours.reach("01-15 20:00")
    assert [table.house_cut for table in await hours.tables()] == [0]
    done = await inn.agree(GM, own_games.REMOVING, name)
    assert (done.plan.tables, done.plan.openings) == (1, 1)
    assert not await hours.next() and await hours.logged("its_game_is_gone") == 1


async def test_one_that_fails_is_cancelled_in_the_log(hours, monkeypatch):
    monkeypatch.setattr(nights, "_open", None)
    await hours.plan(weekly=True)
    await hours.reach("01-15 20:00")
    assert not await hours.next() and await hours.logged("it_failed") == 1


async def test_nothing_opens_in_a_server_that_has_removed_the_bot(inn, hours):
    await hours.plan(weekly=True)
    await inn.engine.write(SERVER, upkeep.mark_presence, False)
    await hours.reach("01-15 20:00")
    assert not await hours.tables() and await hours.next() == [utc("01-22 20:00")]


async def test_terms_are_checked_when_it_is_planned(hours):
    for minutes in (None, 0, planning.WEEK_MINUTES + 1):
        with refused("weekly_needs_minutes", "10,080"):
            await hours.plan(weekly=True, minutes=minutes)
    with refused("no_bank_at_game"):
        await hours.plan(game="darts", dealer_cut=5)
    with refused("no_dealer_in_forum"):
        await hours.plan(in_forum=True, dealer=TOM)


async def test_only_so_many_are_to_come_and_the_same_one_again_replaces_itself(hours):
    for minute in range(planning.MOST_OPENINGS):
        await hours.plan(f"20:{minute:02}")
    with refused("too_many_openings", "25"):
        await hours.plan("21:00")
    with refused("opens_then_already"):
        await hours.plan("20:00", weekly=True)
    await hours.plan("20:00", minutes=5)
    await hours.reach("01-15 20:00")
    assert [table.closes_at for table in await hours.tables()] == [utc("01-15 20:05")]
