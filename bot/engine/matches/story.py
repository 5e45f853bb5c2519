"""A match's journal as everybody saw it: the public view before and after each move.

A turn holds neither the move nor its dice, so whatever is told from it gives no secret away.
"""

import json
from dataclasses import dataclass, replace
from typing import Any

from bot.engine.matches.match import Match
from bot.engine.matches.view import DEFAULT_DEALER_NAME, MatchView, view_of
from bot.games.game import DEALER, TAKE_BACK
from bot.store.queries.people import people
from bot.store.records.matches import Step
from bot.store.records.people import MEMBERS, Person


@dataclass(frozen=True)
class Turn:
    seat: int
    member_id: int | None  # None when the bot moved
    before: Any
    after: Any
    is_former_dealers: bool = False  # made by them, or by their clock


def _replay(match: Match, state: Any, step: Step) -> Any:
    if step.move == TAKE_BACK:
        return match.game.take_back(state, step.seat)
    faces = [face for _, face in json.loads(step.dice)]
    return match.game.play(state, step.seat, step.move, lambda _sides: faces.pop(0))


def _is_former_dealers(match: Match, step: Step) -> bool:
    was_dealt = step.seat == DEALER and bool(step.dealer_id or step.member_id)
    return was_dealt and not (match.dealer or match.game.has_referee)


def _former_dealer(match: Match) -> Person | None:
    step = next((each for each in reversed(match.journal) if _is_former_dealers(match, each)), None)
    if step is None:
        return None
    if step.dealer_id:
        return people(match.transaction, [step.dealer_id])[step.dealer_id]
    member = MEMBERS.one(match.transaction, step.member_id)  # all that older journals have
    return Person(DEFAULT_DEALER_NAME, member.user_id, member.id)


def view_for_story(match: Match) -> MatchView:
    return replace(view_of(match), former_dealer=_former_dealer(match))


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
            after, is_formers = game.view(state, None), _is_former_dealers(match, step)
            turns.append(Turn(step.seat, step.member_id, before, after, is_formers))
    except (ValueError, LookupError):
        return None
    return turns if state == match.state else None
