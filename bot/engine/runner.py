"""The engine's front door: runs a use case in a transaction, with its server's context."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Concatenate, ParamSpec, TypeVar

from bot.engine.transaction import Actor, Transaction
from bot.errors import Repeated
from bot.games.game import Roll
from bot.house_rules import HouseRules
from bot.store.database.access import Database, Location
from bot.store.queries import upkeep
from bot.store.records import Server
from bot.store.rows import SERVERS
from bot.store.scope import Scope

P = ParamSpec("P")


T = TypeVar("T")


class Engine:
    database: Database

    def __init__(
        self, defaults: HouseRules, clock: Callable[[], float], roll: Roll | None = None
    ) -> None:
        self.clock = clock
        self._defaults = defaults
        self.roll = roll
        self._is_open = False
        self._rules_with = lru_cache(maxsize=1024)(lambda text: defaults.changed(json.loads(text)))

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
            if not upkeep.claim_interaction(transaction, actor.interaction_id, transaction.now):
                raise Repeated
            return use_case(transaction, actor, *args, **kwargs)

        return await self.database.write(actor.server_id, self._bind(actor.server_id, once, True))

    async def write(
        self,
        server_id: int,
        use_case: Callable[Concatenate[Transaction, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        bound = self._bind(server_id, lambda transaction: use_case(transaction, *args, **kwargs))
        return await self.database.write(server_id, bound)

    async def read(
        self,
        server_id: int,
        query: Callable[Concatenate[Transaction, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        bound = self._bind(server_id, lambda transaction: query(transaction, *args, **kwargs))
        return await self.database.read(server_id, bound)

    async def scan(
        self,
        server_id: int,
        query: Callable[Concatenate[Transaction, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """A read that may be long."""
        bound = self._bind(server_id, lambda transaction: query(transaction, *args, **kwargs))
        return await self.database.scan(server_id, bound)

    def _bind(
        self, server_id: int, use_case: Callable[[Transaction], T], register: bool = False
    ) -> Callable[[Scope], T]:
        now = self.clock()

        def run(scope: Scope) -> T:
            server = SERVERS.get(scope)
            if server is None:
                server = Server(server_id)
                if register:
                    SERVERS.add(scope, server)
            rules = self._rules_with(server.rules)
            return use_case(
                Transaction(
                    scope.connection, server_id, server, rules, self._defaults, now, self.roll
                )
            )

        return run
