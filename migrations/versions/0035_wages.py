"""Wages, each member's last payday, and the last of a forgotten member's."""

import sqlalchemy as sa
from alembic import op

revision = "0035"
down_revision = "0034"


def _key(*names: str) -> list[sa.Column[int]]:
    return [
        sa.Column(
            name,
            sa.BigInteger() if name in ("server_id", "role_id") else sa.Integer(),
            primary_key=True,
            autoincrement=False,
        )
        for name in ("server_id", *names)
    ]


def upgrade() -> None:
    op.create_table(
        "wages",
        *_key("tavern", "role_id"),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("days", sa.Integer(), nullable=False),
    )
    op.create_table(
        "paydays",
        *_key("member_id", "tavern", "role_id"),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
    )
    op.add_column("forgotten", sa.Column("wage_at", sa.Double()))
