"""The one async seam. Everything else in the store is a plain function of a scope."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, nullcontext
from typing import TypeVar

from sqlalchemy import Connection

from bot.concurrency.per_key import PerKey
from bot.concurrency.short_turns import SHORT_TURNS
from bot.errors import Damaged, StorageError
from bot.store.database import connections
from bot.store.database.connections import LONG_READ_SECONDS, Location, at_length, storage_errors
from bot.store.database.migrating import migrate, sole_use
from bot.store.database.writer import Afterwards, Writer
from bot.store.scope import Scope

__all__ = ["Database", "Location"]

T = TypeVar("T")

READ_SECONDS = 15
READ_THREADS = 6
SCAN_THREADS = 9
SCANS_FOR_ONE_SERVER = 2  # so that one server's GMs cannot take every thread


def _scoped(server_id: int, job: Callable[[Scope], T]) -> Callable[[Connection], T]:
    return lambda connection: job(Scope(connection, server_id))


class Database:
    def __init__(self, location: Location, claim: ExitStack) -> None:
        """Use `open`."""
        self.location = location
        self._claim = claim
        self._writer = Writer(location)
        self._scanner = connections.reading_engine(location)
        self._reader = connections.async_reading_engine(location) if location.is_sqlite else None
        # Threads of their own, so that long scans cannot starve quick reads or pictures.
        self._scan_threads = ThreadPoolExecutor(SCAN_THREADS, "scanner")
        self._read_threads = ThreadPoolExecutor(READ_THREADS, "reader")
        self._turns = PerKey(lambda: asyncio.Semaphore(SCANS_FOR_ONE_SERVER))
        self._is_closing = False
        self.damage: Damaged | None = None  # once any has been met

    @classmethod
    async def open(cls, location: Location) -> "Database":
        """Claim the database and bring its schema up to date."""

        def prepare() -> "Database":
            with ExitStack() as claim:
                claim.enter_context(sole_use(location))
                migrate(location)
                return cls(location, claim.pop_all())

        return await asyncio.to_thread(prepare)

    async def close(self) -> None:
        """Close every connection, interrupting long reads and finishing queued writes."""
        self._is_closing = True
        # The writer goes last, so that it folds the write-ahead log back into the file.
        if self._reader:
            await self._reader.dispose()
        for threads in (self._scan_threads, self._read_threads):
            await asyncio.to_thread(threads.shutdown)
        await asyncio.to_thread(self._scanner.dispose)
        await self._writer.close()
        self._claim.close()

    async def write(
        self, server_id: int, change: Callable[[Scope], T], afterwards: Afterwards | None = None
    ) -> T:
        """Make all of the change or none of it, and return once it is durable.

        `afterwards` is told how it went: in commit order, before the caller resumes, and even if
        the caller has been cancelled.
        """
        try:
            result: T = await self._writer.submit(server_id, _scoped(server_id, change), afterwards)
        except Damaged as error:
            self.damage = error
            raise
        return result

    async def empty_log(self) -> bool:
        async with self._within(READ_SECONDS):
            return await self._writer.empty_log()

    async def fold_log(self) -> None:
        """Fold the log into the file between the pieces of a long job, before that grows slow."""
        async with self._within(READ_SECONDS):
            await self._writer.fold_log()

    async def read(self, server_id: int, query: Callable[[Scope], T]) -> T:
        """Read a few rows. On SQLite, the Python between the statements runs on the event loop."""
        async with self._within(READ_SECONDS):
            if self._reader is None:
                return await self._in_thread(self._read_threads, _scoped(server_id, query))
            with storage_errors():
                async with self._reader.begin() as connection:
                    return await connection.run_sync(_scoped(server_id, query))

    async def scan(
        self, server_id: int, query: Callable[[Scope], T], *, is_urgent: bool = False
    ) -> T:
        """Read many rows, or do much work on them, all in a thread.

        An urgent one does not wait its turn among its server's others.
        """
        is_abandoned = threading.Event()

        def run(connection: Connection) -> T:
            with at_length(connection, lambda: self._is_closing or is_abandoned.is_set()):
                return query(Scope(connection, server_id))

        turn = self._turns[server_id]
        try:
            async with self._within(LONG_READ_SECONDS), nullcontext() if is_urgent else turn:
                with SHORT_TURNS:
                    return await self._in_thread(self._scan_threads, run)
        finally:
            is_abandoned.set()

    async def _in_thread(self, threads: ThreadPoolExecutor, query: Callable[[Connection], T]) -> T:
        def run() -> T:
            with storage_errors(), self._scanner.begin() as connection:
                return query(connection)

        if self._is_closing:
            raise StorageError("the database is closed")
        return await asyncio.get_running_loop().run_in_executor(threads, run)

    @asynccontextmanager
    async def _within(self, seconds: float) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(seconds):
                yield
        except TimeoutError:
            raise StorageError(f"no answer in {seconds} s") from None
        except Damaged as error:
            self.damage = error
            raise
