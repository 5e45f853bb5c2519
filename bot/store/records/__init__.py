"""What is stored. Each dataclass here declares a table, whose columns are its fields.

Members, characters, matches and entries are numbered within their server, so that one server's
rows cannot be reached by another's numbers. Times are Unix seconds.
"""

# Importing these modules fills `metadata`.
# ruff: noqa: F401
from bot.store.records import (
    claims,
    cuts,
    honours,
    imports,
    matches,
    money,
    openings,
    outbox,
    people,
    servers,
    subjects,
    tables,
    taverns,
    tournaments,
    wages,
)
from bot.store.rows import metadata as metadata
