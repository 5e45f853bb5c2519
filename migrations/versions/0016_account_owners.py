"""An account has an owner of any kind, a wager names its account, and an entry needs no member."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def _partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    condition = sa.text(where)
    op.create_index(name, table, columns, sqlite_where=condition, postgresql_where=condition)


def _own_accounts() -> None:
    op.execute("CREATE TABLE old_accounts AS SELECT * FROM accounts")
    op.drop_table("accounts")
    op.create_table(
        "accounts",
        sa.Column("server_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("owner_kind", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.Integer()),
        sa.Column("balance", sa.BigInteger(), nullable=False),
        sa.Column("may_overdraw", sa.Boolean(), nullable=False),
        sa.Column("title", sa.Text()),
        sa.Column("borne", sa.BigInteger(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.CheckConstraint("balance >= 0 OR may_overdraw", name="no_overdraft"),
        sa.CheckConstraint("balance = 0 OR NOT closed", name="closed_when_empty"),
        sqlite_with_rowid=False,
    )
    op.execute(
        """
        INSERT INTO accounts SELECT server_id, name,
          CASE WHEN character_id IS NOT NULL THEN 'character'
               WHEN name IN ('house', 'mint') THEN 'server' ELSE 'match' END,
          CASE WHEN character_id IS NOT NULL OR name IN ('house', 'mint') THEN character_id
               ELSE CAST(substr(name, 8) AS INTEGER) END,
          balance, name IN ('house', 'mint'), NULL, 0, false
        FROM old_accounts
        """
    )
    op.drop_table("old_accounts")
    _partial_index("richest", "accounts", ["server_id", "balance"], "owner_kind = 'character'")


def upgrade() -> None:
    _own_accounts()
    for name, side in (("transfers_out", "source"), ("transfers_in", "target")):
        op.drop_index(name)
        has_statement = f"{side} NOT IN ('house', 'mint') AND substr({side}, 1, 7) <> 'escrow:'"
        _partial_index(name, "transfers", ["server_id", side, "id"], has_statement)
    op.add_column("wagers", sa.Column("account", sa.Text(), nullable=False, server_default="house"))
    op.execute(
        "UPDATE wagers SET account = 'purse:' || character_id WHERE character_id IS NOT NULL"
    )
    with op.batch_alter_table("entries") as entries:
        entries.alter_column("member_id", existing_type=sa.Integer(), nullable=True)
