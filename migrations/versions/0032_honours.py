"""Titles and seasons. The standings are kept by season, and count wins and losses too."""

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"

# The winnings that were kept, and each player's results, unless voided or forgotten.
TOTALS = """
    CREATE TABLE old_standings AS
    WITH results AS (
        SELECT w.server_id, w.character_id, m.game,
            sum(CASE result WHEN 'won' THEN 1 ELSE 0 END) AS wins,
            sum(CASE result WHEN 'lost' THEN 1 ELSE 0 END) AS losses
        FROM wagers w JOIN matches m ON m.server_id = w.server_id AND m.number = w.match_number
        WHERE role = 'player' AND result IN ('won', 'lost') AND NOT voided
        GROUP BY 1, 2, 3
    ), remembered AS (
        SELECT r.* FROM results r
        JOIN characters c ON c.server_id = r.server_id AND c.id = r.character_id
        JOIN members m ON m.server_id = c.server_id AND m.id = c.member_id
        WHERE m.user_id IS NOT NULL
    )
    SELECT server_id, character_id, game, net, 0 AS wins, 0 AS losses FROM standings
    UNION ALL SELECT server_id, character_id, game, 0, wins, losses FROM remembered
    UNION ALL SELECT server_id, character_id, '*', 0, wins, losses FROM remembered
"""


def upgrade() -> None:
    for table in ("servers", "matches"):
        op.add_column(table, sa.Column("season", sa.Integer(), nullable=False, server_default="1"))
    op.create_table(
        "seasons",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("closed_at", sa.Double(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "titles",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("source_kind", sa.Text(), primary_key=True),
        sa.Column("source_number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("character_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("titles_by_character", "titles", ["server_id", "character_id", "at"])

    op.execute(TOTALS)
    op.drop_table("standings")
    op.create_table(
        "standings",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("character_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("season", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("net", sa.BigInteger(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    for season in (0, 1):  # all time, and the first
        op.execute(
            f"INSERT INTO standings SELECT server_id, character_id, {season}, game, "
            "sum(net), sum(wins), sum(losses) FROM old_standings "
            "GROUP BY server_id, character_id, game"
        )
    op.drop_table("old_standings")
    for name, columns, where in (
        ("best_standings", ["game", "net"], sa.text("season <> 0")),
        ("most_wins", ["wins"], sa.text("season <> 0 AND game = '*'")),
    ):
        columns = ["server_id", "season", *columns]
        op.create_index(name, "standings", columns, sqlite_where=where, postgresql_where=where)
