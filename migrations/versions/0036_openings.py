"""Tables that are to open later, and the recap that each is to post."""

import sqlalchemy as sa
from alembic import op

revision = "0036"
down_revision = "0035"


def upgrade() -> None:
    op.add_column("tables", sa.Column("recap_from", sa.Double()))
    op.create_table(
        "openings",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("opens_at", sa.Double(), nullable=False),
        sa.Column("wall_time", sa.Text(), nullable=False),
        sa.Column("time_zone", sa.Text(), nullable=False),
        sa.Column("is_by_the_clock", sa.Boolean(), nullable=False),
        sa.Column("weekly", sa.Boolean(), nullable=False),
        sa.Column("minutes", sa.Integer()),
        sa.Column("high", sa.Boolean(), nullable=False),
        sa.Column("pace", sa.Text()),
        sa.Column("dealer_member_id", sa.Integer()),
        sa.Column("dealer_cut", sa.Integer()),
        sa.Column("covers_threads", sa.Boolean(), nullable=False),
        sa.Column("in_forum", sa.Boolean(), nullable=False),
        sa.Column("role_id", sa.BigInteger()),
        sa.Column("parent_id", sa.BigInteger()),
        sqlite_with_rowid=False,
    )
