"""Telling the GMs of a match that has no referee, and so waits for one of them."""

from typing import NamedTuple

from bot.engine.core import outbox
from bot.engine.core.changes import Board
from bot.engine.core.transaction import Transaction
from bot.engine.matches.match import Match
from bot.engine.matches.view import board_of
from bot.store.queries.matches import has_ended_since
from bot.store.records.matches import Status

QUIET_SECONDS = 600


class Wanted(NamedTuple):
    board: Board
    message_id: int | None  # to link to; none by post, where the board is about to move
    gm_role_id: int | None


def awaits_a_gm(match: Match) -> bool:
    return match.game.has_referee and match.row.status == Status.PLAYING and not match.referee


def _follows_another(match: Match) -> bool:
    """Whether a guest has just ended one like it. Or else two could ping the GMs without end."""
    since = match.transaction.now - QUIET_SECONDS
    return not match.parent.seats_players and any(
        has_ended_since(match.transaction, wager.member_id, match.game.name, since)
        for wager in match.players
        if wager.member_id
    )


def ask_for(match: Match) -> None:
    """Ask in the GMs' log, or where there is none, beneath the board."""
    if awaits_a_gm(match):
        channel_id = match.transaction.server.log_channel_id or match.row.channel_id
        outbox.send(
            match.transaction,
            channel_id,
            outbox.RULING_WANTED,
            number=match.row.number,
            pings=not _follows_another(match),
        )


def read_request(transaction: Transaction, number: int, pings: bool) -> Wanted | None:
    if not awaits_a_gm(match := Match.load(transaction, number)):
        return None
    board = board_of(transaction, number)
    message_id = None if match.terms.by_post else board.row.message_id
    return Wanted(board, message_id, transaction.server.gm_role_id if pings else None)
