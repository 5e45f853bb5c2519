"""A match has a parent of any kind, and a subject has a timer for each purpose."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("matches", sa.Column("parent_kind", sa.Text()))
    op.add_column("matches", sa.Column("parent_number", sa.Integer()))
    op.execute(
        "UPDATE matches SET parent_kind = 'table', parent_number = table_number WHERE is_round"
    )
    op.drop_column("matches", "is_round")

    op.execute("CREATE TABLE old_timers AS SELECT * FROM timers")
    op.drop_table("timers")
    op.create_table(
        "timers",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("purpose", sa.Text(), primary_key=True),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.Column("remind_at", sa.Double()),
        sa.Column("seconds", sa.Double()),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO timers SELECT server_id, kind, number, "
        "CASE kind WHEN 'table' THEN 'closing' ELSE 'clock' END, due_at, remind_at, seconds "
        "FROM old_timers"
    )
    op.drop_table("old_timers")
