import gc
import logging
from types import SimpleNamespace

import pytest
from hypothesis import settings

from bot.cogs.gm import games
from bot.store.database import connections
from tests.support.databases import fresh_database, migrated_database
from tests.support.dice import seeded_secrets
from tests.support.inn import Inn
from tests.support.tavern import brisk_config, open_tavern

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def pytest_configure():
    # At Python's own threshold, the collector walks the same live objects over and over.
    gc.set_threshold(50_000, 20, 100)


def pytest_collection_modifyitems(config, items):
    """Leave out the slow tests, unless `--all`, `-m`, `-k` or the name of their file asks."""
    if config.getoption("all") or config.getoption("markexpr") or config.getoption("keyword"):
        return
    folder = config.invocation_params.dir
    named = {(folder / argument.partition("::")[0]).resolve() for argument in config.args}
    left_out = {
        item
        for item in items
        if item.get_closest_marker("slow") and item.path.resolve() not in named
    }
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def pytest_collection_finish():
    gc.freeze()  # modules and collected tests last to the end, so the collector can pass them by


@pytest.fixture(autouse=True)
def same_secrets_every_run():
    with seeded_secrets(0):
        yield


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """A migrated database to copy, which is much quicker than migrating one for each test."""
    with migrated_database(tmp_path_factory.mktemp("template")) as address:
        yield address


@pytest.fixture
def without_fsync(monkeypatch):
    """Spare SQLite the wait for the disk, which matters only in a power cut."""
    pragmas = (*connections._WRITER_PRAGMAS, "synchronous = OFF")
    monkeypatch.setattr(connections, "_WRITER_PRAGMAS", pragmas)


@pytest.fixture
def address(tmp_path, template, without_fsync):
    """A migrated database: in PostgreSQL if ALEHOUSE_TEST_POSTGRES names a server, else SQLite."""
    with fresh_database(tmp_path, template) as address:
        yield address


@pytest.fixture
def empty_address(tmp_path):
    """A database like that of `address`, but with no tables yet."""
    with fresh_database(tmp_path) as address:
        yield address


@pytest.fixture
async def inn(address):
    """The engine alone. Every test that uses it ends with an audit."""
    async with Inn(address) as inn:
        yield inn
        await inn.check_books()


@pytest.fixture
async def tavern(tmp_path, address, caplog):
    """The whole bot in simcord. Any error in the log fails the test, as does a bad audit."""
    async with open_tavern(tmp_path, brisk_config(tmp_path, database=address)) as tavern:
        yield tavern
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert bool(errors) == tavern.expects_errors, [each.getMessage() for each in errors]


@pytest.fixture
def odds_in_process(monkeypatch):
    """Work out a card's odds without the half second that a process of their own takes to start."""

    async def call_within(_seconds, _too_much, function):
        return function()

    monkeypatch.setattr(games, "capped_process", SimpleNamespace(call_within=call_within))
