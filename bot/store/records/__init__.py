"""What is stored. Each dataclass here declares a table, whose columns are its fields.

Members, characters, matches and entries are numbered within their server, so that one server's
rows cannot be reached by another's numbers. Times are Unix seconds.
"""

from bot.store.records import claims, matches, money, outbox, people, servers, subjects, tables
from bot.store.rows import metadata

__all__ = [
    "claims",
    "matches",
    "metadata",
    "money",
    "outbox",
    "people",
    "servers",
    "subjects",
    "tables",
]
