"""What has gone in and out of a till, and who moved it."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sql

from bot.store.records.matches import OPEN, matches
from bot.store.records.money import has_statement, transfers
from bot.store.records.people import members
from bot.store.rows import joins
from bot.store.scope import Scope

_SIDES = {"source": -1, "target": 1}


class Flow(NamedTuple):
    reason: str
    game: str | None
    is_in_play: bool
    undo: int | None  # its entry, if it is one
    change: int


def _of(scope: Scope, account: str, side: str) -> sql.ColumnElement[bool]:
    return sql.and_(
        transfers.c.server_id == scope.server_id, transfers.c[side] == account, has_statement(side)
    )


def flows_since(scope: Scope, account: str, since: float) -> list[Flow]:
    """Its transfers since then, added up. No earlier ones are read, however many there are."""
    last_before = max(
        scope.connection.scalar(
            sql.select(transfers.c.id)
            .where(_of(scope, account, side), transfers.c.at < since)
            .order_by(transfers.c.id.desc())
            .limit(1)
        )
        or 0
        for side in _SIDES
    )
    its_match = joins(matches.c.number, transfers.c.match_number)
    undoing = sql.case(
        (transfers.c.reason == sql.literal_column("'undo'"), transfers.c.entry_number)
    )
    kinds = transfers.c.reason, matches.c.game, matches.c.status, undoing
    return [
        Flow(reason, game, status in OPEN, undo, sign * int(total))
        for side, sign in _SIDES.items()
        for reason, game, status, undo, total in scope.connection.execute(
            sql.select(*kinds, sql.func.sum(transfers.c.amount))
            .select_from(transfers.outerjoin(matches, its_match))
            .where(_of(scope, account, side), transfers.c.id > last_before)
            .group_by(*kinds)
        )
    ]


def movers(scope: Scope, transfer_ids: Collection[int]) -> dict[int, int | None]:
    """The user who made each of these transfers, or `None` for one who has been forgotten."""
    query = (
        sql.select(transfers.c.id, members.c.user_id)
        .where(transfers.c.server_id == scope.server_id, transfers.c.id.in_(transfer_ids))
        .where(members.c.server_id == scope.server_id, members.c.id == transfers.c.actor_id)
    )
    return dict(scope.connection.execute(query).all())
