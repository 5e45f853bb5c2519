"""What a simulation puts in place of Discord, threads and the log."""

import asyncio
import itertools
import logging
import random
from collections import Counter
from contextlib import contextmanager, nullcontext
from functools import cache
from unittest.mock import patch

from bot.engine.core.long_jobs import instalments
from bot.engine.messages import Sent
from bot.store.database import connections

ITEMS_PER_INSTALMENT = 3


class FlakySender:
    """Stands in for Discord, and fails some edits and letters."""

    def __init__(self, seed):
        self.shown, self.seed, self.attempts, self.is_flaky = {}, seed, Counter(), True
        self.failures, self.letters = 0, {}
        self._chance = random.Random(seed)
        self.pings, self._ping_ids = set(), itertools.count(10**9)

    async def deliver(self, board, message_id, _reply):
        subject, version = board.subject, board.row.version
        self.attempts[subject] += 1
        chance = random.Random(f"{self.seed} {subject} {self.attempts[subject]}")
        if self.is_flaky and chance.random() < 0.1:
            self.failures += 1
            raise ConnectionResetError
        assert version >= self.shown.get(subject, 0), "a board went backwards"
        self.shown[subject] = version
        return message_id or subject.number

    async def post(self, *_):
        return 1

    try_reword = try_rewrite = room_in = post

    def turn(self, *_):
        return nullcontext()

    def has_token(self, *_):
        return False

    async def send(self, _channel_id, write, nonce):
        """A failure here is an answer lost on its way back, so the letter comes again."""
        if nonce not in self.letters:
            self.letters[nonce] = next(self._ping_ids)
            if str(write(names=True).content).startswith("<@"):  # or else it is a line, which stays
                self.pings.add(self.letters[nonce])
        is_ping = self.letters[nonce] in self.pings
        if self.is_flaky and not is_ping and self._chance.random() < 0.1:
            raise ConnectionResetError
        return Sent(self.letters[nonce], by_token=False)

    async def try_delete(self, _channel_id, message_id):
        self.pings.discard(message_id)
        return True


@contextmanager
def one_thread():
    """Each job for a thread takes a turn of the event loop, so a seed decides their order too."""
    loop = asyncio.get_running_loop()

    def run_in_executor(_executor, job, *arguments):
        answer = loop.create_future()

        def run():
            if answer.cancelled():
                return
            try:
                answer.set_result(job(*arguments))
            except Exception as error:
                answer.set_exception(error)

        loop.call_soon(run)
        return answer

    with (
        patch.object(loop, "run_in_executor", run_in_executor),
        patch.object(connections, "async_reading_engine", return_value=None),
    ):
        yield


def statements_kept():
    """A restart still reconnects, but does not compile every statement again."""
    options = connections._sqlite_options()
    options["connect_args"]["cached_statements"] = 2000
    return patch.multiple(
        connections,
        writing_engine=cache(connections.writing_engine),
        reading_engine=cache(connections.reading_engine),
        _sqlite_options=lambda: options,
    )


def small_instalments():
    """So that a few rows are a long job. No match has guests enough for its void to be one."""
    write = instalments.write

    def write_small(transaction, kind, entry, *rest):
        size = kind.size if entry.kind == "void" else ITEMS_PER_INSTALMENT
        write(transaction, kind._replace(size=size), entry, *rest)

    return patch.object(instalments, "write", write_small)


@contextmanager
def no_errors_logged():
    """The engine survives its own bugs by logging them, so the log has to be watched too."""
    handler, errors = logging.Handler(logging.ERROR), []
    handler.emit = lambda record: errors.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
    assert errors == [], errors[0]
