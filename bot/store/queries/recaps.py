"""What was played out in one channel since a given time. Voided matches are left out."""

from collections import defaultdict
from typing import NamedTuple

import sqlalchemy as sql

from bot.store.records.matches import GAIN, Status, matches, wagers
from bot.store.scope import Scope


class Result(NamedTuple):
    """How one wager came out."""

    character_id: int | None  # None for the house
    role: str
    seat: int
    outcome: str
    stake: int
    gain: int


class Played(NamedTuple):
    number: int
    game: str
    definition: str | None
    caption: str | None
    format: int
    state: str | None
    dealer_id: int | None
    bank_id: int | None
    tavern: int | None
    results: list[Result]


def last_played_at(scope: Scope, channel_id: int) -> float | None:
    query = sql.select(matches.c.finished_at).where(
        matches.c.server_id == scope.server_id,
        matches.c.channel_id == channel_id,
        matches.c.finished_at.is_not(None),
        matches.c.status == Status.FINISHED.value,
    )
    last: float | None = scope.connection.scalar(
        query.order_by(matches.c.finished_at.desc()).limit(1)
    )
    return last


def played_since(scope: Scope, channel_id: int, since: float) -> list[Played]:
    """The matches played out in a channel since then, in the order that they finished."""
    within = (
        matches.c.server_id == scope.server_id,
        matches.c.channel_id == channel_id,
        matches.c.finished_at > since,
        matches.c.status == Status.FINISHED.value,
    )
    # Not a join, which SQLite may begin from the server's every wager.
    bets = (
        sql.select(
            wagers.c.match_number,
            wagers.c.character_id,
            wagers.c.role,
            wagers.c.seat,
            wagers.c.result,
            wagers.c.stake,
            GAIN,
        )
        .where(wagers.c.server_id == scope.server_id)
        .where(wagers.c.match_number.in_(sql.select(matches.c.number).where(*within)))
        .order_by(wagers.c.match_number, wagers.c.position)
    )
    results = defaultdict(list)
    for number, *result in scope.connection.execute(bets):
        results[number].append(Result(*result))
    columns = [matches.c[name] for name in Played._fields if name != "results"]
    query = sql.select(*columns).where(*within).order_by(matches.c.finished_at, matches.c.number)
    return [
        Played._make((*row, results[row.number]))
        for row in scope.connection.execute(query)
        if row.number in results  # or else it finished between the two reads
    ]
