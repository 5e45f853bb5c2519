"""A match knows when it finished, for recaps, and a member can keep a luck phrase waiting."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("members", sa.Column("next_luck", sa.Text()))
    op.add_column("matches", sa.Column("finished_at", sa.Double()))
    # A match's wagers are all settled at once, so its first one gives the time.
    op.execute(
        "UPDATE matches SET finished_at = (SELECT settled_at FROM wagers "
        "WHERE wagers.server_id = matches.server_id AND wagers.match_number = matches.number "
        "ORDER BY position LIMIT 1) WHERE status = 'finished'"
    )
    has_finished = sa.text("finished_at IS NOT NULL")
    op.create_index(
        "matches_by_finish",
        "matches",
        ["server_id", "channel_id", "finished_at"],
        sqlite_where=has_finished,
        postgresql_where=has_finished,
    )
