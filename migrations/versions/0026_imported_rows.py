"""Imports remember their rows, and the spellings that they replace."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.create_table(
        "imported_rows",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("character_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("entry_number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("member_id", sa.Integer()),
        sa.Column("name", sa.Text(), nullable=False),
    )
    op.create_index(
        "imported_rows_by_member", "imported_rows", ["server_id", "member_id", "character_id"]
    )
    op.create_table(
        "respellings",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("entry_number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("character_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("old_name", sa.Text(), nullable=False),
        sa.Column("new_name", sa.Text(), nullable=False),
        sa.Column("sheet_name", sa.Text()),
        sa.Column("sheet_player", sa.Text(), nullable=False),
    )
