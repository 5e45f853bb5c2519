"""A character can bank a match. Their cover is a wager, beside the players' and the crowd's."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("matches", sa.Column("bank_id", sa.Integer()))
    op.add_column("wagers", sa.Column("role", sa.Text()))
    op.execute("UPDATE wagers SET role = CASE WHEN crowd THEN 'crowd' ELSE 'player' END")
    with op.batch_alter_table("wagers") as wagers:
        wagers.alter_column("role", nullable=False)
        wagers.drop_column("crowd")
