import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.text.names import player_key
from tests.released.replay import FIXTURES, copy_of
from tests.support.inn import Inn


@pytest.mark.parametrize(("written", "key"), [("ada#0", "ada"), ("ada#1230", "ada#1230")])
async def test_a_stored_username_loses_its_zero_as_a_new_one_does(tmp_path, written, key):
    old = tmp_path / "old.db"
    shutil.copyfile(FIXTURES / "release-2.db", old)
    with closing(sqlite3.connect(old)) as database, database:
        database.execute("UPDATE sheet_rows SET player_key = ?", [written])
    (folder := tmp_path / "upgraded").mkdir()
    with copy_of(old, folder) as address:
        async with Inn(address) as inn:
            stored = await inn.sql("SELECT DISTINCT player_key FROM sheet_rows")
    assert [row[0] for row in stored] == [player_key(written)] == [key]
