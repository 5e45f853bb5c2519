"""A table outlives its closing, has a board and a timer, and knows its shift, bank and rounds.

One that is open keeps its card, and its dealer starts a shift as their active character.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _counter(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Integer(), nullable=False, server_default="0")


def upgrade() -> None:
    op.execute("CREATE TABLE old_tables AS SELECT * FROM tables")
    op.drop_table("tables")
    op.create_table(
        "tables",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("is_standing", sa.Boolean(), nullable=False),
        sa.Column("by_staff", sa.Boolean(), nullable=False),
        sa.Column("high", sa.Boolean(), nullable=False),
        sa.Column("closes_at", sa.Double()),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.Column("dealer_id", sa.Integer()),
        _counter("shift"),
        _counter("misses"),
        sa.Column("bank_id", sa.Integer()),
        _counter("bank_cut"),
        _counter("house_cut"),
        sa.Column("cuts", sa.Text(), nullable=False, server_default="{}"),
        sa.Column("latest_round", sa.Integer()),
        sa.Column("next_round", sa.Integer()),
        _counter("rounds_begun"),
        sa.Column("waiting_for", sa.Text()),
        sa.Column("shown_terms", sa.Text()),
    )
    op.create_index("tables_by_place", "tables", ["server_id", "closed", "channel_id", "game"])
    op.execute(
        "INSERT INTO tables (server_id, number, channel_id, game, is_standing, by_staff, high, "
        "closes_at, closed, dealer_id) "
        "SELECT t.server_id, number, channel_id, game, false, false, high, closes_at, false, "
        "m.active_character_id FROM old_tables t "
        "LEFT JOIN members m ON m.server_id = t.server_id AND m.id = t.dealer_member_id"
    )
    op.execute(
        "INSERT INTO boards (server_id, kind, number, channel_id, message_id, version, "
        "shown_version, shows_clock, unreachable) "
        "SELECT server_id, 'table', number, channel_id, message_id, 1, 1, false, message_id IS "
        "NULL "
        "FROM old_tables"
    )
    op.execute(
        "INSERT INTO timers (server_id, kind, number, due_at) "
        "SELECT server_id, 'table', number, closes_at FROM old_tables WHERE closes_at IS NOT NULL"
    )
    op.drop_table("old_tables")
    op.add_column("servers", sa.Column("staff_role_id", sa.BigInteger()))
    op.add_column("matches", sa.Column("table_number", sa.Integer()))
    op.add_column("matches", sa.Column("shift", sa.Integer()))
    op.add_column(
        "matches", sa.Column("is_round", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    in_a_shift = sa.text("shift IS NOT NULL")
    op.create_index(
        "matches_by_shift",
        "matches",
        ["server_id", "table_number", "shift"],
        sqlite_where=in_a_shift,
        postgresql_where=in_a_shift,
    )
