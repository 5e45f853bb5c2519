"""What corrections, previews, privacy and pings need in order to keep their word."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    with op.batch_alter_table("members") as members:
        members.alter_column("active_character_id", nullable=True)
        for name, kind in (
            ("borne", sa.BigInteger()),
            ("closed_purse", sa.BigInteger()),
            ("switched_after", sa.Integer()),
        ):
            members.add_column(sa.Column(name, kind, nullable=False, server_default="0"))
    op.execute(
        "UPDATE members SET closed_purse = ("
        "SELECT coalesce(sum(amount), 0) FROM transfers WHERE server_id = members.server_id "
        "AND key IN (SELECT 'forget:' || id FROM characters "
        "WHERE server_id = members.server_id AND member_id = members.id)"
        ") WHERE user_id IS NULL"
    )
    for name in ("digest", "note", "user_ids"):
        op.add_column("previews", sa.Column(name, sa.Text()))
    op.add_column("boards", sa.Column("ping_id", sa.BigInteger()))
    op.add_column("boards", sa.Column("ping_prompt", sa.Integer()))
    op.create_table(
        "parties",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("member_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double(), nullable=False),
        sqlite_with_rowid=False,
    )
