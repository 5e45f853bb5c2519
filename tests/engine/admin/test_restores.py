import shutil
from functools import partial
from pathlib import Path

import pytest

from bot.cli import main
from bot.engine.admin import restores
from bot.engine.matches import lobby
from bot.engine.moving_in import removing
from bot.engine.people import limits
from bot.store import restoring
from bot.store.database.backups import snapshot
from bot.store.database.connections import Location
from bot.store.queries.subjects import boards_behind
from bot.store.shards import Shard
from tests.support import rosters
from tests.support.databases import needs_sqlite, zero_a_page
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN, TOM, WREN, Inn
from tests.support.refusals import refused
from tests.support.tables import Standing

pytestmark = needs_sqlite


@pytest.fixture(autouse=True)
def in_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def back_up(inn):
    snapshot(Location(inn.address), Path("backup.db"))


async def restore(inn, mishap=lambda file: None):
    await inn.engine.close()
    mishap(Path(inn.address))
    mend = partial(restores.mend, inn.engine)
    mended, _ = restoring.restore(Path("backup.db"), Location(inn.address), mend)
    await inn.engine.open(inn.address)
    return mended


async def test_numbers_go_on_from_where_the_replaced_database_had_them(inn):
    await inn.give(BRYNJA, 5)
    back_up(inn)
    await inn.give(TOM, 5)
    await inn.open(TOM, "darts", 10)
    await restore(inn)
    await restore(inn)
    assert (await inn.open(THRAIN, "darts", 10)).number == 2
    await inn.give(THRAIN, 5)
    for numbers in ("number FROM entries", "id FROM members", "id FROM characters"):
        assert len(found := await inn.sql(f"SELECT {numbers}")) + 1 == max(found)[0]


MISHAPS = {
    "missing": Path.unlink,
    "ruined": lambda file: file.write_bytes(b"ruined"),
    "damaged": zero_a_page,
    "an old copy": lambda file: shutil.copy("older.db", file),
}


@pytest.mark.parametrize("mishap", MISHAPS.values(), ids=MISHAPS)
async def test_no_number_is_given_twice_though_nothing_says_which_were(inn, mishap):
    await inn.give(BRYNJA, 5)
    snapshot(Location(inn.address), Path("older.db"))
    await inn.give(BRYNJA, 5)
    back_up(inn)
    given = []
    for _ in range(3):
        given.append((await inn.open(TOM, "darts", 10)).number)
        inn.now += 5
        assert not (await restore(inn, mishap)).is_whole
    assert given == sorted(set(given))


async def test_a_server_that_only_the_lost_database_knew_gets_no_number_twice(inn):
    back_up(inn)
    lost = await inn.open(TOM, "darts", 10)
    await restore(inn, Path.unlink)
    await inn.open(THRAIN, "darts", 10)
    with refused("no_such_match"):
        await inn.act(WREN, lobby.join, lost.number)


async def test_only_the_matches_that_have_gone_on_since_are_refunded(inn):
    played, waiting = await inn.duel(), await inn.open(TOM, "darts", 10)
    back_up(inn)
    await inn.move(BRYNJA, played, 2)
    assert (await restore(inn)).refunded == 1
    assert await inn.view_match(waiting) == waiting
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [100, 100, 90]


async def test_erasures_breaks_and_caps_outlive_a_backup_from_before_any_fingerprint(inn):
    match = await inn.duel()
    await inn.give(TOM, 5)
    back_up(inn)
    await inn.void(match)
    await inn.act(BRYNJA, limits.take_break, 5)
    await inn.forget(BRYNJA)
    await inn.act(TOM, limits.set_loss_cap, 5)
    await inn.act(WREN, limits.take_break, 5)
    mended = await restore(inn)
    assert (mended.erased, mended.limited) == (1, 2)
    assert "Brynja" not in (stored := await inn.everything()) and str(BRYNJA.id) not in stored
    for user, why in ((BRYNJA, "on_a_break"), (WREN, "on_a_break"), (TOM, "past_loss_cap")):
        with refused(why):
            await inn.open(user, "darts", 10)


async def test_unclaimed_characters_who_have_been_erased_since_stay_so(inn):
    rows = rosters.by_name(("Dáin", "nobody", 5), ("Sigrun", "tom", 6), ("Ulf", "wren", 7))
    await rosters.bring_in(inn, rows)
    back_up(inn)
    await inn.confirm(GM, removing.REMOVE, await inn.act(GM, removing.ask_to_remove, "Dáin"))
    await rosters.claim(inn, TOM, "Sigrun")
    await inn.forget(TOM)
    assert (await restore(inn)).erased == 2
    stored = await inn.everything()
    assert [name for name in ("Dáin", "Sigrun", "Ulf") if name in stored] == ["Ulf"]


async def test_somebody_who_came_back_before_the_backup_is_not_erased_again(inn):
    await inn.give(TOM, 5)
    await inn.forget(TOM)
    await inn.open(TOM, "darts", 0)
    await inn.give(TOM, 7)
    back_up(inn)
    assert (await restore(inn)).erased == 0 and await inn.mina(TOM) == 7


async def test_what_waited_to_be_said_is_dropped(inn):
    await inn.duel(pace="posts")
    assert await inn.next_messages()
    back_up(inn)
    await restore(inn)
    assert await inn.sql("SELECT * FROM outbox") == []


async def test_tables_and_boards_that_changed_since_are_redrawn(inn):
    table = await Standing(inn).open()
    voided, _ = [await inn.idle_to_the_end(await inn.duel()) for _ in range(2)]
    await inn.sql("UPDATE boards SET shown_version = version")
    back_up(inn)
    await inn.void(voided)
    await restore(inn)
    behind = await inn.read(boards_behind, Shard())
    assert behind == [voided.subject, (SERVER, "table", table.number)]


async def test_the_command_says_what_it_did_and_what_it_could_not(address, capsys):
    async with Inn(address) as inn:
        await inn.duel()
        await inn.give(TOM, 5)
        back_up(inn)
        await inn.forget(TOM)
    assert main(["restore", "backup.db"]) == 0
    said = capsys.readouterr().out
    assert "seen: 0." in said and "erased again: 1." in said and "may be lost" not in said
    Path(address).unlink()
    assert main(["restore", "backup.db"]) == 0
    said = capsys.readouterr().out
    assert "seen: 1." in said and "erased again" not in said and "may be lost" in said
