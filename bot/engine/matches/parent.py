"""What a match asks of the subject that it is part of."""

from typing import TYPE_CHECKING

from bot.engine.core.transaction import Transaction
from bot.errors import Refusal
from bot.facts import Fact
from bot.games.game import DEALER
from bot.store.records.matches import MatchRow

if TYPE_CHECKING:
    from bot.engine.matches.match import Match


class Parent:
    """A kind of subject overrides what applies to it. As it stands, this is a match's lack of one.

    A parent also follows up every change to its matches, after it has heard of any end or void.
    """

    shows_matches = False  # on its own board, so that they have none
    begins_matches = False  # as it follows up, so a lobby is not called off when its clock runs out
    lobby_call: Fact | None = None  # what a reminder in a lobby asks for

    def match_ended(self, transaction: Transaction, number: int) -> None:
        """Hear, before the commit, that this match was played out or called off."""

    def match_voided(self, transaction: Transaction, number: int) -> None:
        """Hear, before the commit, that a GM has voided this match, open or finished."""

    def turn_seconds(self, match: "Match") -> float:
        """How long those on turn have to move."""
        return match.terms.turn_seconds

    def awaits_dealer(self, match: "Match") -> bool:
        """Whether its clock is running for a person on shift."""
        return bool(match.row.dealer_id) and DEALER in match.on_turn() and match.is_attended(DEALER)

    def refuse_late_press(self) -> Refusal | None:
        """Answer a press at a match that has ended, if the usual words would mislead."""
        return None

    def refuse_outsider(self, transaction: Transaction, row: MatchRow, user_id: int) -> Refusal:
        """Answer a move by somebody who has no seat."""
        return Refusal("no_seat", match=row.number, game=row.game)


_NO_PARENT = Parent()


def parent_of(transaction: Transaction, row: MatchRow) -> Parent:
    parent = transaction.kinds[row.parent_kind].parent if row.parent_kind else _NO_PARENT
    assert parent is not None, f"a {row.parent_kind} has no matches"
    return parent
