import os
import uuid
from contextlib import contextmanager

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
