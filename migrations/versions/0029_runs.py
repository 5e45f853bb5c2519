"""The run of wins or losses that a player brought to a match."""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    op.add_column(
        "wagers", sa.Column("run_before", sa.Integer(), nullable=False, server_default="0")
    )
