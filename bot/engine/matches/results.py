"""The line that tells the scene how a match ended, where its board would not be seen."""

from dataclasses import dataclass, replace

from bot.engine.core import outbox
from bot.engine.core.transaction import Transaction
from bot.engine.matches.match import Match
from bot.engine.matches.story import Turn, turns_of, view_for_story
from bot.engine.matches.view import MatchView
from bot.store.records.matches import OPEN, Status, Wager
from bot.store.records.subjects import BOARDS, BoardRow

# Backers whose pings fit in one message: beside the result, and by themselves.
BACKERS_WITH_RESULT, BACKERS_ALONE = 20, 60


@dataclass(frozen=True)
class Result:
    match: MatchView
    turns: list[Turn]
    called: tuple[int, ...] = ()  # the users to ping
    board: BoardRow | None = None  # its own, which stays where it is
    is_continued: bool = False  # only to ping more backers


def _to_call(match: Match, wagers: list[Wager], ender_id: int | None) -> tuple[int, ...]:
    """Those with a stake, other than the member who ended it."""
    people = [match.people[each.character_id] for each in wagers if each.character_id]
    return tuple(each.user_id for each in people if each.user_id and each.member_id != ender_id)


def tell(match: Match, status_before: str | None) -> bool:
    """Leave a line, if the match has just ended and needs one. Gives whether it did.

    Nobody is watching for a ruling or a refund, so those call whoever has a stake.
    """
    transaction, row = match.transaction, match.row
    if match.is_open or status_before not in OPEN:
        return False
    board = match.board or BOARDS.get(transaction, *match.shown_on[1:])
    if board is None or board.message_id is None:
        return False
    ender = (each.member_id for each in match.everybody if each.user_id == transaction.user_id)
    ender_id = next(ender, None)
    is_played_out = row.status == Status.FINISHED
    calls = (match.game.has_referee or not is_played_out) and bool(
        _to_call(match, [*match.players, *match.crowd], ender_id)
    )
    if not (calls or (is_played_out and not match.terms.by_post and transaction.is_buried(board))):
        return False
    more = range(BACKERS_WITH_RESULT, len(match.crowd) if calls else 0, BACKERS_ALONE)
    for first_backer in (0, *more):
        outbox.send(
            transaction,
            row.channel_id,
            outbox.RESULT,
            board=match.shown_on[1:] if match.board is None and is_played_out else None,
            number=row.number,
            status=row.status,
            calls=calls,
            ender_id=ender_id,
            first_backer=first_backer,
        )
    return True


def result_of(match: Match) -> Result:
    return Result(view_for_story(match), turns_of(match) or [])


def read_result(
    transaction: Transaction,
    board: object,
    number: int,
    status: str,
    calls: bool,
    ender_id: int | None,
    first_backer: int,
) -> Result | None:
    """A result from the outbox, unless it has been voided since."""
    match = Match.load(transaction, number)
    if match.row.status != status:
        return None
    if first_backer:
        wagers = match.crowd[first_backer : first_backer + BACKERS_ALONE]
    else:
        wagers = [*match.players, *match.crowd[:BACKERS_WITH_RESULT]]
    return replace(
        result_of(match),
        called=_to_call(match, wagers, ender_id) if calls else (),
        board=match.board,
        is_continued=bool(first_backer),
    )
