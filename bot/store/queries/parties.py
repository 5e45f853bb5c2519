"""The one answer to what a member is party to. Their export and their erasure both come from it."""

import json
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import sqlalchemy as sql

from bot.store import ledger
from bot.store.queries.tournaments import entered_by, run_by
from bot.store.records import people, servers
from bot.store.records.claims import SheetRow, answered_claims, claims, former_owners, sheet_rows
from bot.store.records.cuts import cuts, losses
from bot.store.records.honours import seasons, standings, titles
from bot.store.records.imports import imported_rows, respellings
from bot.store.records.matches import IS_OPEN, Status, journal, matches, wagers
from bot.store.records.money import ENTRY, accounts, entries, has_statement, transfers
from bot.store.records.openings import openings
from bot.store.records.outbox import outbox
from bot.store.records.people import FORGOTTEN_NAME, Member, characters, members, parties
from bot.store.records.servers import ANY_CHARACTER, previews
from bot.store.records.subjects import MATCH, boards, timers
from bot.store.records.tables import tables
from bot.store.records.taverns import keys, menu_items, rooms, taverns
from bot.store.records.tournaments import bouts, entrants, tournaments
from bot.store.records.wages import paydays, wages
from bot.store.rows import spent_numbers
from bot.store.scope import Scope

Condition = sql.ColumnElement[bool]

# These hold nothing of a member's but amounts and numbers, which their statements already show.
IMPERSONAL = {
    accounts,
    boards,
    bouts,
    menu_items,
    rooms,
    seasons,
    servers.memos,
    people.forgotten,
    servers.instalments,  # none is left by the time that an export or an erasure can run
    servers.interactions,
    servers.obstacles,
    servers.OWN_GAMES.table,
    servers.servers,
    spent_numbers,
    timers,
    transfers,
    wages,
}


class Trace(NamedTuple):
    """A member's rows in one table, and what erasing does to them."""

    rows: Condition
    blanked: dict[str, Any] | None  # None deletes the rows


def note_parties(
    scope: Scope, kind: str, number: int, member_ids: Iterable[int], at: float
) -> None:
    noted = [people.Party(scope.server_id, each, kind, number, at) for each in member_ids]
    people.PARTIES.put(scope, *noted)


def _links(scope: Scope, kind: str, *, member_id: int = 0, number: int = 0) -> sql.Subquery:
    """Pairs of member and number, for every way of being party to a match, or to an entry.

    Give a `member_id` or a `number`. Each query repeats it, so that its index can be used.
    """

    def pairs(source: sql.FromClause, table: sql.Table, who: Any, what: Any, *more: Any) -> Any:
        chosen = who == member_id if member_id else what == number
        query = sql.select(who.label("member_id"), what.label("number")).select_from(source)
        return query.where(table.c.server_id == scope.server_id, chosen, *more)

    def through_character(table: sql.Table, link: Condition, what: Any, *more: Any) -> Any:
        joined = table.join(characters, (characters.c.server_id == table.c.server_id) & link)
        return pairs(joined, table, characters.c.member_id, what, *more)

    def through_purse(side: str, what: Any) -> Any:
        if member_id:
            link = transfers.c[side] == ledger.PURSE_PREFIX + sql.cast(characters.c.id, sql.Text)
        else:
            owner = sql.func.substr(transfers.c[side], len(ledger.PURSE_PREFIX) + 1)
            is_owned = transfers.c[side].startswith(ledger.PURSE_PREFIX)
            link = characters.c.id == sql.case((is_owned, sql.cast(owner, sql.Integer)))
        return through_character(transfers, link, what, has_statement(side), what.is_not(None))

    ways = [pairs(parties, parties, parties.c.member_id, parties.c.number, parties.c.kind == kind)]
    if kind == MATCH:
        ways += [pairs(wagers, wagers, wagers.c.member_id, wagers.c.match_number)]
        ways += [
            through_character(matches, characters.c.id == matches.c[role], matches.c.number)
            for role in ("dealer_id", "opponent_id", "bank_id")
        ]
        if member_id:  # those who left a lobby before `parties` was kept
            ways += [through_purse("source", transfers.c.match_number)]
    else:
        ways += [through_purse(side, transfers.c.entry_number) for side in ("source", "target")]
        ways += [
            pairs(entries, entries, entries.c[role], entries.c.number)
            for role in ("member_id", "dealer_member_id")
        ]
    return sql.union(*ways).subquery()


def _users(scope: Scope, links: sql.Subquery) -> set[int]:
    query = sql.select(members.c.user_id).where(
        members.c.server_id == scope.server_id,
        members.c.id.in_(sql.select(links.c.member_id)),
        members.c.user_id.is_not(None),
    )
    return set(scope.connection.scalars(query))


def users_in_match(scope: Scope, number: int) -> set[int]:
    return _users(scope, _links(scope, MATCH, number=number))


def members_in_match(scope: Scope, number: int) -> list[int]:
    links = _links(scope, MATCH, number=number)
    return sorted(filter(None, scope.connection.scalars(sql.select(links.c.member_id))))


def has_forgotten_party(scope: Scope, number: int) -> bool:
    return len(members_in_match(scope, number)) > len(users_in_match(scope, number))


def users_in_entry(scope: Scope, number: int) -> set[int]:
    return _users(scope, _links(scope, ENTRY, number=number))


def parts_of(scope: Scope, member_id: int) -> set[tuple[str, int]]:
    """The kind and number of every match and entry that the member is party to."""
    parts: set[tuple[str, int]] = set()
    for kind in (MATCH, ENTRY):
        query = sql.select(_links(scope, kind, member_id=member_id).c.number)
        parts |= {(kind, number) for number in scope.connection.scalars(query)}
    return parts


def open_matches_of(scope: Scope, member_id: int) -> list[int]:
    theirs = sql.select(_links(scope, MATCH, member_id=member_id).c.number)
    query = sql.select(matches.c.number).where(
        matches.c.server_id == scope.server_id, IS_OPEN, matches.c.number.in_(theirs)
    )
    return sorted(scope.connection.scalars(query))


def traces(
    scope: Scope, member: Member, player_keys: Collection[str] = ()
) -> dict[sql.Table, Trace]:
    """The member's rows in every table that is not `IMPERSONAL`, in the order of erasing.

    `player_keys` are their username, under which a waiting preview may list them.
    """
    their_matches = sql.select(_links(scope, MATCH, member_id=member.id).c.number)
    their_entries = sql.select(_links(scope, ENTRY, member_id=member.id).c.number)
    undone = entries.alias()
    undoings = sql.select(undone.c.undone_by).where(
        undone.c.server_id == scope.server_id, undone.c.number.in_(their_entries)
    )
    their_characters = sql.select(characters.c.id).where(
        characters.c.server_id == scope.server_id, characters.c.member_id == member.id
    )
    their_rows = (sheet_rows.c.claimed_by == member.id) | sheet_rows.c.character_id.in_(
        their_characters
    )
    their_names = sql.select(sheet_rows.c.player_key).where(
        sheet_rows.c.server_id == scope.server_id,
        their_rows,
        previews.c.user_ids.contains('"' + sheet_rows.c.player_key + '"'),
    )
    once_theirs = sql.select(former_owners.c.character_id).where(
        former_owners.c.server_id == scope.server_id, former_owners.c.member_id == member.id
    )
    spaced_id = " " + sql.cast(characters.c.id, sql.Text) + " "
    names_them = their_characters.where(outbox.c.character_ids.contains(spaced_id)).exists()
    falls, pings = people.FALLS.table, people.LOBBY_PINGS.table
    user_ids = [str(member.user_id)] if member.user_id else []  # a stand-in has none
    listed_as = [*user_ids, *map(json.dumps, player_keys)]
    is_anothers_to_rule = matches.c.referee_id != member.id
    personal = [it.name for it in members.c if it.nullable and it.name != "active_character_id"]
    return {
        entries: Trace(
            entries.c.number.in_(their_entries)
            | entries.c.number.in_(undoings)
            | entries.c.match_number.in_(their_matches),
            {"note": ""},
        ),
        previews: Trace(
            sql.or_(
                previews.c.user_id == member.user_id,
                previews.c.user_ids.is_(None),
                *(previews.c.user_ids.contains(each, autoescape=True) for each in listed_as),
                their_names.exists(),
            ),
            None,
        ),
        outbox: Trace(sql.or_(names_them, *map(outbox.c.detail.contains, user_ids)), None),
        matches: Trace(
            matches.c.number.in_(their_matches),
            {
                # Its referee needs it, so `has_forgotten_party` has it erased when it ends.
                "caption": sql.case((matches.c.status == Status.PLAYING, matches.c.caption)),
                "referee_id": sql.case((is_anothers_to_rule, matches.c.referee_id)),
                "referee_name": sql.case((is_anothers_to_rule, matches.c.referee_name)),
            },
        ),
        journal: Trace(
            journal.c.match_number.in_(their_matches) & (journal.c.member_id == member.id), {}
        ),
        wagers: Trace(
            wagers.c.member_id == member.id, {"luck": sql.case((wagers.c.luck == "", ""))}
        ),
        tables: Trace(
            tables.c.dealer_id.in_(their_characters) | tables.c.bank_id.in_(their_characters), {}
        ),
        openings: Trace(openings.c.dealer_member_id == member.id, {"dealer_member_id": None}),
        tournaments: Trace(
            tournaments.c.number.in_(run_by(scope, member.id)),
            {
                "referee_name": sql.case(
                    (tournaments.c.referee_id != member.id, tournaments.c.referee_name)
                )
            },
        ),
        taverns: Trace(taverns.c.owner_id == member.id, {"owner_id": None}),
        keys: Trace(keys.c.member_id == member.id, None),
        paydays: Trace(paydays.c.member_id == member.id, None),
        entrants: Trace(
            entrants.c.tournament.in_(entered_by(scope, member.id))
            & (entrants.c.member_id == member.id),
            {},
        ),
        cuts: Trace(cuts.c.member_id == member.id, {}),
        losses: Trace(losses.c.member_id == member.id, None),
        falls: Trace(falls.c.member_id == member.id, None),
        pings: Trace((pings.c.member_id == member.id) | (pings.c.called_id == member.id), None),
        standings: Trace(standings.c.character_id.in_(their_characters), None),
        titles: Trace(titles.c.character_id.in_(their_characters), None),
        people.kept_characters: Trace(people.kept_characters.c.member_id == member.id, None),
        sheet_rows: Trace(their_rows, None),
        imported_rows: Trace(
            (imported_rows.c.member_id == member.id)
            | imported_rows.c.character_id.in_(their_characters),
            None,
        ),
        respellings: Trace(
            respellings.c.character_id.in_(their_characters)
            | respellings.c.character_id.in_(once_theirs),
            None,
        ),
        claims: Trace(
            (claims.c.member_id == member.id) | claims.c.character_id.in_(their_characters), None
        ),
        answered_claims: Trace(answered_claims.c.member_id == member.id, None),
        former_owners: Trace(
            (former_owners.c.member_id == member.id)
            | former_owners.c.character_id.in_(their_characters),
            None,
        ),
        parties: Trace(parties.c.member_id == member.id, None),
        characters: Trace(
            characters.c.member_id == member.id,
            {"name": FORGOTTEN_NAME, "follows_member": False, "retired": True, "portrait": None},
        ),
        members: Trace(members.c.id == member.id, dict.fromkeys(personal)),
    }


def rows_about(
    scope: Scope, member: Member, player_keys: Collection[str]
) -> dict[str, list[dict[str, Any]]]:
    """The member's rows, by table and in key order. Some columns are secret even from them."""
    found = {}
    for table, trace in traces(scope, member, player_keys).items():
        query = sql.select(table).where(table.c.server_id == scope.server_id, trace.rows)
        rows = scope.connection.execute(query.order_by(*table.primary_key)).mappings()
        found[table.name] = [dict(row) for row in rows]
    return found


def _discard_previews_naming(scope: Scope, member: Member) -> None:
    """Delete previews that name their characters, from before those came to them."""
    is_theirs = characters.c.server_id == scope.server_id, characters.c.member_id == member.id
    ids = sql.select(characters.c.id).where(*is_theirs)
    names = [
        sql.select(table.c.name).where(
            table.c.server_id == scope.server_id, table.c.character_id.in_(ids)
        )
        for table in (sheet_rows, former_owners)
    ]
    for name in scope.connection.scalars(sql.union(*names)).all():
        # Without the closing quote, which a grid of other columns escapes.
        names_it = previews.c.payload.contains(json.dumps(name)[:-1], autoescape=True)
        names_it |= previews.c.user_ids.contains(json.dumps(ANY_CHARACTER))
        scope.connection.execute(
            sql.delete(previews).where(previews.c.server_id == scope.server_id, names_it)
        )


def erase(scope: Scope, member: Member, player_keys: Collection[str]) -> None:
    _discard_previews_naming(scope, member)
    for table, (rows, blanked) in traces(scope, member, player_keys).items():
        theirs = table.c.server_id == scope.server_id, rows
        if blanked is None:
            scope.connection.execute(sql.delete(table).where(*theirs))
        elif blanked:
            scope.connection.execute(sql.update(table).where(*theirs).values(blanked))


def sheet_rows_of(scope: Scope, member: Member) -> list[SheetRow]:
    theirs = traces(scope, member)[sheet_rows].rows
    query = sql.select(sheet_rows).where(sheet_rows.c.server_id == scope.server_id, theirs)
    return [SheetRow(*row) for row in scope.connection.execute(query)]
