"""Snapshot format 2: a game's options are its own, not a `variant` in every match's terms."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("matches", sa.Column("options", sa.Text(), nullable=False, server_default="{}"))
    op.execute(
        sa.text("UPDATE matches SET options = :options WHERE terms LIKE :variant").bindparams(
            options='{"one_by_one":true}', variant='%"variant":"one_by_one"%'
        )
    )
    # The old key can stay in the terms, since reading them ignores it.
    op.execute("UPDATE matches SET format = 2 WHERE format = 1")
