import os
import shutil
import sqlite3
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bot.store.database.connections import Location
from bot.store.database.migrating import migrate

POSTGRES = os.environ.get("ALEHOUSE_TEST_POSTGRES", "")

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="ALEHOUSE_TEST_POSTGRES is not set")
needs_sqlite = pytest.mark.skipif(bool(POSTGRES), reason="it works on the SQLite file itself")


@contextmanager
def fresh_database(folder, template=None):
    """Give the address of a new database: an empty one, or a copy of the one at `template`."""
    if not POSTGRES:
        address = str(folder / "alehouse.db")
        if template:
            shutil.copy(template, address)
        yield address
        return
    import psycopg

    name = f"alehouse_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        original = template.rpartition("/")[2] if template else "DEFAULT"
        server.execute(f"CREATE DATABASE {name} TEMPLATE {original}")
        try:
            yield f"{POSTGRES.rpartition('/')[0]}/{name}"
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def migrated_database(folder):
    """Give the address of a new database that every migration has been run on."""
    with fresh_database(folder) as address:
        migrate(Location(address))
        yield address


@contextmanager
def read_only(address):
    """As after a failover to a standby: connections are cut, and new ones cannot write."""
    import psycopg

    name = address.rpartition("/")[2]

    def alter(change):
        with psycopg.connect(POSTGRES, autocommit=True) as server:
            server.execute(f"ALTER DATABASE {name} {change}")
            cut = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
            server.execute(cut, [name])

    alter("SET default_transaction_read_only = on")
    try:
        yield
    finally:
        alter("RESET default_transaction_read_only")


def zero_a_page(file, index="transfers_once"):
    with closing(sqlite3.connect(file)) as database:
        ((size,),) = database.execute("PRAGMA page_size")
        ((page,),) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [index])
    with Path(file).open("r+b") as pages:
        pages.seek((page - 1) * size)
        pages.write(bytes(size))
