"""Dividing servers between processes."""

from dataclasses import dataclass

import sqlalchemy as sql


@dataclass(frozen=True)
class Shard:
    """A share of the servers, divided as Discord divides them."""

    number: int = 0
    count: int = 1

    def holds(self, server_id: int) -> bool:
        return (server_id >> 22) % self.count == self.number

    def filter(self, table: sql.Table) -> sql.ColumnElement[bool]:
        return table.c.server_id // 2**22 % self.count == self.number
