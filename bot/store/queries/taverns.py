"""Finding taverns, and what is theirs."""

import sqlalchemy as sql

from bot.store.records.matches import IS_OPEN, matches
from bot.store.records.people import members
from bot.store.records.taverns import ROOMS, TAVERNS, Tavern, keys
from bot.store.scope import Scope


def tavern_at(scope: Scope, channel_id: int | None, parent_id: int | None) -> Tavern | None:
    """The tavern of that channel or thread, or else of the channel that the thread is in."""
    for place in filter(None, (channel_id, parent_id)):
        if room := ROOMS.get(scope, place):
            return TAVERNS.one(scope, room.tavern)
    return None


def open_taverns(scope: Scope) -> list[Tavern]:
    return TAVERNS.where(scope, closed=False)


def keyholders(scope: Scope, tavern: Tavern) -> list[int]:
    """Their user ids."""
    query = (
        sql.select(members.c.user_id)
        .where(keys.c.server_id == scope.server_id, keys.c.tavern == tavern.number)
        .where(members.c.server_id == scope.server_id, members.c.id == keys.c.member_id)
    )
    return list(scope.connection.scalars(query.order_by(keys.c.member_id)))


def open_matches_in(scope: Scope, tavern: Tavern) -> list[int]:
    query = sql.select(matches.c.number).where(
        matches.c.server_id == scope.server_id, IS_OPEN, matches.c.tavern == tavern.number
    )
    return sorted(scope.connection.scalars(query))
