"""The line that a move leaves in a scene played by post."""

from dataclasses import dataclass, replace

from bot.engine.core import outbox
from bot.engine.core.transaction import Transaction
from bot.engine.matches.match import Match
from bot.engine.matches.story import Turn, turns_of, view_for_story
from bot.engine.matches.view import MatchView
from bot.games.game import DEALER
from bot.store.records.matches import Status, Step


@dataclass(frozen=True)
class SceneLine:
    match: MatchView
    turns: list[Turn]
    called: tuple[int, ...]  # the users to ping


def leave_line(match: Match, moves: list[Step]) -> None:
    """Tell of the moves just saved, or with none of its start or end. A dealer's turn is one."""
    if moves and moves[-1].seat == DEALER and DEALER in match.on_turn():
        return
    row = match.row
    outbox.send(
        match.transaction,
        row.channel_id,
        outbox.SCENE_LINE,
        board=match.shown_on[1:],
        number=row.number,
        steps=(row.moves_played - len(moves), row.moves_played),
        status=row.status,
        mover_id=match.actor_id,
    )


def read_line(
    transaction: Transaction,
    board: object,
    number: int,
    steps: tuple[int, int],
    status: str,
    mover_id: int | None,
) -> SceneLine:
    """A line from the outbox. If the match has gone on meanwhile, it calls nobody."""
    match, (start, end) = Match.load(transaction, number), steps
    view, turns = view_for_story(match), (turns_of(match) or [])[:end]
    while 0 < start < len(turns) and turns[start].seat == turns[start - 1].seat == DEALER:
        start -= 1
    is_latest = (match.row.moves_played, match.row.status) == (end, status)
    mover = {each.user_id for each in match.everybody if each.member_id == mover_id}
    called = tuple(user for user in view.awaited if is_latest and user not in mover)
    return SceneLine(replace(view, status=Status(status)), turns[start:], called)
