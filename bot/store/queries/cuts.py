"""Dealers' cuts that have not been taken back."""

import sqlalchemy as sql

from bot.store import ledger
from bot.store.records.cuts import CUTS, Cut, cuts
from bot.store.records.matches import IS_OPEN, MatchRow, Status, matches
from bot.store.scope import Scope


def _cuts(scope: Scope, *of_matches: sql.ColumnElement[bool] | sql.TextClause) -> list[Cut]:
    chosen = sql.select(matches.c.number).where(matches.c.server_id == scope.server_id, *of_matches)
    query = sql.select(cuts).where(cuts.c.server_id == scope.server_id)
    rows = scope.connection.execute(query.where(cuts.c.match_number.in_(chosen)))
    return [CUTS.record(row) for row in sorted(rows)]


def paid_since(scope: Scope, channel_id: int, since: float) -> list[Cut]:
    return _cuts(scope, matches.c.channel_id == channel_id, matches.c.finished_at > since)


def under_way(scope: Scope, member_id: int) -> list[Cut]:
    """Those of the open rounds that this member began dealing."""
    return [cut for cut in _cuts(scope, IS_OPEN) if cut.member_id == member_id]


def in_shift(scope: Scope, table_number: int | None, shift: int | None) -> list[Cut]:
    in_it = matches.c.table_number == table_number, matches.c.shift == shift
    return _cuts(scope, *in_it, matches.c.finished_at.is_not(None))


def counting(scope: Scope, match: MatchRow) -> list[Cut]:
    """Those paid for a whole shift with this round in it, which its void does not take back."""
    if match.shift is None or match.status != Status.FINISHED:
        return []
    later = [cut for cut in in_shift(scope, match.table_number, match.shift) if cut.entry_number]
    payer = ledger.account_of(match.bank_id)
    return [cut for cut in later if cut.payer == payer and cut.match_number >= match.number]
