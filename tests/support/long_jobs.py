"""Stopping a long job between two of its pieces."""

from contextlib import contextmanager

import pytest

from bot.engine.admin import corrections
from bot.engine.moving_in import imports, remembering
from bot.errors import StorageError
from bot.store.queries import upkeep


def make_pieces_tiny(monkeypatch):
    for module, name in [
        (imports, "SET_PURSES"),
        (imports, "HAND_OVER"),
        (remembering, "REMEMBER"),
        (remembering, "RESPELL"),
        (remembering, "SPELL_AS_BEFORE"),
        (corrections, "POST"),
        (corrections, "CLOSE"),
    ]:
        monkeypatch.setattr(module, name, getattr(module, name)._replace(size=1))
    monkeypatch.setattr(upkeep, "ROWS_PER_DELETE", 3)


@contextmanager
def cut_short(inn, pieces):
    """As by a crash: the database takes this many pieces of a long job, and no more."""
    write_piece, allowed = inn.engine.long_jobs._write_piece, iter(range(pieces))

    def fail_in_time(transaction):
        if transaction.server.held_for and next(allowed, None) is None:
            raise StorageError("the power is off")
        return write_piece(transaction)

    inn.engine.long_jobs._write_piece = fail_in_time
    with pytest.raises(StorageError) as raised:
        yield raised
    inn.engine.long_jobs._write_piece = write_piece
