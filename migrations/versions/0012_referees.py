"""A match can say what it is about, and have a referee."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("matches", sa.Column("caption", sa.Text()))
    op.add_column("matches", sa.Column("referee_id", sa.Integer()))
    op.add_column("matches", sa.Column("referee_name", sa.Text()))
