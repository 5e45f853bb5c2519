"""A server's own game keeps its card as written, and a wager says which bet it is."""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    op.add_column("own_games", sa.Column("card", sa.Text(), nullable=False, server_default=""))
    op.add_column("wagers", sa.Column("bet", sa.Text(), nullable=False, server_default=""))
