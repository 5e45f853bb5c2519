from unittest.mock import AsyncMock

import pytest

from bot.engine.admin import books
from bot.engine.core import confirmations
from bot.engine.core.long_jobs import packing
from bot.engine.economy import purses
from bot.engine.moving_in import recognising
from bot.engine.people import characters, members
from bot.facts import Fact
from bot.rosters.reading import read_roster
from bot.rosters.roster import Row
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN, TOM, WREN
from tests.support.refusals import refused
from tests.support.rosters import bring_in, by_name, confirm, previewed

ROWS = [
    Row("row 2", BRYNJA.id, "BRYNJA", 125000),
    Row("row 3", BRYNJA.id, "Old Tom", 750),
    Row("row 4", THRAIN.id, "Dáin", 4000),
    Row("row 5", TOM.id, None, 0),
]


async def test_an_import_sets_purses_and_a_second_changes_nothing(inn):
    await inn.act(BRYNJA, members.welcome)
    plan = (await previewed(inn, ROWS)).plan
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
    assert [(await inn.read(purses.holdings, user)).in_use.name for user in (THRAIN, TOM)] == [
        "Dáin",
        "Tom",
    ]


async def test_undoing_an_import_leaves_newcomers_their_starting_purse(inn):
    await inn.give(BRYNJA, 11)
    entry = await bring_in(inn, ROWS)
    await inn.undo(entry)
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [111, 100, 100]


async def test_two_amounts_for_one_purse_are_refused_with_both_rows(inn):
    with refused("two_amounts", "Row 4 gives Dáin 40 mina, but row 9 gives 1 mina"):
        await bring_in(inn, [*ROWS, Row("row 9", THRAIN.id, None, 100)])
    assert await inn.sql("SELECT count(*) FROM members") == [(0,)]


async def test_repeats_and_a_201st_character_are_skipped(inn):
    rows = [Row(f"row {number}", TOM.id, f"Twin {number}", 1) for number in range(201)]
    plan = (await previewed(inn, [*rows, rows[0]._replace(place="row 999")])).plan
    assert plan.skipped == [
        ("row 200", Fact("row_has_no_room", most=200)),
        ("row 999", Fact("row_repeats_another", place="row 0")),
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
        inn,
        ROWS
        + [Row(f"line {index}", TOM.id, name, 1 + index) for index, name in enumerate(awkward)],
    )
    balances, _ = await inn.engine.scan(SERVER, books.export_files)
    roster = read_roster(balances.data, SERVER)
    assert (roster.skipped, ((await previewed(inn, roster.rows)).plan).changes) == ([], [])
    await bring_in(inn, roster.rows, SERVER + 1)
    copied, _ = await inn.engine.scan(SERVER + 1, books.export_files)
    assert [row[:4] for row in read_roster(copied.data, SERVER).rows] == [
        row[:4] for row in roster.rows
    ]


async def test_an_import_cut_short_sets_no_purse_and_can_be_taken_up_again(inn, monkeypatch):
    monkeypatch.setattr(recognising, "ROWS_PER_BATCH", 1)
    first = await previewed(inn, ROWS)
    with pytest.raises(ConnectionError):
        await confirm(inn, first, AsyncMock(side_effect=[0, 0, ConnectionError]))
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [100, 100, 100]
    second = await confirm(inn, first)
    assert [change.before for change in second.plan.changes] == [10000, 0, 10000, None]
    await confirm(inn, second)
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [1250, 40, 0]
    for asked in (first, second):
        with refused("preview_gone"):
            await confirm(inn, asked)


async def test_an_export_finds_its_purses_after_a_change_of_name(inn):
    await inn.give(BRYNJA, 900)
    balances, _ = await inn.engine.scan(SERVER, books.export_files)
    await inn.act(BRYNJA._replace(name="Bryn"), members.welcome)
    assert ((await previewed(inn, read_roster(balances.data, SERVER).rows)).plan).changes == []


async def test_a_cancelled_import_goes_no_further(inn):
    asked = await previewed(inn, ROWS)
    with refused("preview_gone"):
        await confirm(
            inn, asked, lambda *_: inn.act(GM, confirmations.discard, "import", asked.preview.id)
        )
    assert await inn.sql("SELECT count(*) FROM transfers") == [(0,)]


@pytest.mark.parametrize("while_importing", [False, True])
async def test_a_stake_placed_since_the_preview_brings_a_new_one_that_warns(inn, while_importing):
    await inn.act(BRYNJA, members.welcome)
    asked = await previewed(inn, ROWS)
    if while_importing:
        again = await confirm(inn, asked, lambda *_: inn.open(BRYNJA, "darts", 60))
    else:
        await inn.open(BRYNJA, "darts", 60)
        again = await confirm(inn, asked)
    assert [(each.name, each.amount) for each in again.plan.staked] == [("Brynja", 6000)]
    assert await inn.mina(BRYNJA) == 40


async def test_somebody_elses_play_does_not_disturb_a_preview(inn):
    asked = await previewed(inn, ROWS)
    await inn.open(WREN, "darts", 60)
    assert (await confirm(inn, asked)).kind == "import"


async def test_a_forgotten_members_row_is_skipped_and_never_stored_until_they_return(inn):
    await inn.act(THRAIN, members.welcome)
    await inn.forget(THRAIN)
    asked = await previewed(inn, ROWS)
    assert [(place, why.kind) for place, why in asked.plan.roster.skipped] == [
        ("row 4", "row_of_the_forgotten")
    ]
    await confirm(inn, asked)
    assert str(THRAIN.id) not in str([vars(asked.preview), await inn.sql("SELECT * FROM members")])
    await inn.act(THRAIN, members.welcome)
    assert (await previewed(inn, ROWS)).plan.roster.skipped == []


async def test_a_name_from_a_phone_finds_its_character_and_makes_no_twin(inn):
    await inn.act(TOM, characters.create, "Ky'rell", None)
    await bring_in(inn, [Row("row 2", TOM.id, "KY’RELL", 700)])
    assert await inn.purses_of(TOM) == {"Ky'rell": 7}


async def test_an_export_goes_back_into_a_server_that_has_lost_its_data(inn):
    """Its purses' ids are then those that the new characters happen to get."""
    rows = [
        Row("row 2", BRYNJA.id, "Ylva", 500, purse_id=f"purse:2:{SERVER}"),
        Row("row 3", BRYNJA.id, "Hob", 700, purse_id=f"purse:1:{SERVER}"),
    ]
    plan = (await previewed(inn, rows)).plan
    assert [(change.name, change.row.amount) for change in plan.changes] == [
        ("Ylva", 500),
        ("Hob", 700),
    ]


@pytest.mark.parametrize("size", [1, 2, 500])
async def test_a_roster_means_the_same_however_it_is_batched(inn, monkeypatch, size):
    monkeypatch.setattr(recognising, "ROWS_PER_BATCH", size)
    await bring_in(inn, by_name(("Vex", "wren", 1)))
    named = by_name(("Hob", "", 3), ("Vex", "wren", 9), ("Ylva", "", 4), ("hob", "", 3))
    rows = [Row("row 1", BRYNJA.id, "Hob", 800), *named, Row("row 6", BRYNJA.id, "HOB", 800)]
    asked = await previewed(inn, rows)
    assert [(each.row.place, each.before) for each in asked.plan.changes] == [
        ("row 1", None),
        ("row 2", None),
        ("row 3", 100),
        ("row 4", None),
    ]
    assert [place for place, _ in asked.plan.skipped] == ["row 5", "row 6"]
    await confirm(inn, asked)
    again = (await previewed(inn, rows)).plan
    assert (again.changes, len(again.unchanged)) == ([], 4)


async def test_a_long_request_is_stored_zipped_and_comes_back_whole(inn, monkeypatch):
    monkeypatch.setattr(packing, "_PIECES_AT_ONCE", 5)
    asked = await previewed(inn, ROWS)
    assert "Old Tom" not in asked.preview.payload
    await confirm(inn, asked)
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [1250, 40, 0]


async def test_a_question_that_has_arisen_since_the_preview_is_asked_before_confirming(inn):
    asked = await previewed(inn, by_name(("Ylva", "", 5)))
    await inn.act(BRYNJA, characters.create, "Ylva", None)
    await inn.give(BRYNJA, 7)
    assert [each.known.name for each in (await confirm(inn, asked)).plan.lookalikes] == ["Ylva"]
