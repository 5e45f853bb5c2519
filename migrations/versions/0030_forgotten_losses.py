"""A forgotten dealer's mark keeps what the banks had yet to win back in their rounds."""

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    op.add_column("forgotten", sa.Column("losses", sa.Text(), nullable=False, server_default="{}"))
