"""Players' latest results in a channel."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import sqlalchemy as sql

from bot.store.prepared import Prepared
from bot.store.records.matches import MatchRow, Role, Wager, matches, wagers
from bot.store.scope import Scope

RESULTS_RECALLED = 3  # for each player: a longer run makes no difference to the dealer


def _latest(player: int) -> sql.Subquery:
    return (
        sql.select(wagers.c.character_id, wagers.c.result, wagers.c.settled_at, matches.c.number)
        .join_from(wagers, matches)
        .where(
            wagers.c.server_id == sql.bindparam("server_id"),
            wagers.c.member_id == sql.bindparam(f"member{player}"),
            wagers.c.settled_at > sql.bindparam("since"),
            wagers.c.character_id == sql.bindparam(f"character{player}"),
            wagers.c.role == sql.bindparam("role"),
            matches.c.channel_id == sql.bindparam("channel_id"),
            sql.text("status = 'finished'"),
        )
        .order_by(wagers.c.settled_at.desc(), wagers.c.match_number.desc())
        .limit(sql.literal_column(str(RESULTS_RECALLED)))
        .offset(sql.literal_column("0"))  # or SQLite is given one as a parameter
        .subquery()
    )


@cache
def _results(players: int) -> Prepared:
    return Prepared(sql.union_all(*(sql.select(_latest(player)) for player in range(players))))


def recent_results(
    scope: Scope, channel_id: int, players: Sequence[Wager], since: float
) -> list[tuple[int, str]]:
    """These players' characters, each with its last few results there. The latest come first."""
    values: dict[str, Any] = {"server_id": scope.server_id, "channel_id": channel_id}
    values |= {"since": since, "role": Role.PLAYER.value}
    for player, wager in enumerate(players):
        values |= {f"member{player}": wager.member_id, f"character{player}": wager.character_id}
    rows = _results(len(players)).rows(scope.connection, values)
    return [row[:2] for row in sorted(rows, key=lambda row: row[2:], reverse=True)]


def clear_after(scope: Scope, match: MatchRow, players: Sequence[Wager]) -> None:
    """Clear these players' runs in what has finished in that match's channel since it did."""
    later = sql.select(matches.c.number).where(
        matches.c.server_id == scope.server_id,
        matches.c.channel_id == match.channel_id,
        matches.c.finished_at >= match.finished_at,
    )
    scope.connection.execute(
        sql.update(wagers)
        .where(wagers.c.server_id == scope.server_id, wagers.c.match_number.in_(later))
        .where(wagers.c.character_id.in_([wager.character_id for wager in players]))
        .values(run_before=0)
    )
