"""Stopping a long job between two of its pieces."""

from contextlib import contextmanager

import pytest

from bot.engine.admin import corrections, imports, upkeep
from bot.errors import StorageError


def make_pieces_tiny(monkeypatch):
    for module, name in [
        (imports, "SET_PURSES"),
        (imports, "HAND_OVER"),
        (corrections, "POST"),
        (corrections, "CLOSE"),
    ]:
        monkeypatch.setattr(module, name, getattr(module, name)._replace(size=1))
    monkeypatch.setattr(upkeep, "ROWS_PER_DELETE", 3)


@contextmanager
def cut_short(inn, pieces):
    """As by a crash: the database takes this many pieces of a long job, and no more."""
    carry_on, allowed = inn.engine._carry_on, iter(range(pieces))

    def fail_in_time(transaction):
        if next(allowed, None) is None:
            raise StorageError("the power is off")
        carry_on(transaction)

    inn.engine._carry_on = fail_in_time
    with pytest.raises(StorageError) as raised:
        yield raised
    inn.engine._carry_on = carry_on
