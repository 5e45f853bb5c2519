"""What a tournament says in its channel: who is called to a bout, and how it has ended."""

from typing import NamedTuple

from bot.engine.core import outbox
from bot.engine.core.transaction import Transaction
from bot.engine.tournaments.knockout import Knockout
from bot.engine.tournaments.view import TournamentView, view_of
from bot.games.bracket import round_of
from bot.store.records.matches import Status
from bot.store.records.subjects import BOARDS, MATCH, TOURNAMENT, BoardRow


class BoutsCalled(NamedTuple):
    tournament: TournamentView
    bouts: list[int]  # in the bracket
    replays: list[int]  # those of them that follow a tie
    are_withheld: bool  # so their players must ask for their boards, on the tournament's
    board: BoardRow | None  # the tournament's, unless it is about to follow this down


class Ending(NamedTuple):
    tournament: TournamentView


def _board_row(knockout: Knockout) -> BoardRow | None:
    return BOARDS.get(knockout.transaction, TOURNAMENT, knockout.row.number)


def _following(knockout: Knockout, *, may_move: bool) -> tuple[str, int] | None:
    """Its board, if that is to come down beneath a message."""
    board = _board_row(knockout)
    is_moving = may_move and board and knockout.transaction.is_buried(board)
    return (TOURNAMENT, knockout.row.number) if is_moving else None


def call_bouts(knockout: Knockout, bouts: list[int]) -> None:
    """Call these in one message. A buried bracket follows the first call of each round."""
    earlier = {round_of(number) for number in knockout.bouts if number not in bouts}
    outbox.send(
        knockout.transaction,
        knockout.row.channel_id,
        outbox.BOUTS_CALLED,
        board=_following(knockout, may_move=round_of(bouts[-1]) not in earlier),
        number=knockout.row.number,
        matches=[knockout.bouts[number].match_number for number in bouts],
    )


def read_call(
    transaction: Transaction, board: object, number: int, matches: list[int]
) -> BoutsCalled | None:
    knockout = Knockout.load(transaction, number)
    to_play = knockout.bracket.to_play if knockout.is_playing else []
    bouts = [it for it in filter(None, map(knockout.bout_of, matches)) if it.number in to_play]
    if not bouts:
        return None
    return BoutsCalled(
        tournament=view_of(knockout),
        bouts=[bout.number for bout in bouts],
        replays=[bout.number for bout in bouts if bout.ties],
        are_withheld=any(
            BOARDS.one(transaction, MATCH, it.match_number).is_withheld for it in bouts
        ),
        board=None if board else _board_row(knockout),
    )


def as_one(calls: list[BoutsCalled]) -> BoutsCalled:
    """Join a tournament's calls that have gathered in the outbox."""
    shown, bouts = calls[0].tournament, {bout for call in calls for bout in call.bouts}
    assert shown.bracket is not None
    return BoutsCalled(
        tournament=shown,
        bouts=[bout for bout in shown.bracket.to_play if bout in bouts],
        replays=[bout for call in calls for bout in call.replays],
        are_withheld=any(call.are_withheld for call in calls),
        board=calls[0].board if all(call.board for call in calls) else None,
    )


def tell_of_end(knockout: Knockout) -> None:
    """Name the champion, above the final bracket, or else tell the entrants of their refund."""
    row = knockout.row
    if knockout.entrants:
        board = (TOURNAMENT, row.number) if row.status == Status.FINISHED else None
        values = {
            "board": board,
            "number": row.number,
            "payouts": row.payouts,
            "status": row.status,
        }
        outbox.send(knockout.transaction, row.channel_id, outbox.TOURNAMENT_ENDED, (), **values)


def read_ending(
    transaction: Transaction, board: object, number: int, payouts: int, status: str
) -> Ending | None:
    """An ending from the outbox, unless a void has undone it since."""
    knockout = Knockout.load(transaction, number)
    if (knockout.row.status, knockout.row.payouts) != (status, payouts):
        return None
    return Ending(view_of(knockout))
