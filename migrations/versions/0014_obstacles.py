"""The bot remembers where it has said that it cannot post."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "obstacles",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("place_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )

    # Until now a server with no bot user was taken to have left, so Discord must be asked of each.
    op.execute(
        "INSERT INTO obstacles (server_id, place_id, kind) "
        "SELECT server_id, server_id, 'unlisted' FROM servers WHERE removed_at IS NOT NULL"
    )
