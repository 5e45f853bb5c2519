"""Taverns. A match keeps the one that it began in, and a table in a thread knows its channel."""

import sqlalchemy as sa
from alembic import op

revision = "0034"
down_revision = "0033"


def _key(*names: str) -> list[sa.Column[int]]:
    return [
        sa.Column(
            name,
            sa.BigInteger() if name in ("server_id", "channel_id") else sa.Integer(),
            primary_key=True,
            autoincrement=False,
        )
        for name in ("server_id", *names)
    ]


def upgrade() -> None:
    op.create_table(
        "taverns",
        *_key("number"),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.Integer()),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("cuts", sa.Text(), nullable=False),
        sa.Column("dealer_name", sa.Text()),
        sa.Column("dealer_portrait", sa.LargeBinary()),
        sa.Column("dealer_lines", sa.Text()),
    )
    op.create_table("rooms", *_key("channel_id"), sa.Column("tavern", sa.Integer(), nullable=False))
    op.create_table(
        "keys", *_key("tavern", "member_id"), sa.Column("given_at", sa.Double(), nullable=False)
    )
    op.create_index("keys_by_member", "keys", ["server_id", "member_id"])
    op.create_table(
        "menu_items",
        *_key("tavern", "number"),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("price", sa.BigInteger(), nullable=False),
        sa.Column("about", sa.Text(), nullable=False),
    )
    op.add_column("matches", sa.Column("tavern", sa.Integer()))
    op.add_column("tournaments", sa.Column("parent_id", sa.BigInteger()))
    op.add_column("tables", sa.Column("parent_id", sa.BigInteger()))
    op.add_column(
        "tables",
        sa.Column("is_kept_by_till", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.execute(
        "UPDATE tables SET parent_id = (SELECT covering.channel_id FROM tables covering "
        "WHERE covering.server_id = tables.server_id AND covering.number = tables.terms_from)"
    )
