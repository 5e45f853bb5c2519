"""What a match asks of the subject that it is part of."""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from bot.engine.core.transaction import Transaction
from bot.errors import Refusal
from bot.facts import Fact
from bot.games.game import DEALER
from bot.store.records.matches import MATCHES, MatchRow, Role, Wager

if TYPE_CHECKING:
    from bot.engine.matches.match import Match


class Billing(NamedTuple):
    name: str  # as it was typed
    round_of: int | None  # how many its round has room for; None once it has been played again


class Voiding(NamedTuple):
    gains: Counter[str]  # by account, to be taken back with the match's own
    effects: list[Fact]


class Parent:
    """A kind of subject overrides what applies to it. As it stands, this is a match's lack of one.

    A parent also follows up every change to its matches, after it has heard of any end or void.
    """

    shows_matches = False  # on its own board, so that they have none
    seats_players = False  # so nobody joins or leaves, and its matches go on unseen
    lobby_call: Fact | None = None  # what a reminder in a lobby asks for

    def match_ended(self, transaction: Transaction, number: int) -> None:
        """Hear, before the commit, that this match was played out or called off."""

    def match_voided(self, transaction: Transaction, number: int) -> None:
        """Hear, before the commit, that a GM has voided this match, open or finished."""

    def voiding(self, match: "Match") -> Voiding:
        """What else voiding this match would undo. It may refuse."""
        return Voiding(Counter(), [])

    def lobby_ran_out(self, match: "Match") -> bool:
        """Say whether it outlives its lobby's clock, and begin it if need be."""
        return False

    def billing(self, match: "Match") -> Billing | None:
        """What its board says that it is played for, in place of its stakes."""
        return None

    def check_may_back(self, match: "Match", user_id: int) -> None:
        """Refuse somebody who may not be in its crowd."""

    def why_not_rule(self, match: "Match", user_id: int) -> Refusal | None:
        """Object to a GM who would stand in for its referee."""
        return None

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


def is_arranged(transaction: Transaction, number: int) -> bool:
    """Whether the match's players were given their places, as in a tournament's bout."""
    return parent_of(transaction, MATCHES.one(transaction, number)).seats_players


def is_seated_by_parent(transaction: Transaction, wager: Wager) -> bool:
    return wager.role == Role.PLAYER and is_arranged(transaction, wager.match_number)
