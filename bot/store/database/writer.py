"""Running write transactions: in order, off the event loop, sharing commits when busy."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, NamedTuple

import sqlalchemy as sql

from bot.errors import Busy, InDoubt, StorageError
from bot.store.database import connections
from bot.store.database.connections import POSTGRES_CONNECTIONS, Location, storage_errors
from bot.store.prepared import Prepared
from bot.store.scope import NO_SERVER

LONGEST_QUEUE = 5000
LARGEST_BATCH = 250
CHECKPOINT_WAIT_MILLISECONDS = 100
WAIT_SECONDS = 15  # for a job to begin
RUN_SECONDS = 60  # for one that has begun

Change = Callable[[sql.Connection], Any]
Afterwards = Callable[[Exception | None], None]

_SAVEPOINT = Prepared(sql.text("SAVEPOINT job"))
_ROLL_BACK = Prepared(sql.text("ROLLBACK TO job"))
_RELEASE = Prepared(sql.text("RELEASE job"))


class _Job(NamedTuple):
    change: Change
    afterwards: Afterwards | None
    answer: "asyncio.Future[Any]"


class _Failure(NamedTuple):
    error: Exception


class _Watch:
    """Answers a lane's callers when its batch is stuck, as on a database that has gone silent."""

    def __init__(self, batch: list[_Job], queue: deque[_Job]) -> None:
        self._batch, self._queue = batch, queue
        self._waited = 0.0
        self._start = threading.Lock()  # taken by the batch to begin, or by this to forbid it
        self._wind()

    def begin(self) -> None:
        if not self._start.acquire(blocking=False):
            raise StorageError("the write was withdrawn")

    def stop(self) -> None:
        self._alarm.cancel()

    def _wind(self) -> None:
        self._alarm = asyncio.get_running_loop().call_later(WAIT_SECONDS, self._ring)

    def _ring(self) -> None:
        self._waited += WAIT_SECONDS
        cause = f"no answer in {self._waited:g} s"
        if self._start.acquire(blocking=False):
            _fail(self._batch, StorageError(cause))
        elif self._waited >= RUN_SECONDS:
            _fail(self._batch, InDoubt(cause))
        _fail(self._queue, StorageError(cause))
        self._queue.clear()
        self._wind()


def _fail(jobs: Iterable[_Job], error: Exception) -> None:
    for job in jobs:
        if not job.answer.done():
            job.answer.set_exception(error)


class Writer:
    """Runs writes in lanes: one for all of SQLite, one for each server on PostgreSQL.

    Whatever has queued in a lane runs as one transaction, with a savepoint for each job, and
    nobody is answered before it commits.
    """

    def __init__(self, location: Location) -> None:
        self._engine = connections.writing_engine(location)
        self._one_lane = location.is_sqlite
        self._threads = ThreadPoolExecutor(1 if self._one_lane else POSTGRES_CONNECTIONS, "writer")
        self._lanes: dict[int, deque[_Job]] = {}
        self._workers: set[asyncio.Task[None]] = set()
        self._closed = False
        self._kept: sql.Connection | None = None

    async def submit(self, server_id: int, change: Change, afterwards: Afterwards | None) -> Any:
        if self._closed:
            raise StorageError("the database is closed")
        lane = NO_SERVER if self._one_lane else server_id
        if lane not in self._lanes:
            self._lanes[lane] = deque()
            worker = asyncio.create_task(self._work(lane))
            self._workers.add(worker)
            worker.add_done_callback(self._workers.discard)
        if len(self._lanes[lane]) >= LONGEST_QUEUE:
            raise Busy
        answer = asyncio.get_running_loop().create_future()
        self._lanes[lane].append(_Job(change, afterwards, answer))
        return await answer

    async def empty_log(self) -> bool:
        """Empty SQLite's write-ahead log, where old versions of rows linger.

        False if a reader still needs them. It waits only briefly, since every table waits with it.
        """

        def checkpoint() -> bool:
            with self._driver() as driver:
                ((usual_wait,),) = driver.execute("PRAGMA busy_timeout").fetchall()
                try:
                    driver.execute(f"PRAGMA busy_timeout = {CHECKPOINT_WAIT_MILLISECONDS}")
                    ((is_busy, *_),) = driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
                finally:
                    driver.execute(f"PRAGMA busy_timeout = {usual_wait}")
                return not is_busy

        if not self._one_lane:
            return True
        return await asyncio.get_running_loop().run_in_executor(self._threads, checkpoint)

    async def fold_log(self) -> None:
        """Write the log back to the file now, as far as readers allow, while there is little."""

        def checkpoint() -> None:
            with self._driver() as driver:
                driver.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

        if self._one_lane and not self._closed:
            await asyncio.get_running_loop().run_in_executor(self._threads, checkpoint)

    async def close(self) -> None:
        """Finish what is queued, and then disconnect."""
        self._closed = True
        await asyncio.gather(*self._workers, return_exceptions=True)
        await asyncio.get_running_loop().run_in_executor(self._threads, self._disconnect)
        self._threads.shutdown(wait=False)

    async def _work(self, lane: int) -> None:
        queue = self._lanes[lane]
        loop = asyncio.get_running_loop()
        try:
            while queue:
                batch = [queue.popleft() for _ in range(min(len(queue), LARGEST_BATCH))]
                changes = [job.change for job in batch]
                watch = _Watch(batch, queue)
                try:
                    results = await loop.run_in_executor(
                        self._threads, self._commit, lane, changes, watch
                    )
                finally:
                    watch.stop()
                for job, result in zip(batch, results, strict=True):
                    error = result.error if isinstance(result, _Failure) else None
                    if job.afterwards:
                        loop.call_soon(job.afterwards, error)
                    if job.answer.done():
                        continue
                    if error:
                        job.answer.set_exception(error)
                    else:
                        job.answer.set_result(result)
        finally:
            del self._lanes[lane]

    def _connection(self) -> AbstractContextManager[sql.Connection]:
        """A connection to write on. SQLite's is kept, as fetching it costs a tenth of a round."""
        if not self._one_lane:
            return self._engine.connect()
        self._kept = self._kept or self._engine.connect()
        return nullcontext(self._kept)

    @contextmanager
    def _driver(self) -> Iterator[Any]:
        with storage_errors(), self._connection() as connection:
            yield connection.connection.driver_connection

    def _disconnect(self) -> None:
        if self._kept:
            self._kept.close()
        self._engine.dispose()

    def _commit(self, lane: int, changes: list[Change], watch: _Watch) -> list[Any]:
        results = None
        try:
            with storage_errors(), self._connection() as connection, connection.begin():
                connections.lock_server(connection, lane)
                watch.begin()
                if len(changes) == 1:
                    results = [changes[0](connection)]
                else:
                    results = [_in_savepoint(connection, change) for change in changes]
        except Exception as error:
            return [_Failure(error if results is None else InDoubt(str(error)))] * len(changes)
        return results


def _in_savepoint(connection: sql.Connection, change: Change) -> Any:
    _SAVEPOINT.run(connection)
    try:
        with storage_errors():
            result = change(connection)
    except StorageError:
        raise  # the database may have abandoned the whole transaction
    except Exception as error:
        _ROLL_BACK.run(connection)
        result = _Failure(error)
    _RELEASE.run(connection)
    return result
