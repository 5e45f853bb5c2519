"""A dealer can stop their clock once a round, and a table knows which rounds it has told of."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    op.add_column("matches", sa.Column("held_prompt", sa.Integer()))
    op.add_column("tables", sa.Column("told_round", sa.Integer()))
