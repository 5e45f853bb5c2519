"""Comparing a backup with the database that it replaces, and dropping what it must not keep."""

from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sql

from bot.store.prepared import upsert
from bot.store.queries.tournaments import unfinished
from bot.store.records.matches import IS_OPEN, MATCHES, WAGERS, matches
from bot.store.records.money import ENTRIES, transfers
from bot.store.records.openings import OPENINGS
from bot.store.records.outbox import outbox
from bot.store.records.people import (
    CHARACTERS,
    FORGOTTEN,
    FORGOTTEN_NAME,
    MEMBERS,
    Forgotten,
    Member,
    members,
)
from bot.store.records.servers import SERVERS, Server, memos, previews, servers
from bot.store.records.subjects import BOARDS, MATCH, TABLE, TOURNAMENT, BoardRow, boards
from bot.store.records.tables import TABLES
from bot.store.rows import Rows, SpentNumbers, spent_numbers
from bot.store.scope import Scope

# Whatever has a number that a button, a post or a file can carry. A table or a tournament
# has its entry's.
NUMBERED: tuple[Rows[Any], ...] = (MATCHES, ENTRIES, MEMBERS, CHARACTERS)
_SPEND = upsert(spent_numbers)


@dataclass
class Later:
    """A server, as the replaced database has it."""

    server: Server
    members: list[Member]
    forgotten: list[Forgotten]
    erased_characters: set[int]
    changed_boards: list[BoardRow]
    new_boards: list[BoardRow]  # of matches and tables that the backup lacks, and that are open
    unplayed: set[int]  # open matches in which nothing has happened since the backup
    opens_at: dict[int, float]  # each opening's next time
    recaps_to_come: set[int]  # by table
    highest: dict[str, int]  # number given out, by table


@dataclass
class Since:
    """What is known of the time since a backup was made."""

    servers: dict[int, Later] = field(default_factory=dict)
    highest: dict[str, int] = field(default_factory=dict)  # spent in every server, by table
    is_whole: bool = False  # or else things may have happened that this does not show


def since(backup: Scope, replaced: Scope, *, is_sound: bool) -> Since:
    found = {
        each: _later(Scope(backup.connection, each), Scope(replaced.connection, each))
        for each in server_ids(replaced)
    }
    # A database that was begun afresh, or is an older copy, knows nothing of what came after.
    # A cut proves nothing: upgrading release 2's backup, a moment ago, may have paid one.
    newest = sql.select(transfers).where(transfers.c.reason != "cut")
    newest = newest.order_by(transfers.c.id.desc()).limit(1)
    last = backup.connection.execute(newest).first()
    same = last and replaced.connection.execute(newest.where(transfers.c.id == last.id)).first()
    return Since(found, highest_numbers(replaced), is_sound and bool(last) and same == last)


def _later(backup: Scope, replaced: Scope) -> Later:
    def whole(scope: Scope, number: int) -> object:
        return MATCHES.get(scope, number), WAGERS.where(scope, match_number=number)

    before = {row.subject: row for row in BOARDS.where(backup)}
    after = BOARDS.where(replaced)
    still_open = {(MATCH, number) for number in open_matches(replaced)}
    still_open |= {(TABLE, table.number) for table in TABLES.where(replaced, closed=False)}
    still_open |= {(TOURNAMENT, row.number) for row in unfinished(replaced)}
    erased = CHARACTERS.where(replaced, name=FORGOTTEN_NAME, retired=True)
    return Later(
        server=SERVERS.one(replaced),
        members=MEMBERS.where(replaced),
        forgotten=FORGOTTEN.where(replaced),
        erased_characters={character.id for character in erased},
        changed_boards=[row for row in after if before.get(row.subject, row) != row],
        new_boards=[
            row
            for row in after
            if row.subject not in before and (row.kind, row.number) in still_open
        ],
        unplayed={n for n in open_matches(backup) if whole(backup, n) == whole(replaced, n)},
        opens_at={each.number: each.opens_at for each in OPENINGS.where(replaced)},
        recaps_to_come={each.number for each in TABLES.where(replaced) if each.recap_from},
        highest=highest_numbers(replaced),
    )


def server_ids(scope: Scope) -> list[int]:
    return sorted(scope.connection.scalars(sql.select(servers.c.server_id)))


def open_matches(scope: Scope) -> list[int]:
    query = sql.select(matches.c.number).where(matches.c.server_id == scope.server_id, IS_OPEN)
    return sorted(scope.connection.scalars(query))


def last_active_at(scope: Scope) -> float | None:
    """The last time at which the bot is known to have been using this database."""
    paid = sql.select(transfers.c.at).order_by(transfers.c.id.desc()).limit(1)
    alive = sql.select(memos.c.value).where(memos.c.name.startswith("alive:"))
    times = [*scope.connection.scalars(paid), *scope.connection.scalars(alive)]
    return max(map(float, times), default=None)


def highest_numbers(scope: Scope) -> dict[str, int]:
    return {rows.table.name: rows.next_number(scope) - 1 for rows in NUMBERED}


def spend_numbers(scope: Scope, highest: dict[str, int]) -> None:
    spent = [SpentNumbers(scope.server_id, *each) for each in highest.items()]
    _SPEND.run(scope.connection, [*map(vars, spent)])


def drop_what_waits(scope: Scope) -> None:
    """Drop messages that have been said since, previews since answered, and seeds since shown."""
    for table in (outbox, previews):
        scope.connection.execute(sql.delete(table))
    scope.connection.execute(sql.update(members).values(next_seed=None))


def skip_versions(scope: Scope, skipped: int) -> None:
    is_behind = boards.c.shown_version < boards.c.version
    chosen = sql.update(boards).where(boards.c.server_id == scope.server_id, is_behind)
    scope.connection.execute(chosen.values(version=boards.c.version + skipped))
