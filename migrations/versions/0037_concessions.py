"""Which players of a team have agreed to concede."""

import sqlalchemy as sa
from alembic import op

revision = "0037"
down_revision = "0036"


def upgrade() -> None:
    op.add_column(
        "wagers", sa.Column("concedes", sa.Boolean(), nullable=False, server_default=sa.false())
    )
