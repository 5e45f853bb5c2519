"""Characters can wait to be claimed, change hands, and be hidden."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def _keys(*names: str) -> list[sa.Column[Any]]:
    server = sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False)
    others = [
        sa.Column(name, sa.Integer(), primary_key=True, autoincrement=False) for name in names
    ]
    return [server, *others]


def upgrade() -> None:
    op.add_column(
        "characters", sa.Column("hidden", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column(
        "members", sa.Column("advance", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.create_table(
        "sheet_rows",
        *_keys("character_id"),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("player_key", sa.Text(), nullable=False),
        sa.Column("told", sa.Boolean(), nullable=False),
        sa.Column("entry_number", sa.Integer()),
        sa.Column("claimed_by", sa.Integer()),
    )
    op.create_index("sheet_rows_by_player", "sheet_rows", ["server_id", "player_key"])
    op.create_table(
        "claims",
        *_keys("member_id", "character_id"),
        sa.Column("username", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "former_owners",
        *_keys("member_id", "character_id"),
        sa.Column("name", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
