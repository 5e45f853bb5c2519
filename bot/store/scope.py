"""What every query runs in."""

from dataclasses import dataclass

from sqlalchemy import Connection

NO_SERVER = 0  # for work that belongs to no one server


@dataclass
class Scope:
    """One server's rows, in one transaction. Only the store looks at the connection."""

    connection: Connection
    server_id: int
