from unittest.mock import AsyncMock

import pytest

from bot.engine.admin import books, corrections, imports
from bot.engine.economy import confirmations, purses
from bot.engine.people import characters, members
from bot.facts import Fact
from bot.rosters.reading import read_roster
from bot.rosters.roster import Row
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN, TOM
from tests.support.refusals import refused

ROWS = [
    Row("row 2", BRYNJA.id, "BRYNJA", 125000),
    Row("row 3", BRYNJA.id, "Old Tom", 750),
    Row("row 4", THRAIN.id, "Dáin", 4000),
    Row("row 5", TOM.id, None, 0),
]


async def bring_in(inn, rows, server=SERVER):
    preview = await inn.engine.act(inn.actor(GM, server), imports.hold, rows, None)
    return await imports.carry_out(inn.engine, inn.actor(GM, server), preview, AsyncMock())


async def test_an_import_sets_purses_and_a_second_changes_nothing(inn):
    await inn.act(BRYNJA, members.welcome)
    plan = await inn.read(imports.plan, ROWS)
    assert [change.before for change in plan.changes] == [10000, None, None, None]
    assert await inn.mina(BRYNJA) == 100
    await bring_in(inn, ROWS)
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [1250, 40, 0]
    assert await inn.read(characters.names, BRYNJA.id) == ["Brynja", "Old Tom"]
    transfers = await inn.sql("SELECT count(*) FROM transfers")
    assert (await bring_in(inn, ROWS)).fact.values == {"purses": 0}
    assert await inn.sql("SELECT count(*) FROM transfers") == transfers


async def test_an_imported_name_is_kept_and_a_missing_one_follows_the_member(inn):
    await bring_in(inn, ROWS)
    for user in (THRAIN, TOM):
        await inn.act(user, members.welcome)
    assert [(await inn.read(purses.holdings, user)).active.name for user in (THRAIN, TOM)] == [
        "Dáin",
        "Tom",
    ]


async def test_undoing_an_import_leaves_newcomers_their_starting_purse(inn):
    await inn.give(BRYNJA, 11)
    entry = await bring_in(inn, ROWS)
    await inn.act(
        GM, corrections.undo, await inn.act(GM, corrections.hold_undo, entry.number, "wrong file")
    )
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [111, 100, 100]


async def test_two_amounts_for_one_purse_are_refused_with_both_rows(inn):
    with refused("two_amounts", "Row 4 gives Dáin 40 mina, but row 9 gives 1 mina"):
        await bring_in(inn, [*ROWS, Row("row 9", THRAIN.id, None, 100)])
    assert await inn.sql("SELECT count(*) FROM members") == [(0,)]


async def test_repeats_and_a_26th_character_are_skipped(inn):
    rows = [Row(f"row {number}", TOM.id, f"Twin {number}", 1) for number in range(26)]
    plan = await inn.read(imports.plan, [*rows, rows[0]._replace(place="row 99")])
    assert plan.skipped == [
        ("row 25", Fact("row_has_no_room", most=25)),
        ("row 99", Fact("row_repeats_another", place="row 0")),
    ]


async def test_exported_balances_import_back_to_the_same_purses(inn):
    awkward = [
        "=1+1",
        "'=x",
        "-",
        "@everyone",
        'a "b", c; d',
        "007",
        "Total",
        "雪",
        "'Tis",
        "None",
        "Mar 1",
    ]
    await bring_in(
        inn, ROWS + [Row("row", TOM.id, name, 1 + index) for index, name in enumerate(awkward)]
    )
    balances, _ = await inn.engine.scan(SERVER, books.export_files)
    roster = read_roster(balances.data, SERVER)
    assert (roster.skipped, (await inn.read(imports.plan, roster.rows)).changes) == ([], [])
    await bring_in(inn, roster.rows, SERVER + 1)
    copied, _ = await inn.engine.scan(SERVER + 1, books.export_files)
    assert [row[:4] for row in read_roster(copied.data, SERVER).rows] == [
        row[:4] for row in roster.rows
    ]


async def test_an_import_cut_short_sets_no_purse_and_can_be_confirmed_again(inn, monkeypatch):
    monkeypatch.setattr(imports, "ROWS_PER_BATCH", 1)
    preview = await inn.act(GM, imports.hold, ROWS, None)
    with pytest.raises(ConnectionError):
        await imports.carry_out(
            inn.engine, inn.actor(GM), preview, AsyncMock(side_effect=[0, 0, ConnectionError])
        )
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [100, 100, 100]
    await imports.carry_out(inn.engine, inn.actor(GM), preview, AsyncMock())
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [1250, 40, 0]
    with refused("preview_gone"):
        await imports.carry_out(inn.engine, inn.actor(GM), preview, AsyncMock())


async def test_an_export_finds_its_purses_after_a_change_of_name(inn):
    await inn.give(BRYNJA, 900)
    balances, _ = await inn.engine.scan(SERVER, books.export_files)
    await inn.act(BRYNJA._replace(name="Bryn"), members.welcome)
    assert (await inn.read(imports.plan, read_roster(balances.data, SERVER).rows)).changes == []


async def test_a_cancelled_import_goes_no_further(inn):
    preview = await inn.act(GM, imports.hold, ROWS, None)
    with refused("preview_gone"):
        await imports.carry_out(
            inn.engine,
            inn.actor(GM),
            preview,
            lambda *_: inn.act(GM, confirmations.discard, "import", preview),
        )
    assert await inn.sql("SELECT count(*) FROM transfers") == [(0,)]
