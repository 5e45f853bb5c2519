"""A member keeps a character in a channel, and a table gives its terms to threads."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "kept_characters",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("member_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("switched_after", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    for flag in ("covers_threads", "in_forum"):
        op.add_column(
            "tables", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("tables", sa.Column("terms_from", sa.Integer()))
