"""The table of what the bot remembers about itself is named for that."""

from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.rename_table("facts", "memos")
