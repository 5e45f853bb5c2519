import logging

import pytest
from hypothesis import settings

from tests.support.databases import fresh_database
from tests.support.dice import seeded_secrets
from tests.support.inn import Inn
from tests.support.tavern import open_tavern

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def same_secrets_every_run():
    with seeded_secrets(0):
        yield


@pytest.fixture
def address(tmp_path):
    """A SQLite file, or a PostgreSQL database when ALEHOUSE_TEST_POSTGRES names a server."""
    with fresh_database(tmp_path) as address:
        yield address


@pytest.fixture
async def inn(address):
    """The engine alone. Every test that uses it ends with an audit."""
    async with Inn(address) as inn:
        yield inn
        await inn.check_books()


@pytest.fixture
async def tavern(tmp_path, caplog):
    """The whole bot in simcord. Any error in the log fails the test, as does a bad audit."""
    async with open_tavern(tmp_path) as tavern:
        yield tavern
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert bool(errors) == tavern.expects_errors, [each.getMessage() for each in errors]
