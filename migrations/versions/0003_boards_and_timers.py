"""Boards and timers leave the matches table, so that any subject can have them."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

MOVED = "version clock_seconds deadline remind_at message_id shown_version unreachable"


def _subject_table(name: str, *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        *columns,
        sqlite_with_rowid=False,
    )


def _partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    condition = sa.text(where)
    op.create_index(name, table, columns, sqlite_where=condition, postgresql_where=condition)


def upgrade() -> None:
    _subject_table(
        "boards",
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("shown_version", sa.Integer(), nullable=False),
        sa.Column("shows_clock", sa.Boolean(), nullable=False),
        sa.Column("unreachable", sa.Boolean(), nullable=False),
    )
    _subject_table(
        "timers",
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.Column("remind_at", sa.Double()),
        sa.Column("seconds", sa.Double()),
    )
    op.execute(
        "INSERT INTO boards SELECT server_id, 'match', number, channel_id, message_id, version, "
        "shown_version, deadline IS NOT NULL, unreachable FROM matches"
    )
    op.execute(
        "INSERT INTO timers SELECT server_id, 'match', number, deadline, remind_at, clock_seconds "
        "FROM matches WHERE deadline IS NOT NULL"
    )
    op.drop_index("open_matches")
    op.drop_index("boards_behind")
    with op.batch_alter_table("matches") as matches:
        for column in MOVED.split():
            matches.drop_column(column)
    _partial_index(
        "open_matches", "matches", ["server_id", "number"], "status IN ('lobby', 'playing')"
    )
    _partial_index(
        "boards_in_hand",
        "boards",
        ["server_id", "version"],
        "(shows_clock OR shown_version < version)",
    )
