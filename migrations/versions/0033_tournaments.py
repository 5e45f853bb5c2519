"""Tournaments. A bout's players say that they are ready, and its board can wait to be asked for."""

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"


def _key(*names: str) -> list[sa.Column[int]]:
    server = sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False)
    others = (
        sa.Column(name, sa.Integer(), primary_key=True, autoincrement=False) for name in names
    )
    return [server, *others]


def upgrade() -> None:
    # These two keep their row ids, without which SQLite passes over their indexes.
    op.create_table(
        "tournaments",
        *_key("number"),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("definition", sa.Text()),
        sa.Column("organiser_id", sa.Integer(), nullable=False),
        sa.Column("sponsor_id", sa.Integer(), nullable=False),
        sa.Column("fee", sa.BigInteger(), nullable=False),
        sa.Column("prize", sa.BigInteger(), nullable=False),
        sa.Column("split", sa.Text(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("by_post", sa.Boolean(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("opened_at", sa.Double(), nullable=False),
        sa.Column("referee_id", sa.Integer()),
        sa.Column("referee_name", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("dice", sa.Text(), nullable=False),
        sa.Column("remark", sa.Text(), nullable=False),
        sa.Column("finished_at", sa.Double()),
        sa.Column("champion", sa.Integer()),
        sa.Column("payouts", sa.Integer(), nullable=False),
    )
    op.create_index("tournaments_by_status", "tournaments", ["server_id", "status", "finished_at"])
    op.create_index("tournaments_by_organiser", "tournaments", ["server_id", "organiser_id"])
    op.create_index("tournaments_by_referee", "tournaments", ["server_id", "referee_id"])
    op.create_table(
        "entrants",
        *_key("tournament", "position"),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("fee", sa.BigInteger(), nullable=False),
        sa.Column("entered_at", sa.Double(), nullable=False),
        sa.Column("has_left", sa.Boolean(), nullable=False),
        sa.Column("is_refunded", sa.Boolean(), nullable=False),
        sa.Column("drawn", sa.Integer()),
        sa.Column("withdrew", sa.Integer()),
        sa.Column("prize", sa.BigInteger(), nullable=False),
        sa.Column("paid_at", sa.Double()),
    )
    op.create_index("entrants_by_member", "entrants", ["server_id", "member_id"])
    op.create_table(
        "bouts",
        *_key("tournament", "number"),
        sa.Column("match_number", sa.Integer(), nullable=False),
        sa.Column("winner", sa.Integer()),
        sa.Column("ties", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    for table, flag in (("wagers", "is_ready"), ("boards", "is_withheld")):
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
