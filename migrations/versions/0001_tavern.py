"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("balance", sa.BigInteger(), nullable=False),
        sa.CheckConstraint("balance >= 0 OR name IN ('house', 'mint')", name="no_overdraft"),
        sa.PrimaryKeyConstraint("server_id", "name"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "richest",
        "accounts",
        ["server_id", "balance"],
        unique=False,
        sqlite_where=sa.text("character_id IS NOT NULL"),
        postgresql_where=sa.text("character_id IS NOT NULL"),
    )
    op.create_table(
        "entries",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("undone_by", sa.Integer(), nullable=True),
        sa.Column("match_number", sa.Integer(), nullable=True),
        sa.Column("dealer_member_id", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("server_id", "number"),
    )
    op.create_table(
        "facts",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "forgotten",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("fingerprint", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("break_until", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("server_id", "fingerprint"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "interactions",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "matches",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("opener_id", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("opened_at", sa.Double(), nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=True),
        sa.Column("misses", sa.Text(), nullable=False),
        sa.Column("remark", sa.Text(), nullable=False),
        sa.Column("dealer_id", sa.Integer(), nullable=True),
        sa.Column("opponent_id", sa.Integer(), nullable=True),
        sa.Column("wagers_placed", sa.Integer(), nullable=False),
        sa.Column("moves_played", sa.Integer(), nullable=False),
        sa.Column("dice_rolled", sa.Integer(), nullable=False),
        sa.Column("prompt", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("clock_seconds", sa.Double(), nullable=False),
        sa.Column("deadline", sa.Double(), nullable=True),
        sa.Column("remind_at", sa.Double(), nullable=True),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.Column("shown_version", sa.Integer(), nullable=False),
        sa.Column("unreachable", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "number"),
    )
    op.create_index(
        "boards_behind",
        "matches",
        ["server_id", "version"],
        unique=False,
        sqlite_where=sa.text("shown_version < version"),
        postgresql_where=sa.text("shown_version < version"),
    )
    op.create_index(
        "open_matches",
        "matches",
        ["server_id", "deadline"],
        unique=False,
        sqlite_where=sa.text("deadline IS NOT NULL"),
        postgresql_where=sa.text("deadline IS NOT NULL"),
    )
    op.create_table(
        "members",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("active_character_id", sa.Integer(), nullable=False),
        sa.Column("next_seed", sa.Text(), nullable=True),
        sa.Column("stipend_at", sa.Double(), nullable=True),
        sa.Column("break_until", sa.Double(), nullable=True),
        sa.Column("loss_cap", sa.BigInteger(), nullable=True),
        sa.Column("next_loss_cap", sa.BigInteger(), nullable=True),
        sa.Column("next_loss_cap_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("server_id", "id"),
    )
    op.create_index("members_by_user", "members", ["server_id", "user_id"], unique=True)
    op.create_table(
        "previews",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("payload", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "id"),
    )
    op.create_table(
        "servers",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("gm_role_id", sa.BigInteger(), nullable=True),
        sa.Column("log_channel_id", sa.BigInteger(), nullable=True),
        sa.Column("dealer_name", sa.Text(), nullable=True),
        sa.Column("removed_at", sa.Double(), nullable=True),
        sa.Column("fingerprint_key", sa.Text(), nullable=True),
        sa.Column("dealer_portrait", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("server_id"),
    )
    op.create_table(
        "standings",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("character_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("game", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("net", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "character_id", "game"),
        sqlite_with_rowid=False,
    )
    op.create_index("best_standings", "standings", ["server_id", "game", "net"], unique=False)
    op.create_table(
        "tables",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("game", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("high", sa.Boolean(), nullable=False),
        sa.Column("closes_at", sa.Double(), nullable=True),
        sa.Column("dealer_member_id", sa.Integer(), nullable=True),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("server_id", "channel_id", "game"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "transfers",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("source_balance", sa.BigInteger(), nullable=False),
        sa.Column("target_balance", sa.BigInteger(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("actor_id", sa.Integer(), nullable=True),
        sa.Column("match_number", sa.Integer(), nullable=True),
        sa.Column("entry_number", sa.Integer(), nullable=True),
        sa.Column("at", sa.Double(), nullable=False),
        sa.CheckConstraint("amount > 0 AND source <> target", name="moves_something"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "transfers_by_entry",
        "transfers",
        ["server_id", "entry_number"],
        unique=False,
        sqlite_where=sa.text("entry_number IS NOT NULL"),
        postgresql_where=sa.text("entry_number IS NOT NULL"),
    )
    op.create_index(
        "transfers_in",
        "transfers",
        ["server_id", "target", "id"],
        unique=False,
        sqlite_where=sa.text("substr(target, 1, 6) = 'purse:'"),
        postgresql_where=sa.text("substr(target, 1, 6) = 'purse:'"),
    )
    op.create_index("transfers_once", "transfers", ["server_id", "key"], unique=True)
    op.create_index(
        "transfers_out",
        "transfers",
        ["server_id", "source", "id"],
        unique=False,
        sqlite_where=sa.text("substr(source, 1, 6) = 'purse:'"),
        postgresql_where=sa.text("substr(source, 1, 6) = 'purse:'"),
    )
    op.create_table(
        "characters",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("follows_member", sa.Boolean(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.Column("heir_id", sa.Integer(), nullable=True),
        sa.Column("portrait", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["server_id", "member_id"],
            ["members.server_id", "members.id"],
        ),
        sa.PrimaryKeyConstraint("server_id", "id"),
    )
    op.create_index(
        "characters_by_member", "characters", ["server_id", "member_id", "retired"], unique=False
    )
    op.create_table(
        "journal",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("match_number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("step", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("move", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=True),
        sa.Column("dice", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id", "match_number"],
            ["matches.server_id", "matches.number"],
        ),
        sa.PrimaryKeyConstraint("server_id", "match_number", "step"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "wagers",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("match_number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("crowd", sa.Boolean(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=True),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("stake", sa.BigInteger(), nullable=False),
        sa.Column("luck", sa.Text(), nullable=True),
        sa.Column("result", sa.Text(), nullable=True),
        sa.Column("returned", sa.BigInteger(), nullable=False),
        sa.Column("balance_after", sa.BigInteger(), nullable=True),
        sa.Column("settled_at", sa.Double(), nullable=True),
        sa.Column("voided", sa.Boolean(), nullable=False),
        sa.Column("rematch", sa.Integer(), nullable=True),
        sa.CheckConstraint("stake >= 0 AND returned >= 0", name="no_negative_wager"),
        sa.ForeignKeyConstraint(
            ["server_id", "match_number"],
            ["matches.server_id", "matches.number"],
        ),
        sa.PrimaryKeyConstraint("server_id", "match_number", "position"),
    )
    op.create_index(
        "wagers_by_member", "wagers", ["server_id", "member_id", "settled_at"], unique=False
    )
