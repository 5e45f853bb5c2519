import os
import sqlite3
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

POSTGRES = os.environ.get("ALEHOUSE_TEST_POSTGRES", "")

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="ALEHOUSE_TEST_POSTGRES is not set")


@contextmanager
def fresh_database(folder):
    if not POSTGRES:
        yield str(folder / "alehouse.db")
        return
    import psycopg

    name = f"alehouse_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{POSTGRES.rpartition('/')[0]}/{name}"
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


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
