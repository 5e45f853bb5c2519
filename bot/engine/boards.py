"""Where each match's board is, and which version it shows."""

from bot.engine.matches import clock
from bot.engine.matches.view import MatchView, view_match
from bot.engine.people.members import characters_of, find_member
from bot.engine.transaction import Transaction
from bot.facts import Fact
from bot.store.queries import matches
from bot.store.rows import MATCHES

MOST_RESUMED = 20


def mark_shown(
    transaction: Transaction, number: int, version: int, message_id: int
) -> MatchView | None:
    """Gives the newer scene, if the match has moved on meanwhile."""
    row = MATCHES.one(transaction, number)
    row.shown_version, row.message_id, row.unreachable = version, message_id, False
    MATCHES.update(transaction, row)
    return view_match(transaction, number) if row.version > version else None


def mark_unreachable(transaction: Transaction, number: int) -> MatchView:
    """Clocks finish a match whose board is lost. One that nobody ever saw is refunded."""
    row = MATCHES.one(transaction, number)
    row.unreachable = True
    MATCHES.update(transaction, row)
    if row.message_id is None:
        return clock.abandon(transaction, number, Fact("board_never_posted"))
    return view_match(transaction, number)


def open_boards(transaction: Transaction, user_id: int) -> list[MatchView]:
    """The matches that a member plays or deals, then those that they have backed."""
    member = find_member(transaction, user_id)
    if member is None:
        return []
    wagers = matches.open_wagers(transaction, member.id)
    characters = [character.id for character in characters_of(transaction, member)]
    numbers = [
        *(wager.match_number for wager in wagers if not wager.crowd),
        *matches.dealing(transaction, characters),
        *(wager.match_number for wager in wagers if wager.crowd),
    ]
    return [view_match(transaction, number) for number in numbers[:MOST_RESUMED]]
