"""The engine's front door: runs a use case in a transaction, with its server's context."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Concatenate, ParamSpec, TypeVar

from bot.engine.changes import Changes
from bot.engine.long_jobs import instalments
from bot.engine.transaction import Actor, Transaction
from bot.errors import Busy, Held, InDoubt, Refusal, Repeated, StorageError
from bot.games.game import Roll
from bot.house_rules import HouseRules
from bot.keyed import Keyed
from bot.store.database.access import Database, Location
from bot.store.queries import upkeep
from bot.store.records import PLANNING, Server, Subject
from bot.store.rows import SERVERS
from bot.store.scope import Scope

P = ParamSpec("P")
T = TypeVar("T")
PlanT = TypeVar("PlanT")

HELD_SECONDS = 30  # how long anything waits for its own server's long job


class _Rehearsed(Exception):
    """Rolls a rehearsal back."""


class _Wait(Exception):
    """The server is in the middle of a long job."""


def _claim(transaction: Transaction, actor: Actor) -> None:
    if not upkeep.claim_interaction(transaction, actor.interaction_id, transaction.now):
        raise Repeated


class Engine:
    database: Database

    def __init__(
        self,
        defaults: HouseRules,
        clock: Callable[[], float],
        follow_up: Callable[[Transaction, Subject], None],
        carry_on: Callable[[Transaction], None],
        roll: Roll | None = None,
    ) -> None:
        """`carry_on` does the next short piece of whatever a server is held for."""
        self._follow_up = follow_up
        self._carry_on = carry_on
        self._long_jobs = Keyed(asyncio.Lock)
        self.clock = clock
        self._defaults = defaults
        self.roll = roll
        self.listeners: list[Callable[[Changes], None]] = []  # told of every commit
        self._is_open = False
        self._rules_with = lru_cache(maxsize=1024)(
            lambda text: defaults.with_stored(json.loads(text))
        )

    async def open(self, address: str) -> None:
        """Does nothing if it is open already."""
        if not self._is_open:
            self.database = await Database.open(Location(address))
            self._is_open = True

    async def close(self) -> None:
        if self._is_open:
            self._is_open = False
            await self.database.close()

    async def act(
        self,
        actor: Actor,
        use_case: Callable[Concatenate[Transaction, Actor, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Write on a member's behalf, once however often Discord delivers the interaction."""

        def once(transaction: Transaction) -> T:
            _claim(transaction, actor)
            return use_case(transaction, actor, *args, **kwargs)

        return await self._when_free(self._commit, actor.server_id, once, actor)

    async def act_at_length(
        self,
        actor: Actor,
        plan: Callable[[Transaction], PlanT],
        carry_out: Callable[[Transaction, PlanT], T],
    ) -> T:
        """Like `act`, for what takes seconds to plan or to write. Only its own server waits."""
        server_id, held_for = actor.server_id, f"{PLANNING}{actor.interaction_id}"

        def begin(transaction: Transaction) -> bool:
            if is_free := transaction.server.held_for is None:
                _claim(transaction, actor)
                instalments.hold(transaction, held_for)
            return is_free

        def decide(transaction: Transaction, planned: PlanT) -> T:
            if transaction.server.held_for != held_for:
                raise Busy  # another process has let the server go, so the plan may be stale
            instalments.hold(transaction, None)
            return carry_out(transaction, planned)

        async with self._long_jobs[server_id]:
            while not await self._commit(server_id, begin, actor, waits=False):
                await self._carry_on_to_the_end(server_id)
            try:
                bound = self._bind(plan, Changes(), actor)
                planned = await self.database.scan(server_id, bound, is_urgent=True)
                result = await self._commit(
                    server_id, partial(decide, planned=planned), actor, waits=False
                )
            except Refusal:
                await self._carry_on_to_the_end(server_id)
                raise
            try:
                await self._carry_on_to_the_end(server_id)
            except (StorageError, Busy) as error:
                raise InDoubt(str(error)) from error  # whoever comes next finishes it
        return result

    async def finish(self, server_id: int) -> None:
        """Wait for the server's long job, and do what is left of it if nobody else is."""
        async with self._long_jobs[server_id]:
            await self._carry_on_to_the_end(server_id)

    async def until_free(self, server_id: int) -> None:
        """Wait for any long job that this process has in hand there."""
        async with self._long_jobs[server_id]:
            pass

    async def rehearse(
        self,
        actor: Actor,
        use_case: Callable[Concatenate[Transaction, Actor, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Raise whatever refusal `act` would, and change nothing."""

        def and_roll_back(transaction: Transaction) -> None:
            transaction.roll = None
            use_case(transaction, actor, *args, **kwargs)
            raise _Rehearsed

        with suppress(_Rehearsed):
            await self._when_free(self._commit, actor.server_id, and_roll_back, actor)

    async def write(
        self,
        server_id: int,
        use_case: Callable[Concatenate[Transaction, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self._when_free(
            self._commit, server_id, lambda transaction: use_case(transaction, *args, **kwargs)
        )

    async def read(
        self,
        server_id: int,
        query: Callable[Concatenate[Transaction, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self._when_free(
            self._read, server_id, lambda transaction: query(transaction, *args, **kwargs)
        )

    async def read_for(
        self,
        actor: Actor,
        query: Callable[Concatenate[Transaction, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Read as things stand where the member is."""
        return await self._when_free(
            self._read,
            actor.server_id,
            lambda transaction: query(transaction, *args, **kwargs),
            actor,
        )

    async def scan(
        self,
        server_id: int,
        query: Callable[Concatenate[Transaction, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """A read that may be long."""
        return await self._when_free(
            self._scan, server_id, lambda transaction: query(transaction, *args, **kwargs)
        )

    async def _when_free(
        self,
        run: Callable[[int, Callable[[Transaction], T], Actor | None], Awaitable[T]],
        server_id: int,
        use_case: Callable[[Transaction], T],
        actor: Actor | None = None,
    ) -> T:
        while True:
            with suppress(_Wait):
                return await run(server_id, use_case, actor)
            try:
                async with asyncio.timeout(HELD_SECONDS):
                    await self.finish(server_id)
            except TimeoutError:
                raise Held from None

    async def _carry_on_to_the_end(self, server_id: int) -> None:
        """A piece to a commit, so that other servers' writes go in between."""

        def carry_on(transaction: Transaction) -> bool:
            if is_held := transaction.server.held_for is not None:
                self._carry_on(transaction)
            return is_held

        while await self._commit(server_id, carry_on, waits=False):
            await self.database.fold_log()

    async def _read(
        self, server_id: int, query: Callable[[Transaction], T], actor: Actor | None
    ) -> T:
        return await self.database.read(server_id, self._bind(query, Changes(), actor))

    async def _scan(
        self, server_id: int, query: Callable[[Transaction], T], actor: Actor | None
    ) -> T:
        return await self.database.scan(server_id, self._bind(query, Changes(), actor))

    async def _commit(
        self,
        server_id: int,
        use_case: Callable[[Transaction], T],
        actor: Actor | None = None,
        *,
        waits: bool = True,
    ) -> T:
        changes = Changes(asyncio.current_task())

        def tell_listeners(error: Exception | None) -> None:
            if error is None or isinstance(error, InDoubt):
                known = changes.in_doubt(self.clock()) if error else changes
                for listener in self.listeners:
                    listener(known)

        bound = self._bind(use_case, changes, actor, writes=True, waits=waits)
        return await self.database.write(server_id, bound, tell_listeners)

    def _bind(
        self,
        use_case: Callable[[Transaction], T],
        changes: Changes,
        actor: Actor | None = None,
        *,
        writes: bool = False,
        waits: bool = True,
    ) -> Callable[[Scope], T]:
        now = self.clock()

        def run(scope: Scope) -> T:
            server = SERVERS.get(scope)
            if server is None:
                server = Server(scope.server_id)
                if writes and actor:
                    SERVERS.add(scope, server)
            # A plan has changed nothing yet, so reads go on beside it.
            if server.held_for and waits and (writes or not server.held_for.startswith(PLANNING)):
                raise _Wait
            transaction = Transaction(
                **vars(scope),
                server=server,
                rules=self._rules_with(server.rules),
                defaults=self._defaults,
                now=now,
                roll=self.roll,
                changes=changes,
                channel_id=actor.channel_id if actor else None,
                parent_id=actor.parent_id if actor else None,
            )
            result = use_case(transaction)
            while changes.to_follow_up:
                self._follow_up(transaction, changes.to_follow_up.pop(0))
            return result

        return run
