"""What a use case is given: who is asking, and the transaction that it runs in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.changes import Changes
from bot.games.game import Roll
from bot.house_rules import HouseRules
from bot.money import Currency
from bot.store import ledger
from bot.store.records.money import Entry
from bot.store.records.servers import Server
from bot.store.records.subjects import Subject
from bot.store.scope import Scope


class User(NamedTuple):
    id: int
    name: str  # their display name in this server
    username: str = ""  # unique on Discord, unlike a display name


class Actor(NamedTuple):
    """Who is asking, and where."""

    server_id: int
    channel_id: int
    user: User
    interaction_id: int
    parent_id: int | None = None  # in a thread, its channel or forum
    role_ids: Sequence[int] = ()
    manages_server: bool = False

    def is_gm(self, server: Server) -> bool:
        return self.manages_server or server.gm_role_id in self.role_ids


@dataclass
class Transaction(Scope):
    """What a use case works with."""

    server: Server
    rules: HouseRules
    defaults: HouseRules
    now: float
    roll: Roll | None  # replaces the checkable dice, in tests
    changes: Changes
    # Where it was asked for, which decides whom members play and which table's terms hold.
    # Neither is known to a timer.
    channel_id: int | None = None
    parent_id: int | None = None

    @property
    def currency(self) -> Currency:
        return self.rules.money

    def follow_up(self, subject: Subject) -> None:
        if subject not in self.changes.to_follow_up:
            self.changes.to_follow_up.append(subject)

    def purses(self, character_ids: Sequence[int]) -> list[int]:
        names = [ledger.purse(number) for number in character_ids]
        balances = ledger.balances(self, names)
        return [balances[name] for name in names]

    def purse(self, character_id: int) -> int:
        return self.purses([character_id])[0]

    def post(
        self,
        transfers: Sequence[ledger.Transfer],
        actor_id: int | None = None,
        *,
        match_number: int | None = None,
        entry: Entry | None = None,
    ) -> dict[str, int]:
        return ledger.post(
            self,
            transfers,
            at=self.now,
            actor_id=entry.member_id if entry else actor_id,
            match_number=match_number,
            entry_number=entry.number if entry else None,
        )
