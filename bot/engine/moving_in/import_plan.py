"""What an import would do, and what a GM must answer first."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from bot.engine.core.confirmations import Plan
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy.purses import OpenStake
from bot.engine.moving_in import lookalikes, recognising
from bot.engine.moving_in.changes import Answers, Change, Result, losses_first
from bot.engine.moving_in.lookalikes import Lookalike
from bot.engine.moving_in.recognising import EarlierSheets
from bot.engine.people import starting_purse
from bot.engine.tournaments.pot import paid_in_by
from bot.rosters.grid import Skipped
from bot.rosters.roster import Roster
from bot.store.queries.matches import every_open_stake
from bot.store.queries.people import members_by
from bot.text import limited
from bot.text.names import player_key


@dataclass(frozen=True)
class ImportPlan(Plan):
    roster: Roster
    reason: str
    answers: Answers
    lookalikes: list[Lookalike]  # the GM has yet to say who these are
    undecided: list[Change]  # or what becomes of these purses
    changes: list[Change]
    unchanged: list[Change]
    skipped: list[Skipped]
    staked: list[OpenStake]  # these will come back on top of what is set
    in_pots: list[tuple[str, int]]  # as may these fees and prizes, each with its payer's name
    starting_purses_replaced: int  # by characters who are handed over
    sheets: EarlierSheets

    @property
    def parts(self) -> Iterable[object]:
        at_stake = chain(self.staked, self.in_pots)
        return chain(self.lookalikes, self.undecided, self.changes, self.skipped, at_stake)

    @property
    def has_questions(self) -> bool:
        return bool(self.lookalikes or self.undecided)

    @property
    def note(self) -> str:
        return self.reason

    @property
    def user_ids(self) -> set[int]:
        found = chain(self.undecided, self.changes, self.unchanged)
        holders = {change.holder_id for change in found}
        holders |= {each.known.user_id for each in self.lookalikes}
        return self.roster.user_ids.union(filter(None, holders))

    @property
    def player_keys(self) -> Collection[str]:
        rows = self.roster.possible_rows()
        return dict.fromkeys(player_key(row.member_name) for row in rows if row.member_name)

    @property
    def unclaimed(self) -> list[Change]:
        """The new characters who will wait for a claim."""
        return [each for each in self.changes if each.holder_id is None and each.before is None]

    @property
    def left_alone(self) -> int:
        """How many purses differ from their rows, and stay as they are."""
        return sum(each.result != Result.SET for each in self.unchanged)


def plan_import(
    transaction: Transaction,
    actor: Actor,
    rows: list[list[Any]],
    reason: str | None,
    about: list[Any] | None = None,
    answered: Sequence[Any] = (),
) -> ImportPlan:
    """Plan an import from its request, as a preview stores that."""
    roster, answers = Roster.restored(rows, about), Answers(*answered)
    sheets = EarlierSheets()
    sheets.catch_up(transaction)
    wanted, skipped = recognising.match_up(transaction, roster.rows, sheets, answers)
    alike = _lookalikes(transaction, wanted, answers)
    in_doubt = {each.row for each in alike}
    undecided, changes, unchanged = [], [], []
    for change in wanted:
        if change.result == Result.ASK:
            undecided.append(change)
        elif not change.changes_anything:
            unchanged.append(change)
        elif change.row not in in_doubt:
            changes.append(change)
    names = {
        each.character_id: each.name
        for each in chain(undecided, changes)
        if each.result in (Result.SET, Result.ASK)
    }
    return ImportPlan(
        roster=roster,
        reason=limited(reason, "A reason"),
        answers=answers,
        lookalikes=alike,
        undecided=sorted(undecided, key=losses_first),
        changes=changes,
        unchanged=unchanged,
        skipped=skipped,
        staked=[
            OpenStake(names[character_id], game, number, stake)
            for character_id, game, number, stake in every_open_stake(transaction)
            if character_id in names
        ],
        in_pots=[(names[payer], amount) for _, payer, amount in paid_in_by(transaction, names)],
        starting_purses_replaced=_starting_purses_replaced(transaction, wanted),
        sheets=sheets,
    )


def _starting_purses_replaced(transaction: Transaction, wanted: list[Change]) -> int:
    takers = {each.holder_id for each in wanted if each.is_handed_over and each.holder_id}
    to_be_set = {each.character_id for each in wanted if each.gain or each.is_to_remember}
    return sum(
        bool(starting_purse.to_replace(transaction, member))
        for member in members_by(transaction, "user_id", takers)
        if member.start_character_id not in to_be_set
    )


def _lookalikes(
    transaction: Transaction, wanted: list[Change], answers: Answers
) -> list[Lookalike]:
    new = [each.row for each in wanted if each.before is None and each.row.character]
    unanswered = [row for row in new if row.place not in answers.characters]
    listed = {each.character_id for each in wanted if each.before is not None}
    return lookalikes.find(transaction, unanswered, listed)
