"""A restore notes the numbers that must not be given out again."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_table(
        "spent_numbers",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("highest", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
