"""Imports, their undoing and purges go in pieces, which nobody may ever see."""

import asyncio

import pytest

from bot.engine.admin import books, corrections, upkeep
from bot.engine.core.confirmations import Asked
from bot.engine.core.long_jobs import jobs, purging
from bot.engine.economy import payments
from bot.engine.people import characters
from bot.errors import Busy, InDoubt, Repeated
from bot.rosters.roster import Row
from bot.store.queries.people import unclaimed
from bot.store.shards import Shard
from tests.support.databases import needs_postgres
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN, TOM, WREN, Inn
from tests.support.long_jobs import cut_short, make_pieces_tiny
from tests.support.refusals import refused
from tests.support.rosters import bring_in, by_name, confirm, previewed

GUESTS = (BRYNJA, THRAIN, TOM, WREN)
ROWS = [Row(f"row {user.id}", user.id, None, 700, user.name) for user in GUESTS]
NEIGHBOUR = SERVER + 1


@pytest.fixture(autouse=True)
def tiny_pieces(monkeypatch):
    make_pieces_tiny(monkeypatch)


async def restart(inn):
    await inn.check_books()  # as a backup made just then would be
    await inn.engine.close()
    await inn.engine.open(inn.address)


async def undo(inn, entry):
    asked = await inn.ask(GM, corrections.UNDO, entry.number, "a slip")
    return await corrections.confirm_undo(inn.engine, inn.actor(GM), asked.preview.id)


async def supply(inn):
    return (await inn.engine.scan(SERVER, books.open_books)).in_purses / 100


async def purge(inn):
    await inn.engine.write(SERVER, upkeep.mark_presence, False)
    inn.now += purging.PURGE_AFTER_SECONDS
    await upkeep.review_servers(inn.engine, Shard(), lambda server: server != SERVER)


@pytest.mark.parametrize("pieces", range(5))
async def test_an_import_or_its_undo_that_is_cut_short_is_whole_when_next_seen(inn, pieces):
    with cut_short(inn, pieces) as raised:
        await bring_in(inn, ROWS)
    assert raised.type is InDoubt
    await restart(inn)
    with refused("not_covered"):
        await inn.act(WREN, payments.pay, TOM, 5000)
    assert await inn.mina(*GUESTS) == [7] * 4
    entry = await bring_in(inn, [row._replace(amount=900) for row in ROWS])
    with cut_short(inn, pieces):
        await undo(inn, entry)
    await restart(inn)
    assert await inn.mina(*reversed(GUESTS)) == [7] * 4


async def test_characters_are_handed_over_and_closed_in_pieces_too(inn):
    sheet = by_name(("Hilda", "brynja", 5), ("Ulf", "tom", 6), ("Sif", "wren", 7))
    await undo(inn, await bring_in(inn, sheet))
    assert await inn.read(unclaimed) == []
    await bring_in(inn, sheet)
    await bring_in(inn, [sheet[0]._replace(user_id=BRYNJA.id), sheet[1]._replace(user_id=TOM.id)])
    assert [await inn.purses_of(user) for user in (BRYNJA, TOM)] == [{"Hilda": 5}, {"Ulf": 6}]


async def test_a_member_who_runs_out_of_room_meanwhile_brings_a_new_preview(inn, monkeypatch):
    for module in ("moving_in.imports", "moving_in.recognising", "people.handover"):
        monkeypatch.setattr(f"bot.engine.{module}.MOST_CHARACTERS", 2)
    await inn.give(BRYNJA, 1)
    (row,) = by_name(("Hilda", "brynja", 5))
    await bring_in(inn, [row])
    asked = await previewed(inn, [row._replace(user_id=BRYNJA.id), ROWS[2]])
    outcome = await confirm(inn, asked, lambda *_: inn.act(BRYNJA, characters.create, "Ulf", None))
    assert isinstance(outcome, Asked) and len(outcome.plan.skipped) == 1


async def test_other_servers_play_between_the_pieces_and_its_own_sees_none(inn, monkeypatch):
    asked, grants = await previewed(inn, ROWS), []
    monkeypatch.setattr(jobs, "HELD_SECONDS", 0.01)

    async def between_pieces():
        if await inn.sql("SELECT 1 FROM instalments"):
            actor = inn.actor(GM, NEIGHBOUR)
            grants.append(await inn.engine.act(actor, payments.grant, TOM, 100, None, None))
            for attempt in (supply(inn), inn.mina(WREN), inn.give(WREN, -50)):
                with refused("server_held"):
                    await attempt

    monkeypatch.setattr(inn.engine.database, "fold_log", between_pieces)
    await confirm(inn, asked)
    assert (len(grants), await supply(inn)) == (7, 28)


async def test_a_write_waits_for_a_plan_and_a_read_does_not(inn, monkeypatch):
    await inn.give(BRYNJA, 1)
    loop, actor = asyncio.get_running_loop(), inn.actor(GM)
    monkeypatch.setattr(jobs, "HELD_SECONDS", 0.05)

    async def meanwhile():
        with refused("server_held"):
            await inn.give(BRYNJA, 5)
        return await inn.mina(BRYNJA)

    def plan(_):
        return asyncio.run_coroutine_threadsafe(meanwhile(), loop).result()

    assert await inn.engine.long_jobs.act(actor, plan, lambda _, seen: seen) == 101
    with pytest.raises(Repeated):
        await inn.engine.long_jobs.act(actor, plan, lambda _, seen: seen)
    assert (await inn.give(BRYNJA, 5)).balance == 10600


async def test_a_plan_that_fails_leaves_the_server_free(inn):
    with pytest.raises(ZeroDivisionError):
        await inn.engine.long_jobs.act(inn.actor(GM), lambda _: 1 / 0, None)
    assert (await inn.give(BRYNJA, 5)).balance == 10500


@needs_postgres
async def test_a_plan_is_dropped_if_another_process_has_written_meanwhile(inn):
    loop = asyncio.get_running_loop()
    async with Inn(inn.address) as other:

        def plan(_):
            asyncio.run_coroutine_threadsafe(other.give(BRYNJA, 5), loop).result()

        with pytest.raises(Busy):
            await inn.engine.long_jobs.act(inn.actor(GM), plan, lambda *_: None)


@pytest.mark.parametrize("pieces", [0, 1, 4, 8])
@pytest.mark.parametrize("comes_back", [False, True])
async def test_a_purge_that_is_cut_short_leaves_no_half_ledger(inn, pieces, comes_back):
    await inn.duel()
    await bring_in(inn, ROWS)
    await inn.engine.act(inn.actor(GM, NEIGHBOUR), payments.grant, TOM, 100, None, None)
    with cut_short(inn, pieces):
        await purge(inn)
    await restart(inn)
    if comes_back:
        assert (await supply(inn), await inn.mina(TOM)) == (0, 100)
    else:
        await upkeep.review_servers(inn.engine, Shard(), lambda server: server != SERVER)
    everything = await inn.everything()
    assert str(SERVER) not in everything and str(NEIGHBOUR) in everything


async def test_a_sweep_goes_on_until_nothing_old_is_left(inn):
    for _ in range(7):
        await inn.give(BRYNJA, 1)
    inn.now += 2 * upkeep.DAY_SECONDS
    await inn.give(BRYNJA, 1)
    await upkeep.sweep(inn.engine)
    assert await inn.sql("SELECT count(*) FROM interactions") == [(1,)]
