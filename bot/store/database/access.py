"""The one async seam. Everything else in the store is a plain function of a scope."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

from sqlalchemy import Connection

from bot.store.database.connections import (
    Location,
    async_reading_engine,
    reading_engine,
    storage_errors,
)
from bot.store.database.migrating import migrate, sole_use
from bot.store.database.writer import Afterwards, Writer
from bot.store.scope import Scope

__all__ = ["Database", "Location"]

T = TypeVar("T")


def _scoped(server_id: int, job: Callable[[Scope], T]) -> Callable[[Connection], T]:
    return lambda connection: job(Scope(connection, server_id))


class Database:
    def __init__(self, location: Location, claim: ExitStack) -> None:
        """Use `open`."""
        self.location = location
        self._claim = claim
        self._writer = Writer(location)
        self.empty_log = self._writer.empty_log
        self._scanner = reading_engine(location)
        self._reader = async_reading_engine(location) if location.is_sqlite else None
        # Threads of their own, so that long scans cannot starve quick reads or pictures.
        self._scan_threads = ThreadPoolExecutor(2, "scanner")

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
        # The writer goes last, so that it folds the write-ahead log back into the file.
        if self._reader:
            await self._reader.dispose()
        await asyncio.to_thread(self._scanner.dispose)
        self._scan_threads.shutdown(wait=False)
        await self._writer.close()
        self._claim.close()

    async def write(
        self, server_id: int, change: Callable[[Scope], T], afterwards: Afterwards | None = None
    ) -> T:
        """All of the change or none of it. Returns once it is durable.

        `afterwards` is told how it went: in commit order, before the caller resumes, and even if
        the caller has been cancelled.
        """
        result: T = await self._writer.submit(server_id, _scoped(server_id, change), afterwards)
        return result

    async def read(self, server_id: int, query: Callable[[Scope], T]) -> T:
        """For a few rows: on SQLite, the Python between the statements runs on the event loop."""
        if self._reader is None:
            return await asyncio.to_thread(self._run, _scoped(server_id, query))
        with storage_errors():
            async with self._reader.begin() as connection:
                return await connection.run_sync(_scoped(server_id, query))

    async def scan(self, server_id: int, query: Callable[[Scope], T]) -> T:
        """For many rows, or much work on them: all of it runs in a thread."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._scan_threads, self._run, _scoped(server_id, query))

    def _run(self, query: Callable[[Connection], T]) -> T:
        with storage_errors(), self._scanner.begin() as connection:
            return query(connection)
