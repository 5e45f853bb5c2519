"""What has lately entered and left players' purses. These scan, as the books do."""

from collections import Counter
from typing import NamedTuple

import sqlalchemy as sql

from bot.store import ledger
from bot.store.queries.people import ITS_PURSE
from bot.store.records.matches import GAIN, matches, wagers
from bot.store.records.money import accounts, transfers
from bot.store.records.people import characters, members
from bot.store.records.taverns import TAVERN
from bot.store.rows import joins
from bot.store.scope import Scope


class Flow(NamedTuple):
    reason: str
    is_tills: bool  # a till was on the other side
    gain: int  # to the purses


def flows_since(scope: Scope, since: float) -> list[Flow]:
    """Every transfer between a purse and anything but a purse, added up."""
    source, target, amount = transfers.c.source, transfers.c.target, transfers.c.amount
    is_in, is_out = (side.startswith(ledger.PURSE_PREFIX) for side in (target, source))
    moved = (
        sql.select(
            transfers.c.reason,
            (source.startswith(f"{TAVERN}:") | target.startswith(f"{TAVERN}:")).label("is_tills"),
            sql.case((is_in, amount), else_=-amount).label("gain"),
        )
        .where(transfers.c.server_id == scope.server_id, transfers.c.at >= since)
        .where((is_in & ~is_out) | (is_out & ~is_in))
        .subquery()
    )
    kind = moved.c.reason, moved.c.is_tills
    rows = scope.connection.execute(sql.select(*kind, sql.func.sum(moved.c.gain)).group_by(*kind))
    return [Flow(reason, bool(is_tills), int(gain)) for reason, is_tills, gain in rows]


def winnings_since(scope: Scope, since: float) -> Counter[bool]:
    """What characters have gained by settled wagers, by whether those were in a tavern.

    What they won from each other cancels out, which leaves what they won from the house or a till.
    """
    in_tavern = matches.c.tavern.is_not(None)
    query = (
        sql.select(in_tavern, sql.func.sum(GAIN))
        .join_from(wagers, matches)
        .where(wagers.c.server_id == scope.server_id, wagers.c.settled_at >= since)
        .where(wagers.c.character_id.is_not(None))
        .group_by(in_tavern)
    )
    return Counter({bool(where): int(gain) for where, gain in scope.connection.execute(query)})


def means_of_players(scope: Scope, since: float) -> list[int]:
    """For each member who has played since then, what their characters hold between them."""
    has_played = sql.exists().where(
        wagers.c.server_id == scope.server_id,
        wagers.c.member_id == members.c.id,
        wagers.c.settled_at >= since,
    )
    query = (
        sql.select(sql.func.coalesce(sql.func.sum(accounts.c.balance), 0))
        .join_from(members, characters, joins(characters.c.member_id, members.c.id))
        .outerjoin(accounts, ITS_PURSE)
        .where(members.c.server_id == scope.server_id, members.c.user_id.is_not(None), has_played)
        .group_by(members.c.id)
    )
    return [int(held) for held in scope.connection.scalars(query)]
