import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bot.errors import SetupError
from bot.store.database.connections import Location
from bot.store.database.migrating import inspecting, migrate, sole_use

IS_ROOT = os.getuid() == 0
HOST = 65534 if IS_ROOT else os.getuid()
SUFFIXES = ["", "-wal", "-shm", ".lock"]


@contextmanager
def as_host():
    """Permissions do not bind root, so root becomes `nobody` for a while."""
    if IS_ROOT:
        os.setresuid(HOST, HOST, 0)
    try:
        yield
    finally:
        if IS_ROOT:
            os.setresuid(0, 0, 0)


def start(database):
    with sole_use(Location(str(database))):
        migrate(Location(str(database)))


def complaint(database):
    with as_host(), pytest.raises(SetupError) as caught:
        start(database)
    return str(caught.value)


def follow(advice, database):
    subprocess.run(advice.partition("Run: ")[2].removeprefix("sudo "), shell=True, check=True)
    with as_host():
        start(database)


@pytest.fixture
def database():
    # Not under tmp_path, which only its owner may enter.
    with TemporaryDirectory(prefix="ale house ") as folder:
        database = Path(folder, "alehouse.db").resolve()
        start(database)
        for suffix in SUFFIXES:
            Path(f"{database}{suffix}").touch()
        for path in (database.parent, *database.parent.iterdir()):
            os.chown(path, HOST, -1)
        yield database


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_read_only_file_is_named_with_its_fix(database, suffix):
    Path(f"{database}{suffix}").chmod(0o444)
    said = complaint(database)
    assert said.startswith(f"Cannot use {database}{suffix}: read-only")
    follow(said, database)


@pytest.mark.parametrize("suffixes", [*([suffix] for suffix in SUFFIXES), SUFFIXES])
def test_another_users_files_are_named_with_their_fix(database, suffixes, monkeypatch):
    files = [Path(f"{database}{suffix}") for suffix in suffixes]
    for file in files:
        file.chmod(0o444)
        if IS_ROOT:
            os.chown(file, 0, -1)
    if not IS_ROOT:  # only root can give a file away
        monkeypatch.setattr(os, "getuid", lambda: HOST + 1)
    said = complaint(database)
    assert "owned by another user" in said and all(f"'{file}'" in said for file in files)
    if IS_ROOT:
        follow(said, database)


@pytest.mark.parametrize("left", [[""], ["", ".lock"]])
def test_the_folder_is_blamed_when_it_is_the_cause(database, left):
    for suffix in set(SUFFIXES) - set(left):
        Path(f"{database}{suffix}").unlink()
    database.parent.chmod(0o555)
    assert complaint(database).startswith(f"Cannot write in {database.parent}")


def test_an_audit_needs_only_to_read(database):
    database.chmod(0o444)
    with as_host(), inspecting(Location(str(database))) as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM transfers").scalar() == 0
    database.chmod(0)
    with as_host(), pytest.raises(SetupError, match="chmod"), inspecting(Location(str(database))):
        pass
