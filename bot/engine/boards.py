"""Where each match's board is, and which version it shows."""

from bot.engine.matches import moves
from bot.engine.matches.view import Scene, look
from bot.engine.people.members import characters_of, find_member
from bot.engine.transaction import Work
from bot.store.queries import matches
from bot.store.rows import MATCHES

MOST_RESUMED = 20


def mark_shown(work: Work, number: int, version: int, message_id: int) -> Scene | None:
    """Gives the newer scene, if the match has moved on meanwhile."""
    row = MATCHES.one(work.connection, work.server_id, number)
    row.shown_version, row.message_id, row.unreachable = version, message_id, False
    MATCHES.put(work.connection, row)
    return look(work, number) if row.version > version else None


def mark_unreachable(work: Work, number: int) -> Scene:
    """Clocks finish a match whose board is lost. One that nobody ever saw is refunded."""
    row = MATCHES.one(work.connection, work.server_id, number)
    row.unreachable = True
    MATCHES.put(work.connection, row)
    if row.message_id is None:
        return moves.abandon(work, number, "Its board could not be posted.")
    return look(work, number)


def open_boards(work: Work, user_id: int) -> list[Scene]:
    """The matches that a member plays or deals, then those that they have backed."""
    member = find_member(work, user_id)
    if member is None:
        return []
    wagers = matches.open_wagers(work.connection, work.server_id, member.id)
    characters = [character.id for character in characters_of(work, member)]
    numbers = [
        *(wager.match_number for wager in wagers if not wager.crowd),
        *matches.dealing(work.connection, work.server_id, characters),
        *(wager.match_number for wager in wagers if wager.crowd),
    ]
    return [look(work, number) for number in numbers[:MOST_RESUMED]]
