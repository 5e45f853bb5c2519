"""Running long jobs, and keeping all else in their servers waiting until they end."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from bot.concurrency.per_key import PerKey
from bot.engine.core.long_jobs import instalments
from bot.engine.core.long_jobs.instalments import InstalmentKind, hold_server, release_server
from bot.engine.core.transaction import Actor, Transaction
from bot.errors import Busy, Held, InDoubt, Refusal, StorageError
from bot.store.database.access import Database
from bot.store.queries import upkeep
from bot.store.records.servers import PLANNING, PURGING
from bot.store.scope import NO_SERVER, Scope
from bot.store.shards import Shard

T = TypeVar("T")
PlanT = TypeVar("PlanT")
UseCase = Callable[[Transaction], T]

HELD_SECONDS = 30  # how long anything waits for its own server's long job


class _Wait(Exception):
    """The server is in the middle of a long job."""


class Runner(Protocol):
    """Runs a use case whether or not its server is held."""

    database: Database

    async def commit(self, server_id: int, use_case: UseCase[T], actor: Actor | None, /) -> T: ...

    def bind(self, query: UseCase[T], actor: Actor | None, /) -> Callable[[Scope], T]: ...


class LongJobs:
    def __init__(self, runner: Runner, kinds: Iterable[InstalmentKind]) -> None:
        self._runner = runner
        self._kinds = {kind.name: kind for kind in kinds}
        self._running = PerKey(asyncio.Lock)

    async def when_free(
        self,
        server_id: int,
        run: Callable[[UseCase[T]], Awaitable[T]],
        use_case: UseCase[T],
        *,
        writes: bool,
    ) -> T:
        """Run an ordinary use case, after any long job in its server."""

        def unless_held(transaction: Transaction) -> T:
            held_for = transaction.server.held_for
            # A plan has changed nothing yet, so reads go on beside it.
            if held_for and (writes or not held_for.startswith(PLANNING)):
                raise _Wait
            return use_case(transaction)

        while True:
            with suppress(_Wait):
                return await run(unless_held)
            try:
                async with asyncio.timeout(HELD_SECONDS):
                    await self.finish(server_id)
            except TimeoutError:
                raise Held from None

    async def act(
        self, actor: Actor, plan: UseCase[PlanT], carry_out: Callable[[Transaction, PlanT], T]
    ) -> T:
        """Like `Engine.act`, for what takes seconds to plan or to write."""
        runner, server_id = self._runner, actor.server_id
        held_for = f"{PLANNING}{actor.interaction_id}"

        def begin(transaction: Transaction) -> bool:
            if is_free := transaction.server.held_for is None:
                upkeep.claim_interaction(transaction, actor.interaction_id, transaction.now)
                hold_server(transaction, held_for)
            return is_free

        def decide(transaction: Transaction, planned: PlanT) -> T:
            if transaction.server.held_for != held_for:
                raise Busy  # another process has let the server go, so the plan may be stale
            release_server(transaction)
            return carry_out(transaction, planned)

        async with self._running[server_id]:
            while not await runner.commit(server_id, begin, actor):
                await self._write_pieces(server_id)
            try:
                bound = runner.bind(plan, actor)
                planned = await runner.database.scan(server_id, bound, is_urgent=True)
                result = await runner.commit(server_id, partial(decide, planned=planned), actor)
            except Refusal:
                await self._write_pieces(server_id)
                raise
            try:
                await self._write_pieces(server_id)
            except (StorageError, Busy) as error:
                raise InDoubt(str(error)) from error  # whoever comes next finishes it
        return result

    async def finish(self, server_id: int) -> None:
        """Wait for the server's long job, and do what is left of it if nobody else is."""
        async with self._running[server_id]:
            await self._write_pieces(server_id)

    async def finish_all(self, shard: Shard) -> None:
        """Finish those that a crash or a stop cut short, where nobody has come since."""
        held = partial(upkeep.held_servers, shard=shard)
        for server_id in await self._runner.database.scan(NO_SERVER, held):
            await self.finish(server_id)

    async def until_free(self, server_id: int) -> None:
        """Wait for any long job that this process has in hand there."""
        async with self._running[server_id]:
            pass

    async def _write_pieces(self, server_id: int) -> None:
        """Write all that is left, a piece to a commit, so that other servers go in between."""
        while await self._runner.commit(server_id, self._write_piece, None):
            await self._runner.database.fold_log()

    def _write_piece(self, transaction: Transaction) -> bool:
        """Write the next piece of whatever the server is held for. False if it was not held."""
        held_for = transaction.server.held_for
        if held_for == PURGING:
            upkeep.purge_some(transaction)
        elif held_for:
            instalments.write_next(transaction, self._kinds)
        return held_for is not None
