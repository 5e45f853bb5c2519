"""The journal says which character was dealing, which a match forgets when their shift ends."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.add_column("journal", sa.Column("dealer_id", sa.Integer()))
