"""Servers can have games of their own, and every table with a bank is a standing one."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "own_games",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("definition", sa.Text(), nullable=False),
    )
    op.add_column("matches", sa.Column("definition", sa.Text()))
    # A board that is behind is redrawn at the next start, which turns its card into a table.
    op.execute(
        """
        UPDATE boards SET version = version + 1
        WHERE kind = 'table' AND (server_id, number) IN (
          SELECT server_id, number FROM tables
          WHERE NOT closed AND NOT is_standing AND game IN ('craps', 'blackjack'))
        """
    )
    op.drop_column("tables", "is_standing")
