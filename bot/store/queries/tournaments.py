"""Finding tournaments."""

import sqlalchemy as sql

from bot.store.records.matches import OPEN, MatchRow, Status, matches
from bot.store.records.tournaments import TOURNAMENTS, Tournament, entrants, tournaments
from bot.store.scope import Scope


def unfinished(scope: Scope) -> list[Tournament]:
    found = [row for status in OPEN for row in TOURNAMENTS.where(scope, status=status)]
    return sorted(found, key=lambda row: row.number)


def finished_since(scope: Scope, channel_id: int, since: float) -> list[Tournament]:
    query = sql.select(tournaments).where(
        tournaments.c.server_id == scope.server_id,
        tournaments.c.status == Status.FINISHED.value,
        tournaments.c.channel_id == channel_id,
        tournaments.c.finished_at > since,
    )
    rows = scope.connection.execute(query.order_by(tournaments.c.finished_at))
    return [TOURNAMENTS.record(row) for row in rows]


def run_by(scope: Scope, member_id: int) -> sql.CompoundSelect[int]:
    """Those that a member organises or referees. A union, since OR would use neither index."""
    held = tournaments.alias()
    numbers = sql.select(held.c.number).where(held.c.server_id == scope.server_id)
    return sql.union(
        *(numbers.where(role == member_id) for role in (held.c.organiser_id, held.c.referee_id))
    )


def entered_by(scope: Scope, member_id: int) -> sql.Select[int]:
    """Those that a member has entered. With this, a query in key order still uses the index."""
    entered = entrants.alias()
    theirs = entered.c.server_id == scope.server_id, entered.c.member_id == member_id
    return sql.select(entered.c.tournament).where(*theirs)


def positions_used(scope: Scope, number: int) -> int:
    its = entrants.c.server_id == scope.server_id, entrants.c.tournament == number
    return scope.connection.execute(sql.select(sql.func.count()).where(*its)).scalar_one()


def has_entered(scope: Scope, member_id: int, character_id: int) -> bool:
    theirs = entrants.c.member_id == member_id, entrants.c.character_id == character_id
    query = sql.select(sql.exists().where(entrants.c.server_id == scope.server_id, *theirs))
    return bool(scope.connection.scalar(query))


def bouts_ended_like(scope: Scope, bout: MatchRow) -> int:
    """How many matches of its tournament have its remark, itself included."""
    same = ("server_id", "parent_kind", "parent_number", "remark")
    query = sql.select(sql.func.count()).where(*(matches.c[it] == vars(bout)[it] for it in same))
    return scope.connection.execute(query).scalar_one()
