"""What befalls a tournament from outside it: restores, lost channels, cards, imports and damage."""

import pytest

from bot.engine.admin import corrections, own_games, retiring, upkeep
from bot.engine.core import subjects
from bot.engine.core.long_jobs.purging import PURGE_AFTER_SECONDS
from bot.engine.honours import seasons
from bot.engine.moving_in import cast
from bot.engine.people import characters
from bot.engine.scheduler import Scheduler
from bot.engine.tournaments import entering, organising
from bot.games.bracket import FINAL
from bot.games.own.book import BOOK
from bot.games.own.cards import PotCard
from bot.games.own.reading import read_card
from bot.money import LARGEST_PURSE, MOST_MINA
from bot.rosters.roster import Row
from bot.store.queries.audit import audit
from bot.store.records.matches import Status
from bot.store.records.subjects import TOURNAMENT, Subject
from bot.store.shards import Shard
from tests.support import cards, rosters
from tests.support.databases import needs_sqlite
from tests.support.inn import BRYNJA, GM, SERVER, TOM, WREN, Inn, guest
from tests.support.refusals import refused
from tests.support.restores import back_up, restore
from tests.support.simulation.invariants import check_tables
from tests.support.simulation.knockouts import check_tournaments
from tests.support.time import SteppedTime
from tests.support.tournaments import Cup


@pytest.fixture
async def inn(inn):
    yield inn
    await check_tournaments(inn)
    await check_tables(inn)


@needs_sqlite
@pytest.mark.parametrize("is_ruined", [False, True])
async def test_a_draw_that_a_restore_undoes_is_not_made_with_the_same_dice(inn, is_ruined):
    cup = await Cup.open(inn, 3, fee=10)
    back_up(inn)
    await inn.act(GM, organising.start, cup.number)
    shown = await inn.sql("SELECT seed FROM tournaments")
    await restore(inn, is_ruined)
    assert await inn.sql("SELECT seed FROM tournaments") != shown
    assert (await cup.shown()).can_start


@needs_sqlite
@pytest.mark.parametrize("is_ruined", [False, True])
async def test_a_restore_plays_again_the_bouts_whose_dice_may_have_been_seen(inn, is_ruined):
    cup = await Cup.started(inn, 4, fee=10)
    before = (await cup.shown()).matches
    await inn.back(BRYNJA, before[2], 0, 5)
    back_up(inn)
    await cup.play(2)
    await restore(inn, is_ruined)
    after = (await cup.shown()).matches
    assert (after[2] != before[2], after[3] != before[3]) == (True, is_ruined)
    await cup.play_out()
    assert [await inn.mina(BRYNJA), *await cup.purses()] == [100, 130, 90, 90, 90]


@needs_sqlite
async def test_entrants_who_were_forgotten_since_a_backup_forfeit_when_it_is_restored(inn):
    cup = await Cup.started(inn, 4, fee=10, split="70/30")
    back_up(inn)
    for position in (0, 3):
        await inn.forget(guest(position))
    await restore(inn, is_ruined=False)
    assert (await cup.play_out()).bracket.champion == 1
    assert "Guest 0" not in (stored := await inn.everything()) and "Guest 3" not in stored


async def retire(inn):
    await inn.act(guest(0), characters.create, "Heir", None)
    await inn.agree(guest(0), retiring.RETIRE, "Guest 0", None)


async def give_away(inn):
    await inn.act(GM, cast.give, "Guest 0", guest(1), guest(0))


async def forget(inn):
    await inn.forget(guest(0))


@pytest.mark.parametrize("go", [retire, give_away, forget])
async def test_a_champion_who_has_gone_forfeits_a_final_that_is_voided(inn, go):
    cup = await Cup.started(inn, 3, fee=10, split="70/30")
    await cup.play_out()
    await go(inn)
    await inn.void(await cup.match(FINAL))
    assert (await cup.shown()).prizes == {1: 2100, 0: 900}
    assert (await inn.purses_of(guest(1)))["Guest 1"] == 111 and await inn.house() == 0


async def test_a_void_that_takes_instalments_refills_the_pot_before_it_pays_again(inn, monkeypatch):
    monkeypatch.setattr(corrections, "POST", corrections.POST._replace(size=1))
    cup = await Cup.started(inn, 3, fee=10)
    await cup.play_out()
    await retire(inn)
    await inn.void(await cup.match(FINAL))
    await inn.engine.long_jobs.finish(SERVER)
    assert await cup.purses() == [90, 120, 90] and await inn.house() == 0


async def test_a_final_that_is_played_again_counts_in_the_season_that_it_ends_in(inn):
    cup = await Cup.started(inn, 3, fee=10)
    await cup.play_out()
    await inn.agree(GM, seasons.CLOSING, "Autumn")
    inn.now += 60
    await inn.void(await cup.match(FINAL))
    await cup.play(FINAL, winner=1)
    gains = "SELECT season, net FROM standings WHERE game = '*' AND net > 0 ORDER BY 1"
    assert await inn.sql(gains) == [(0, 2000), (2, 2000)]
    assert await inn.sql("SELECT * FROM titles WHERE source_kind = 'most winnings'") == []


async def test_the_largest_purses_play_for_all_that_they_have(inn):
    for user in (GM, *map(guest, range(3))):
        await inn.give(user, MOST_MINA - 100)
    cup = await Cup.started(inn, 3, fee=MOST_MINA, prize=LARGEST_PURSE)
    await inn.give(guest(0), MOST_MINA)
    await cup.play_out()
    assert await cup.purses() == [5 * MOST_MINA, 0, 0]
    await inn.void(await cup.match(FINAL))
    await cup.cancel()
    assert await cup.purses() == [2 * MOST_MINA, MOST_MINA, MOST_MINA]


async def test_a_purge_leaves_nothing_of_it(inn):
    await Cup.started(inn, 3, fee=10)
    await inn.engine.write(SERVER, upkeep.mark_presence, False)
    inn.now += PURGE_AFTER_SECONDS
    await upkeep.review_servers(inn.engine, Shard(), lambda _: False)
    for table in ("tournaments", "entrants", "bouts", "timers", "accounts"):
        assert await inn.sql(f"SELECT * FROM {table}") == []


@pytest.mark.parametrize(("game", "purses"), [("darts", [90, 90, 120]), ("wager", [100] * 3)])
async def test_its_clocks_end_it_in_a_channel_that_bars_the_bot(inn, game, purses):
    cup = await Cup.started(inn, 3, game, fee=10)
    subject = Subject(SERVER, TOURNAMENT, cup.number)
    await inn.engine.write(SERVER, subjects.mark_shown, subject, 1, 1)
    await inn.engine.write(SERVER, subjects.mark_unreachable, subject)
    while (shown := await cup.shown()).is_open:
        match = await cup.match(shown.bracket.to_play[0])
        await inn.engine.write(SERVER, subjects.mark_unreachable, match.subject)
        await inn.idle_to_the_end(await inn.view_match(match))
    assert sorted(await cup.purses()) == purses


async def test_one_whose_board_nobody_ever_saw_returns_its_prize(inn):
    cup = await Cup.open(inn, prize=500)
    await inn.engine.write(
        SERVER, subjects.mark_unreachable, Subject(SERVER, TOURNAMENT, cup.number)
    )
    assert (await cup.shown()).status == Status.CANCELLED and await inn.mina(GM) == 100


@pytest.mark.parametrize("is_replaced", [False, True])
async def test_it_keeps_the_card_that_it_opened_with(inn, is_replaced):
    by_kind = {isinstance(read_card(text), PotCard): text for text in BOOK.values()}
    name = await cards.add(inn, by_kind[True])
    cup = await Cup.started(inn, 3, name, fee=10)
    await inn.agree(GM, own_games.REMOVING, name)
    if is_replaced:
        await cards.add(inn, f"name: {name}\n" + by_kind[False].partition("\n")[2])
    while (shown := await cup.shown()).is_open:
        await inn.idle_to_the_end(await cup.match(shown.bracket.to_play[0]))
    assert sorted(await cup.purses()) == [90, 90, 120]


async def test_an_import_neither_takes_an_entrant_from_their_member_nor_touches_the_pot(inn):
    cup = await Cup.started(inn, 3, fee=10)
    rows = [Row("row 2", guest(0).id, "Guest 0", 500, ""), Row("row 3", TOM.id, "Guest 1", 700, "")]
    assert (await rosters.answered(inn, rows)).plan.in_pots == [("Guest 0", 1000)]
    await rosters.bring_in(inn, rows)
    await cup.play_out()
    assert await cup.purses() == [35, 90, 90]


async def test_an_entrant_plays_on_when_the_import_that_made_them_is_undone(inn):
    entry = await rosters.bring_in(inn, rosters.by_name(("Hilda", "guest0", 50)))
    await rosters.claim(inn, guest(0))
    cup = await Cup.started(inn, 3, fee=10)
    await inn.undo(entry)
    shown = await cup.play_out()
    assert shown.entrants[shown.bracket.champion].name == "Hilda"
    assert sum((await inn.purses_of(guest(0))).values()) == 120


@pytest.mark.parametrize(("times", "purses"), [(3, [120, 90, 90]), (4, [100] * 3)])
async def test_a_damaged_bout_is_refunded_and_played_again_but_not_for_ever(inn, times, purses):
    time = SteppedTime(inn)
    Scheduler(inn.engine, time.background)
    cup = await Cup.started(inn, 3, fee=10)
    for _ in range(times):
        damaged = await cup.match(3)
        await inn.back(BRYNJA, damaged.number, 0, 5)
        await inn.sql(f"UPDATE matches SET terms = '' WHERE number = {damaged.number}")
        with refused("match_damaged"):
            await inn.act(guest(1), entering.come_to_bout, cup.number)
        await time.advance(damaged.deadline - inn.now)
    await time.background.close()
    await cup.play_out()
    assert [await inn.mina(BRYNJA), *await cup.purses()] == [100, *purses]


@pytest.mark.parametrize(
    ("stage", "tampering", "fault"),
    [
        (Cup.open, "UPDATE entrants SET fee = 1100", "holds 30 and has paid 0, of a pot of 33"),
        (Cup.open, "UPDATE tournaments SET status = 'cancelled'", "holds 30 and has paid 0"),
        (Cup.open, "DELETE FROM timers", "takes entries, but has no timer"),
        (Cup.started, "UPDATE tournaments SET status = 'finished'", "holds 30 and has paid 0"),
        (Cup.started, "UPDATE matches SET status = 'cancelled'", "whether it is in play"),
    ],
)
async def test_the_audit_finds_a_pot_that_is_out_or_a_tournament_that_has_stuck(
    address, stage, tampering, fault
):
    async with Inn(address) as inn:
        await stage(inn, 3, fee=10, organiser=WREN)
        await inn.sql(tampering)
        assert fault in str((await inn.engine.scan(SERVER, audit)).faults)
