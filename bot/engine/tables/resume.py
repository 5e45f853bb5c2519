"""Finding a member's boards again."""

from bot.engine.core import boards
from bot.engine.core.catalogue import games_of
from bot.engine.core.changes import Board
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.matches.view import board_of
from bot.engine.people.members import characters_of, find_member
from bot.engine.tables.view import board_for
from bot.engine.tournaments.view import board_of_tournament
from bot.errors import Refusal
from bot.store.queries import matches
from bot.store.queries.tables import unclosed
from bot.store.queries.tournaments import unfinished
from bot.store.records.matches import Role

MOST_FOUND = 20
MOST_BROUGHT_DOWN = 5


def _numbers(transaction: Transaction, user_id: int) -> list[int]:
    """The matches that a member plays, is awaited at, or backs, in that order."""
    member = find_member(transaction, user_id)
    if member is None:
        return []
    wagers = matches.open_wagers(transaction, member.id)
    characters = [character.id for character in characters_of(transaction, member)]
    return [
        *(wager.match_number for wager in wagers if wager.role == Role.PLAYER),
        *matches.awaiting(transaction, characters, referee_id=member.id),
        *(wager.match_number for wager in wagers if wager.role == Role.CROWD),
    ]


def _to_rule_on(transaction: Transaction, actor: Actor) -> list[int]:
    if not actor.is_gm(transaction.server):
        return []
    refereed = [game.name for game in games_of(transaction) if game.has_referee]
    return matches.without_referee(transaction, refereed)


def bring_down(transaction: Transaction, actor: Actor) -> tuple[list[Board], list[Board]]:
    """Bring down this channel's boards, and the member's own. Gives those, and their others."""
    tables = [table for table in unclosed(transaction) if table.channel_id == actor.channel_id]
    theirs = [*_numbers(transaction, actor.user.id), *_to_rule_on(transaction, actor)]
    numbers = list(dict.fromkeys(theirs))[:MOST_FOUND]
    found = [board_for(transaction, table) for table in tables]
    held = [row for row in unfinished(transaction) if row.channel_id == actor.channel_id]
    found += [board_of_tournament(transaction, row.number) for row in held]
    found += [board_of(transaction, number) for number in numbers]
    found = list({board.subject: board for board in found}.values())
    if not found:
        raise Refusal("nothing_to_resume")
    here = [board for board in found if board.row.channel_id == actor.channel_id]
    here = here[: len(tables) + len(held) + MOST_BROUGHT_DOWN]
    for board in here:
        boards.announce(transaction, board)
        boards.bring_down(transaction, board.subject)
    return here, [board for board in found if board not in here]
