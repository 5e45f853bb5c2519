import io
import os
import shutil
import sqlite3
import sys
from contextlib import closing, nullcontext
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import CheckConstraint, MetaData, inspect

from bot.cli import main
from bot.config import Config
from bot.errors import Damaged, SetupError
from bot.host.daily import check_and_back_up
from bot.store.database import migrating, revisions
from bot.store.database.backups import copy_rows, snapshot
from bot.store.database.connections import Location, transaction, writing_engine
from bot.store.records import metadata
from bot.store.scope import NO_SERVER
from tests.support.databases import needs_postgres, zero_a_page
from tests.support.inn import BRYNJA, TOM, Inn

FIXTURES = Path(__file__).parents[1] / "fixtures"


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@pytest.fixture
async def folder(tmp_path, monkeypatch):
    """The working folder, with a database in which Brynja has 105 mina."""
    monkeypatch.chdir(tmp_path)
    async with Inn("alehouse.db") as inn:
        await inn.give(BRYNJA, 5)
    return tmp_path


async def test_the_migrations_produce_exactly_the_schema(inn):
    def differences(scope):
        connection = scope.connection
        context = MigrationContext.configure(connection, opts={"compare_server_default": False})
        for table in metadata.sorted_tables:
            wanted = {each.name for each in table.constraints if isinstance(each, CheckConstraint)}
            assert {
                each["name"] for each in inspect(connection).get_check_constraints(table.name)
            } == wanted
            assert (
                inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
                == table.primary_key.columns.keys()
            )
        return compare_metadata(context, metadata)

    assert await inn.engine.database.scan(NO_SERVER, differences) == []


def test_audit_exits_1_on_any_difference(folder, capsys):
    assert main(["audit"]) == 0
    tamper("alehouse.db", "UPDATE accounts SET balance = 10501 WHERE name = 'purse:1'")
    assert main(["audit"]) == 1
    assert "purse:1 holds 105.01, but its transfers give 105" in capsys.readouterr().err


@pytest.mark.parametrize("command", [["audit"], ["backup", "copy.db"], ["restore", "absent.db"]])
def test_a_missing_database_is_named_and_not_created(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    assert main(command) == 1 and "There is no database at" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


async def test_a_backup_made_during_play_restores_even_over_a_ruined_file(folder):
    async with Inn("alehouse.db") as inn:
        match = await inn.duel()
        assert main(["backup", "safe #1/100%.db"]) == 0
        await inn.give(BRYNJA, 1000)
    Path("alehouse.db").write_bytes(b"ruined")
    assert main(["restore", "safe #1/100%.db"]) == 0
    async with Inn("alehouse.db") as inn:
        assert (await inn.mina(BRYNJA), (await inn.view_match(match)).status) == (105, "cancelled")
    assert tamper("alehouse.db", "SELECT DISTINCT next_seed FROM members") == [(None,)]
    assert [kept.read_bytes() for kept in folder.glob("*.replaced-*")] == [b"ruined"]


def test_a_bad_backup_replaces_nothing(folder):
    before = Path("alehouse.db").read_bytes()
    shutil.copy("alehouse.db", "cooked.db")
    tamper("cooked.db", "UPDATE accounts SET balance = 1 WHERE name = 'purse:1'")
    Path("empty.db").touch()
    Path("notes.db").write_text("not a database at all, " * 20)
    assert [main(["restore", name]) for name in ("cooked.db", "empty.db", "notes.db")] == [1, 1, 1]
    assert main(["backup", "alehouse.db"]) == 1
    assert Path("alehouse.db").read_bytes() == before


def test_daily_backups_rotate_and_leave_other_files_alone(folder):
    (folder / "backups").mkdir()
    (folder / "backups" / "mine.db").touch()
    for day in (1, 2, 2, 3, 4):
        check_and_back_up(Config(backups_kept=2), date(2027, 1, day))
    kept = sorted(file.name for file in (folder / "backups").iterdir())
    assert kept == ["alehouse-2027-01-03.db", "alehouse-2027-01-04.db", "mine.db"]


def test_what_upgrades_and_restores_leave_goes_after_30_days_and_a_checked_backup(folder):
    old = ["schema-0015.bak", "replaced-20270101-120000", "replaced-20270101-120000-wal"]
    kept = ["mine.bak", "replaced-20270102-120000"]
    for ending in old + kept:
        Path(f"alehouse.db.{ending}").touch()
        os.utime(f"alehouse.db.{ending}", (0, datetime(2027, 1, 1, tzinfo=UTC).timestamp()))

    def left_after(day, **settings):
        check_and_back_up(Config(**settings), date(2027, 1, day))
        return [ending for ending in old + kept if Path(f"alehouse.db.{ending}").exists()]

    assert left_after(30) == left_after(31, backups_kept=0) == old + kept
    assert left_after(31) == kept


async def test_the_database_and_its_log_are_closed_to_other_users(folder):
    Path("alehouse.db").chmod(0o644)
    for name in ("alehouse.db", "new.db"):
        async with Inn(name) as inn:
            await inn.give(BRYNJA, 5)
            modes = [Path(name + each).stat().st_mode & 0o777 for each in ("", "-wal", "-shm")]
        assert modes == [0o600] * 3


def test_a_path_that_the_output_cannot_spell_is_no_failure(folder, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "windows-1252"))
    assert [main([command, "Таверна/copy.db"]) for command in ("backup", "restore")] == [0, 0]


def backups(folder):
    return sorted(file.name for file in (folder / "backups").iterdir())


@pytest.mark.parametrize(
    "damage",
    [
        zero_a_page,
        lambda file: tamper(file, "UPDATE accounts SET balance = 1 WHERE name = 'purse:1'"),
    ],
)
def test_sound_backups_are_never_rotated_out_for_damaged_ones(folder, damage):
    for day in (1, 2):
        check_and_back_up(Config(backups_kept=2), date(2027, 1, day))
    damage("alehouse.db")
    for day in (3, 4):
        with pytest.raises(Damaged):
            check_and_back_up(Config(backups_kept=2), date(2027, 1, day))
    assert backups(folder) == ["alehouse-2027-01-01.db", "alehouse-2027-01-02.db"]
    assert main(["restore", "backups/alehouse-2027-01-02.db"]) == 0


def test_a_days_backup_that_is_damaged_or_was_cut_short_is_made_again(folder):
    check_and_back_up(Config(), date(2027, 1, 2))
    zero_a_page("backups/alehouse-2027-01-02.db")
    Path("backups/alehouse-2027-01-01.db.partial").touch()
    check_and_back_up(Config(), date(2027, 1, 2))
    assert backups(folder) == ["alehouse-2027-01-02.db"]
    assert main(["restore", "backups/alehouse-2027-01-02.db"]) == 0


def test_backups_dated_by_a_wrong_clock_do_not_push_out_todays(folder):
    for day in (date(2099, 1, 1), date(2099, 1, 2), date(2027, 1, 1)):
        check_and_back_up(Config(backups_kept=2), day)
    assert backups(folder) == ["alehouse-2027-01-01.db", "alehouse-2099-01-02.db"]


def test_no_command_passes_a_damaged_page(folder, capsys):
    assert main(["backup", "sound.db"]) == 0
    sound = Path("sound.db").read_bytes()
    zero_a_page("alehouse.db", "richest")
    shutil.copy("alehouse.db", "damaged.db")
    for command in (["audit"], ["backup", "sound.db"], ["restore", "damaged.db"]):
        assert main(command) == 1 and "is damaged" in capsys.readouterr().err
    assert Path("sound.db").read_bytes() == sound
    with pytest.raises(Damaged):
        check_and_back_up(Config(backups_kept=0), date(2027, 1, 1))


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer Alehouse"),
        ("DROP TABLE alembic_version", "other program"),
    ],
)
def test_a_newer_or_foreign_database_is_refused_untouched(folder, statement, words):
    tamper("alehouse.db", statement)
    before = Path("alehouse.db").read_bytes()
    with pytest.raises(SetupError, match=words):
        migrating.migrate(Location("alehouse.db"))
    assert Path("alehouse.db").read_bytes() == before


def test_each_migration_is_named_for_its_revision():
    scripts = ScriptDirectory(revisions.migrations_folder()).walk_revisions()
    assert [script.revision for script in scripts][::-1] == revisions.known()


@pytest.mark.parametrize("fails", [False, True])
def test_an_upgrade_comes_after_a_backup_and_is_all_or_nothing(folder, monkeypatch, fails):
    ((head,),) = tamper("alehouse.db", "SELECT version_num FROM alembic_version")
    later = shutil.copytree(revisions.migrations_folder(), folder / "later")
    (later / "versions" / "9999_next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', '{head}'\n"
        "def upgrade():\n    op.execute('CREATE TABLE novel (id "
        f"INTEGER)')\n    assert not {fails}\n"
    )
    monkeypatch.setattr(revisions, "migrations_folder", lambda: later)
    with pytest.raises(AssertionError) if fails else nullcontext():
        migrating.migrate(Location("alehouse.db"))
    novel = "SELECT name FROM sqlite_master WHERE name = 'novel'"
    assert bool(tamper("alehouse.db", novel)) != fails
    assert tamper(f"alehouse.db.schema-{head}.bak", novel) == []
    assert tamper(f"alehouse.db.schema-{head}.bak", "SELECT count(*) FROM transfers") == [(2,)]


@needs_postgres
async def test_a_database_goes_to_postgres_and_back_with_its_match_open(
    folder, empty_address, capsys
):
    async with Inn("alehouse.db") as inn:
        match = await inn.move(BRYNJA, await inn.duel(), 2)
    assert main(["copy-to-postgres", empty_address]) == 0
    assert (
        main(["copy-to-postgres", empty_address]) == 1
        and "in use already" in capsys.readouterr().err
    )
    Path("postgres.toml").write_text(f"database = '{empty_address}'")
    assert main(["--config", "postgres.toml", "backup", "back.db"]) == 0
    assert main(["restore", "back.db"]) == 0
    for place in (empty_address, "alehouse.db"):
        async with Inn(place) as inn:
            assert await inn.view_match(match) == match
            assert (await inn.idle_to_the_end(match)).status == "finished"
            await inn.check_books()


async def test_a_backup_that_release_1_made_of_postgres_restores(folder):
    """Its tables were translated from PostgreSQL's, so they are not quite the migrations' own."""
    backup = shutil.copy(FIXTURES / "release-1-from-postgres.db", folder)
    assert main(["restore", backup]) == 0
    async with Inn("alehouse.db") as inn:
        assert await inn.mina(BRYNJA, TOM) == [87.5, 112.5]


def contents(path):
    """Every table and index as it was declared, and every row."""
    with closing(sqlite3.connect(path)) as database:
        return sorted(database.iterdump())


@needs_postgres
def test_postgres_is_backed_up_at_its_own_revision_when_it_is_behind(folder, empty_address):
    released = shutil.copy(FIXTURES / "release-1.db", folder)
    with (
        transaction(writing_engine(Location(released))) as original,
        transaction(writing_engine(Location(empty_address))) as behind,
    ):
        revisions.upgrade(behind, "0001")
        tables = MetaData()
        tables.reflect(original, only=lambda name, _: name != "alembic_version")
        copy_rows(original, behind, tables)
    snapshot(Location(empty_address), Path("asked.db"))
    migrating.migrate(Location(empty_address))
    assert contents("asked.db") == contents("alehouse.schema-0001.bak") == contents(released)
    assert main(["restore", "alehouse.schema-0001.bak"]) == 0


@needs_postgres
def test_an_empty_or_newer_postgres_database_leaves_no_backup(folder, empty_address):
    source = Location(empty_address)
    with pytest.raises(SetupError, match="no Alehouse database"):
        snapshot(source, Path("copy.db"))
    migrating.migrate(source)
    with transaction(writing_engine(source)) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer Alehouse"):
        snapshot(source, Path("copy.db"))
    assert list(folder.glob("copy.db*")) == []
