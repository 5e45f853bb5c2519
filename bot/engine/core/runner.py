"""The engine's front door: runs a use case in a transaction, with its server's context."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar

from bot.engine.core.changes import Changes
from bot.engine.core.long_jobs.instalments import InstalmentKind
from bot.engine.core.long_jobs.jobs import LongJobs, UseCase
from bot.engine.core.subjects import Kind
from bot.engine.core.transaction import Actor, Transaction
from bot.errors import InDoubt
from bot.games.game import Roll
from bot.settings.house_rules import HouseRules, with_overrides
from bot.store.database.access import Database, Location
from bot.store.queries import upkeep
from bot.store.records.servers import SERVERS, Server
from bot.store.records.subjects import BoardRow
from bot.store.scope import Scope

P = ParamSpec("P")
T = TypeVar("T")
# A use case, with whatever it is given after its transaction, and after any actor.
Query = Callable[Concatenate[Transaction, P], T]
Action = Callable[Concatenate[Transaction, Actor, P], T]


class _Rehearsed(Exception):
    """Rolls a rehearsal back."""


class Engine:
    database: Database

    def __init__(
        self,
        defaults: HouseRules,
        clock: Callable[[], float],
        kinds: Mapping[str, Kind],
        instalment_kinds: Iterable[InstalmentKind],
        roll: Roll | None = None,
    ) -> None:
        self._kinds = kinds
        self.long_jobs = LongJobs(self, instalment_kinds)
        self.clock = clock
        self._defaults = defaults
        self.roll = roll
        self.listeners: list[Callable[[Changes], None]] = []  # told of every commit
        self.is_buried: Callable[[BoardRow], bool] = lambda _: False  # only Discord knows
        self._is_open = False

    async def open(self, address: str) -> None:
        """Open and migrate the database, unless it is open already."""
        if not self._is_open:
            self.database = await Database.open(Location(address))
            self._is_open = True

    async def close(self) -> None:
        if self._is_open:
            self._is_open = False
            await self.database.close()

    async def act(
        self, actor: Actor, use_case: Action[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Write on a member's behalf, once however often Discord delivers the interaction."""

        def once(transaction: Transaction) -> T:
            upkeep.claim_interaction(transaction, actor.interaction_id, transaction.now)
            return use_case(transaction, actor, *args, **kwargs)

        return await self._write(actor.server_id, once, actor)

    async def rehearse(
        self, actor: Actor, use_case: Action[P, object], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Raise whatever refusal `act` would, and change nothing."""

        def and_roll_back(transaction: Transaction) -> None:
            transaction.roll = None
            use_case(transaction, actor, *args, **kwargs)
            raise _Rehearsed

        with suppress(_Rehearsed):
            await self._write(actor.server_id, and_roll_back, actor)

    async def write(
        self, server_id: int, use_case: Query[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._write(
            server_id, lambda transaction: use_case(transaction, *args, **kwargs)
        )

    async def read(
        self, server_id: int, query: Query[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._read(
            self.database.read, server_id, lambda transaction: query(transaction, *args, **kwargs)
        )

    async def read_for(
        self, actor: Actor, query: Query[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Read as things stand where the member is."""
        return await self._read(
            self.database.read,
            actor.server_id,
            lambda transaction: query(transaction, *args, **kwargs),
            actor,
        )

    async def scan(
        self, server_id: int, query: Query[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Read at length, in a thread."""
        return await self._read(
            self.database.scan, server_id, lambda transaction: query(transaction, *args, **kwargs)
        )

    async def _write(self, server_id: int, use_case: UseCase[T], actor: Actor | None = None) -> T:
        return await self.long_jobs.when_free(
            server_id, lambda checked: self.commit(server_id, checked, actor), use_case, writes=True
        )

    async def _read(
        self,
        run: Callable[[int, Callable[[Scope], T]], Awaitable[T]],
        server_id: int,
        query: UseCase[T],
        actor: Actor | None = None,
    ) -> T:
        return await self.long_jobs.when_free(
            server_id,
            lambda checked: run(server_id, self.bind(checked, actor)),
            query,
            writes=False,
        )

    async def commit(self, server_id: int, use_case: UseCase[T], actor: Actor | None) -> T:
        """Write, even in a held server. Anything but a long job uses `act` or `write`."""
        changes = Changes(asyncio.current_task())

        def tell_listeners(error: Exception | None) -> None:
            if error is None or isinstance(error, InDoubt):
                known = changes.in_doubt(self.clock()) if error else changes
                for listener in self.listeners:
                    listener(known)

        bound = self.bind(use_case, actor, changes)
        return await self.database.write(server_id, bound, tell_listeners)

    def bind(
        self, use_case: UseCase[T], actor: Actor | None, changes: Changes | None = None
    ) -> Callable[[Scope], T]:
        """Give a use case its server's context. Only one that writes has `changes`."""
        now = self.clock()

        def run(scope: Scope) -> T:
            server = SERVERS.get(scope)
            if server is None:
                server = Server(scope.server_id)
                if changes and actor:
                    SERVERS.add(scope, server)
            transaction = Transaction(
                **vars(scope),
                server=server,
                rules=with_overrides(self._defaults, server.rules),
                defaults=self._defaults,
                now=now,
                roll=self.roll,
                changes=changes or Changes(),
                kinds=self._kinds,
                is_buried=self.is_buried,
                channel_id=actor.channel_id if actor else None,
                parent_id=actor.parent_id if actor else None,
                may_use_commands=actor.may_use_commands if actor else True,
                user_id=actor.user.id if actor else None,
            )
            result = use_case(transaction)
            transaction.react()
            return result

        return run
