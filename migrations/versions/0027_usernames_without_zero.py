"""A row that was imported for `ada#0` is for the username `ada`."""

from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    for ending in ("#0", "#00", "#000", "#0000"):
        op.execute(
            "UPDATE sheet_rows"
            f" SET player_key = substr(player_key, 1, length(player_key) - {len(ending)})"
            f" WHERE player_key LIKE '_%{ending}'"
        )
