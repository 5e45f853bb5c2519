"""A till's week, and its statement."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy.purses import LINES_PER_PAGE, NEWEST
from bot.engine.taverns import finding
from bot.settings.house_rules import WEEK_SECONDS
from bot.store.queries import statements, takings
from bot.store.records.money import ENTRIES, StatementLine
from bot.store.records.taverns import Tavern

# Why a till pays a match or is paid by one, other than as its bank or a player.
_NOT_PLAY = ("house", "cut", "void")
NOT_PROFIT = ("on the tables", "paid in", "paid out", "payments undone")
_LINES_READ = 10 * LINES_PER_PAGE  # a full table's round has eight


class Takings(NamedTuple):
    """Together they are the whole change in the till."""

    games: Counter[str]
    others: Counter[str]  # by the ledger's reason, or one of NOT_PROFIT

    @property
    def profit(self) -> int:
        return self.total - sum(self.others[each] for each in NOT_PROFIT)

    @property
    def total(self) -> int:
        return self.games.total() + self.others.total()


def _undid_a_payment(transaction: Transaction, undo: int) -> bool:
    undone = ENTRIES.one(transaction, undo).fact.values["entry"]
    return ENTRIES.one(transaction, undone).fact.kind == "paid"


def this_week(transaction: Transaction, tavern: Tavern) -> Takings:
    found = Takings(Counter(), Counter())
    since = transaction.now - WEEK_SECONDS
    for reason, game, is_in_play, undo, change in takings.flows_since(
        transaction, tavern.till, since
    ):
        if reason == "payment":
            found.others["paid in" if change > 0 else "paid out"] += change
        elif undo and _undid_a_payment(transaction, undo):
            found.others["payments undone"] += change
        elif game is None or reason in _NOT_PLAY:
            found.others[reason] += change
        elif is_in_play:
            found.others["on the tables"] += change
        else:
            found.games[game] += change
    return found


@dataclass(frozen=True)
class TillStatement:
    tavern: Tavern
    balance: int
    # Newest first. A match's lines go together where they follow on.
    runs: list[list[StatementLine]]
    movers: dict[int, int | None]  # users, by line; a match's lines have none
    has_newer: bool
    has_older: bool


def _match_of(line: StatementLine) -> int | None:
    """The match that made it, unless a person did."""
    return None if line.entry_number else line.match_number


def statement(
    transaction: Transaction, actor: Actor, number: int, cursor: int = NEWEST, older: bool = True
) -> TillStatement:
    tavern = finding.kept(transaction, actor, number)
    found = statements.lines(
        transaction, tavern.till, count=_LINES_READ, cursor=cursor, older=older
    )
    # A match's caption is for its parties, and a keyholder may not see its channel.
    lines = [it if it.entry_number else replace(it, note=None) for it in found]
    runs = [[*run] for _, run in groupby(lines, lambda it: _match_of(it) or -it.id)]
    has_more = len(runs) > LINES_PER_PAGE or len(found) == _LINES_READ
    runs = runs[:LINES_PER_PAGE]
    return TillStatement(
        tavern=tavern,
        balance=transaction.balance(tavern.till),
        runs=runs if older else [run[::-1] for run in reversed(runs)],
        movers=takings.movers(transaction, [run[0].id for run in runs if not _match_of(run[0])]),
        has_newer=cursor != NEWEST if older else has_more,
        has_older=has_more if older else True,
    )
