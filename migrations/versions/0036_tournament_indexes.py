"""Find tournaments by when they ended and by who ran them, and entrants by member."""

from alembic import op

revision = "0036"
down_revision = "0035"


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        # Without row ids, SQLite reads all of a server's rows rather than use an index.
        for table in ("tournaments", "entrants"):
            with op.batch_alter_table(
                table, recreate="always", table_kwargs={"sqlite_with_rowid": True}
            ):
                pass
    op.drop_index("tournaments_by_status", "tournaments")
    op.create_index("tournaments_by_status", "tournaments", ["server_id", "status", "finished_at"])
    op.create_index("tournaments_by_organiser", "tournaments", ["server_id", "organiser_id"])
    op.create_index("tournaments_by_referee", "tournaments", ["server_id", "referee_id"])
