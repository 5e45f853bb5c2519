"""A match's journal as everybody saw it: the public view before and after each move.

A turn holds neither the move nor its dice, so whatever is told from it gives no secret away.
"""

import json
from dataclasses import dataclass
from typing import Any

from bot.engine.matches.match import Match
from bot.games.game import DEALER, TAKE_BACK
from bot.store.records.matches import Step
from bot.store.records.people import MEMBERS


@dataclass(frozen=True)
class Turn:
    seat: int
    member_id: int | None  # None when the bot moved
    before: Any
    after: Any
    relieved_user_id: int | None = None  # of a dealer who moved, and whose shift has ended since


def _replay(match: Match, state: Any, step: Step) -> Any:
    if step.move == TAKE_BACK:
        return match.game.take_back(state, step.seat)
    faces = [face for _, face in json.loads(step.dice)]
    return match.game.play(state, step.seat, step.move, lambda _sides: faces.pop(0))


def _relieved_user_id(match: Match, step: Step) -> int | None:
    if step.seat != DEALER or step.member_id is None or match.dealer or match.game.has_referee:
        return None
    return MEMBERS.one(match.transaction, step.member_id).user_id


def turns_of(match: Match) -> list[Turn] | None:
    """Replay the journal. Gives `None` if it does not lead to the match as it is stored."""
    if not match.is_readable:
        return None
    if match.state is None:
        return []
    game, state, turns = match.game, match.first_state(), []
    try:
        for step in match.journal:
            before, state = game.view(state, None), _replay(match, state, step)
            after, relieved = game.view(state, None), _relieved_user_id(match, step)
            turns.append(Turn(step.seat, step.member_id, before, after, relieved))
    except (ValueError, LookupError):
        return None
    return turns if state == match.state else None
