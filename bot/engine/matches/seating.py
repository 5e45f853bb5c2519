"""Who can do what in a lobby. Boards and presses both ask here, so they cannot disagree."""

from enum import Enum, auto

from bot.engine.matches.match import Match
from bot.errors import Refusal
from bot.games.game import DEALER
from bot.store.records.matches import Role, Status, Wager
from bot.store.records.people import Person

CHALLENGED_SEAT = 1  # the one after the opener's


class Action(Enum):
    JOIN = auto()
    DECLINE = auto()
    LEAVE = auto()
    START = auto()
    PLAY_DEALER = auto()
    CANCEL = auto()
    READY = auto()


def actions(match: Match) -> frozenset[Action]:
    """The actions that somebody could take now."""
    if match.parent.seats_players:
        return frozenset([Action.READY if unready(match) else Action.START])
    possible = {
        Action.JOIN: not match.is_full,
        Action.DECLINE: awaits_opponent(match),
        Action.LEAVE: len(match.players) > 1,
        Action.START: why_not_start(match) is None,
        Action.PLAY_DEALER: why_not_house(match) is None,
        Action.CANCEL: True,
    }
    return frozenset(action for action, is_possible in possible.items() if is_possible)


def unready(match: Match) -> list[Wager]:
    """The players who were seated, and have yet to say that they are there."""
    is_asked = match.parent.seats_players and match.game.begun_by != "referee"
    is_waiting = is_asked and match.row.status == Status.LOBBY
    return [wager for wager in match.players if is_waiting and not wager.is_ready]


def is_ready(match: Match) -> bool:
    """Whether enough guests have joined for it to start."""
    if match.terms.team_size > 1:
        return match.is_full
    return match.seats_taken >= match.game.seats[0]


def why_not_start(match: Match) -> Refusal | None:
    if is_ready(match):
        awaited = match.opponent if awaits_opponent(match) else None
        return Refusal("challenge_not_answered", name=awaited.name) if awaited else None
    if match.terms.team_size > 1:
        return Refusal("sides_not_full", size=match.terms.team_size)
    if why_not_house(match) is None:
        return Refusal("alone_in_lobby")
    return Refusal("too_few_players", least=match.game.seats[0])


def why_not_house(match: Match) -> Refusal | None:
    terms = match.terms
    if not match.game.house_limit_from or terms.team_size > 1 or len(match.players) > 1:
        return Refusal("house_plays_alone")
    if terms.max_stake and match.game.has_choices:
        return Refusal("house_plays_for_nothing")
    if terms.max_stake > terms.house_limit:
        return Refusal("over_house_limit", most=terms.house_limit)
    return None


def takes_bets(match: Match) -> bool:
    """Whether the crowd can bet: on guests alone, once they are ready, while the game allows."""
    if not (match.game.has_crowd and match.is_open) or match.house_seat is not None:
        return False
    return is_ready(match) if match.state is None else match.game.takes_bets(match.state)


def seat_for(match: Match, user_id: int | None, wanted: int | None) -> int:
    """The seat for a newcomer, or the reason that there is none."""
    number, terms = match.row.number, match.terms
    if user_id is not None and (held := match.wager_of(user_id)):
        if held.role == Role.CROWD:
            raise Refusal("backer_cannot_play")
        if wanted not in (None, held.seat) and held.member_id != match.row.opener_id:
            raise Refusal("on_another_side")
        raise Refusal("in_match_already", match=number)
    if match.is_full:
        raise Refusal("match_full", match=number, game=match.game.name)
    awaited = match.opponent if awaits_opponent(match) else None
    if terms.team_size > 1:
        return _side_for(match, user_id, wanted, awaited)
    if awaited and awaited.user_id != user_id and len(match.players) == terms.seats - 1:
        raise Refusal("seat_kept", name=awaited.name)
    return len(match.players)


def _side_for(match: Match, user_id: int | None, wanted: int | None, awaited: Person | None) -> int:
    if awaited and awaited.user_id == user_id:
        if wanted not in (None, CHALLENGED_SEAT):
            raise Refusal("seat_is_elsewhere")
        return CHALLENGED_SEAT
    taken = [wager.seat for wager in match.players] + [CHALLENGED_SEAT] * bool(awaited)
    free = [seat for seat in range(match.terms.seats) if taken.count(seat) < match.terms.team_size]
    if free and wanted is None:
        return free[0]
    if wanted is not None and wanted in free:
        return wanted
    if awaited and wanted in (None, CHALLENGED_SEAT):
        raise Refusal("seat_kept", name=awaited.name)
    if awaited and not free:
        raise Refusal("last_seat_kept", name=awaited.name)
    raise Refusal("side_full")


def can_play_again(match: Match) -> bool:
    """Whether any of its players has yet to press Play again."""
    return match.row.parent is None and any(
        match.user_of(wager) and not wager.rematch for wager in match.players
    )


def awaits_opponent(match: Match) -> bool:
    """Whether a member was challenged, and has not sat down."""
    opponent = match.opponent
    return bool(opponent and all(each.member_id != opponent.member_id for each in match.players))


def awaits_start(match: Match) -> bool:
    return len(match.players) > 1 and why_not_start(match) is None


def awaited(match: Match) -> tuple[int, ...]:
    """The users whose move it is. A lobby that has its guests awaits its referee or its opener."""
    if match.row.status != Status.LOBBY:
        waiting = filter(match.is_attended, match.on_turn())
        return tuple(user for seat in waiting for user in match.users_at(seat))
    if absent := unready(match):
        return tuple(filter(None, map(match.user_of, absent)))
    if match.opponent and match.opponent.user_id and awaits_opponent(match):
        return (match.opponent.user_id,)
    return tuple(match.users_at(DEALER if match.referee else 0)[:1]) if awaits_start(match) else ()
