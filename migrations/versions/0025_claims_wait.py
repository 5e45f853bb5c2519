"""Claims carry evidence for a GM, and a starting purse that a roster replaced can come back."""

import json
from collections.abc import Sequence

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"

_STARTS = """
    SELECT owners.server_id, owners.member_id, min(owners.id) FROM (
        SELECT server_id, member_id, id FROM characters
        UNION ALL SELECT server_id, member_id, character_id FROM former_owners
    ) AS owners JOIN transfers t
    ON t.server_id = owners.server_id AND t.key = 'start:' || CAST(owners.id AS TEXT)
    GROUP BY 1, 2"""
# A GM was told to make up for a character who has been given away, so those are left out.
_REPLACED = """
    SELECT t.server_id, t.actor_id, sum(t.amount) FROM transfers t
    WHERE t.reason = 'advance' AND (t.server_id, t.actor_id) IN (
        SELECT c.server_id, c.member_id FROM characters c
        JOIN sheet_rows s ON s.server_id = c.server_id AND s.character_id = c.id)
    GROUP BY 1, 2"""


def upgrade() -> None:
    for table, column in (
        ("members", sa.Column("start_character_id", sa.Integer())),
        ("members", sa.Column("replaced", sa.BigInteger(), nullable=False, server_default="0")),
        ("members", sa.Column("claimed_as", sa.Text())),
        ("forgotten", sa.Column("stipend_at", sa.Double())),
        ("forgotten", sa.Column("advance", sa.BigInteger(), nullable=False, server_default="0")),
        ("forgotten", sa.Column("owner", sa.Text())),
        ("claims", sa.Column("joined_at", sa.Double())),
        ("claims", sa.Column("post_channel_id", sa.BigInteger())),
        ("claims", sa.Column("post_id", sa.BigInteger())),
    ):
        op.add_column(table, column)
    for name, query in (("start_character_id", _STARTS), ("replaced", _REPLACED)):
        found = op.get_bind().execute(sa.text(query))
        _set("members", name, [(server, number, int(value)) for server, number, value in found])
    removals = sa.text("SELECT server_id, detail FROM entries WHERE kind = 'remove'")
    removed = [
        (server, json.loads(detail)["values"]["character"], "A forgotten guest")
        for server, detail in op.get_bind().execute(removals)
    ]
    _set("characters", "name", removed)


def _set(table: str, column: str, rows: Sequence[tuple[int, int, object]]) -> None:
    update = f"UPDATE {table} SET {column} = :value WHERE server_id = :server AND id = :id"
    if rows:
        values = [
            {"server": server, "id": number, "value": value} for server, number, value in rows
        ]
        op.get_bind().execute(sa.text(update), values)
