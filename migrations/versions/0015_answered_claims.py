"""Claimants hear the answer, a whole member can be hidden, and sheets' rows can be searched."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "answered_claims",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("member_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("character_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("advance_returned", sa.BigInteger(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.add_column(
        "members", sa.Column("hidden", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column(
        "sheet_rows", sa.Column("search_key", sa.Text(), nullable=False, server_default="")
    )
