"""What a use case is given: who is asking, and the transaction that it runs in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from bot.engine.core.changes import Changes
from bot.games.game import Roll
from bot.money import Currency
from bot.settings.house_rules import HouseRules, with_overrides
from bot.store import ledger
from bot.store.records.money import Entry
from bot.store.records.servers import Server
from bot.store.records.subjects import BoardRow, Subject
from bot.store.records.taverns import Tavern
from bot.store.scope import Scope

if TYPE_CHECKING:
    from bot.engine.core.subjects import Kind

T = TypeVar("T")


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
    may_use_commands: bool = True  # here; a button can be pressed without that

    def is_gm(self, server: Server) -> bool:
        return self.manages_server or server.gm_role_id in self.role_ids

    def is_staff(self, server: Server) -> bool:
        return self.is_gm(server) or server.staff_role_id in self.role_ids


@dataclass
class Transaction(Scope):
    """What a use case works with."""

    server: Server
    rules: HouseRules
    defaults: HouseRules
    now: float
    roll: Roll | None  # replaces the checkable dice, in tests
    changes: Changes
    kinds: Mapping[str, "Kind"]  # of subject
    is_buried: Callable[[BoardRow], bool]  # beneath others' posts, where the bot can post too
    # Where it was asked for, which decides whom members play and which table's terms hold.
    # Neither is known to a timer.
    channel_id: int | None = None
    parent_id: int | None = None
    user_id: int | None = None  # who asked
    may_use_commands: bool = True
    _changed_means: set[str] = field(default_factory=set)
    reactions: dict[tuple[Callable[..., None], Any], None] = field(default_factory=dict)  # in order

    @property
    def currency(self) -> Currency:
        return self.rules.money

    def before_commit(self, react: Callable[["Transaction", T], None], to: T) -> None:
        """Have `react` called after the use case. Asked twice, it goes once, in the later turn."""
        self.reactions.pop((react, to), None)
        self.reactions[react, to] = None

    def follow_up(self, subject: Subject) -> None:
        """Have the subject react, before the commit, to what has changed in it."""
        if react := self.kinds[subject.kind].follow_up:
            self.before_commit(react, subject.number)

    def means_changed(self, accounts: Iterable[str]) -> None:
        """Have any kind that cares review, before the commit, what these accounts can stake."""
        self._changed_means.update(filter(ledger.keeps_statement, accounts))

    def react(self) -> None:
        """Call all that `before_commit` was given, and whatever those ask for in turn."""
        while self.reactions or self._changed_means:
            if self.reactions:
                react, to = first = next(iter(self.reactions))
                del self.reactions[first]
                react(self, to)
            else:
                changed, self._changed_means = self._changed_means, set()
                for review in filter(None, (kind.review for kind in self.kinds.values())):
                    review(self, changed)

    def purses(self, character_ids: Sequence[int]) -> list[int]:
        names = [ledger.purse(number) for number in character_ids]
        balances = ledger.balances(self, names)
        return [balances[name] for name in names]

    def purse(self, character_id: int) -> int:
        return self.purses([character_id])[0]

    def balance(self, account: str) -> int:
        return ledger.balances(self, [account])[account]

    def rules_in(self, tavern: Tavern | None) -> HouseRules:
        return with_overrides(self.rules, tavern.rules) if tavern else self.rules

    def post(
        self,
        transfers: Sequence[ledger.Transfer],
        actor_id: int | None = None,
        *,
        match_number: int | None = None,
        entry: Entry | None = None,
    ) -> dict[str, int]:
        balances = ledger.post(
            self,
            transfers,
            at=self.now,
            actor_id=entry.member_id if entry else actor_id,
            match_number=match_number,
            entry_number=entry.number if entry else None,
        )
        self.means_changed(balances)
        return balances
