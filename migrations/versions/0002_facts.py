"""Log entries and remarks are stored as facts. Those from before keep their words."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    connection = op.get_bind()
    for table, column in (("entries", "detail"), ("matches", "remark")):
        rows = connection.execute(
            sa.text(f"SELECT server_id, number, {column} FROM {table} WHERE {column} <> ''")
        )
        facts = [
            {
                "server_id": server_id,
                "number": number,
                "fact": json.dumps({"kind": "as_written", "values": {"text": text}}),
            }
            for server_id, number, text in rows
        ]
        if facts:
            key = "server_id = :server_id AND number = :number"
            connection.execute(sa.text(f"UPDATE {table} SET {column} = :fact WHERE {key}"), facts)
