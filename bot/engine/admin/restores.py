"""Making a backup fit to be played on, and meeting the boards of the time that it lost."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from bot.engine.admin import privacy
from bot.engine.admin.instalment_kinds import INSTALMENT_KINDS
from bot.engine.core import outbox, subjects
from bot.engine.core.changes import Changes
from bot.engine.core.long_jobs import instalments
from bot.engine.core.long_jobs.purging import PURGE_AFTER_SECONDS
from bot.engine.core.runner import Engine
from bot.engine.core.transaction import Transaction, User
from bot.engine.matches import clock
from bot.engine.people import erasing, members, unclaimed
from bot.engine.people.limits import break_until
from bot.engine.tables import nights
from bot.engine.tournaments import entering, organising
from bot.facts import Fact
from bot.store.queries import restores
from bot.store.queries.matches import open_wagers
from bot.store.queries.restores import Later, Since
from bot.store.queries.tables import unclosed
from bot.store.records.claims import SHEET_ROWS
from bot.store.records.matches import MATCHES
from bot.store.records.openings import OPENINGS
from bot.store.records.people import FORGOTTEN, MEMBERS, Member
from bot.store.records.servers import PURGING, SERVERS, Server
from bot.store.records.subjects import BOARDS, MATCH, TABLE, TOURNAMENT, Subject
from bot.store.records.tables import TABLES
from bot.store.records.tournaments import TOURNAMENTS
from bot.store.rows import Rows
from bot.store.scope import Scope

# Where nothing tells which numbers have been given out, far more are skipped than can have been.
# They grow with time, so that restoring the same backup again skips what the last restore gave.
FEWEST_SKIPPED, SKIPPED_A_SECOND, MOST_SKIPPED = 100_000, 10, 500_000_000
# A board's version is in its nonce, and Discord may still know the nonces of the lost time.
VERSIONS_SKIPPED = 100_000


@dataclass
class Mended:
    is_whole: bool  # all that has happened since the backup could be read
    refunded: int = 0  # matches
    erased: int = 0  # members and unclaimed characters
    limited: int = 0  # members whose break or cap was carried over


def mend(engine: Engine, backup: Scope, since: Since) -> Mended:
    """Allow for what has happened since the backup was made. The engine has no database open."""
    mended, now = Mended(since.is_whole), engine.clock()
    seconds = max(0, now - (restores.last_active_at(backup) or now))
    unknown = min(FEWEST_SKIPPED + int(seconds * SKIPPED_A_SECOND), MOST_SKIPPED)
    skipped = 0 if since.is_whole else unknown
    scopes = [
        Scope(backup.connection, each)
        for each in sorted({*restores.server_ids(backup), *since.servers})
    ]
    for scope in scopes:
        while engine.bind(_write_instalment, None, Changes())(scope):
            pass
    restores.drop_what_waits(backup)
    for scope in scopes:
        later = since.servers.get(scope.server_id)
        _skip_numbers(scope, later.highest if later else {}, skipped)
        if SERVERS.get(scope) is None:
            SERVERS.add(scope, Server(scope.server_id))
        if SERVERS.one(scope).held_for != PURGING:
            for step in (_refund, _carry_over, _pass_nights, _redraw):
                engine.bind(partial(step, later=later, mended=mended), None, Changes())(scope)
    _skip_numbers(backup, since.highest, skipped)  # for servers that neither database knows
    return mended


def _write_instalment(transaction: Transaction) -> bool:
    """Go on with a long job that the backup caught halfway. False once there is none."""
    if is_held := transaction.server.held_for not in (None, PURGING):
        instalments.write_next(transaction, {kind.name: kind for kind in INSTALMENT_KINDS})
    return is_held


def _skip_numbers(scope: Scope, later: dict[str, int], skipped: int) -> None:
    own = restores.highest_numbers(scope)
    restores.spend_numbers(
        scope, {name: max(own[name], later.get(name, 0)) + skipped for name in own}
    )


def _refund(transaction: Transaction, later: Later | None, mended: Mended) -> None:
    """Refund each open match, unless it is known that nobody has seen how it goes on."""
    for number in restores.open_matches(transaction):
        if not (later and mended.is_whole and number in later.unplayed):
            clock.abandon(transaction, number, Fact("backup_restored"))
            mended.refunded += 1


def _carry_over(transaction: Transaction, later: Later | None, mended: Mended) -> None:
    server = transaction.server
    if later:
        server.removed_at = later.server.removed_at
        server.fingerprint_key = server.fingerprint_key or later.server.fingerprint_key
    elif mended.is_whole:  # it has been purged since
        server.removed_at = transaction.now - PURGE_AFTER_SECONDS
    SERVERS.update(transaction, server)
    if later is None:
        return
    for member_id in _erased_since(transaction, later):
        for wager in open_wagers(transaction, member_id):
            clock.abandon(transaction, wager.match_number, Fact("backup_restored"))
        privacy.erase_member(transaction, MEMBERS.one(transaction, member_id))
        mended.erased += 1
    for row in SHEET_ROWS.where(transaction) if mended.is_whole else ():
        if row.claimed_by is None and row.character_id in later.erased_characters:
            unclaimed.end_claims_for(transaction, [row.character_id])
            erasing.erase(transaction, members.guest_as(transaction, row.character_id).member)
            mended.erased += 1
    if server.fingerprint_key == later.server.fingerprint_key:
        FORGOTTEN.put(transaction, *later.forgotten)
    mended.limited += sum(_carry_limits(transaction, member) for member in later.members)


def _erased_since(transaction: Transaction, later: Later) -> list[int]:
    key, marks = later.server.fingerprint_key, {each.fingerprint for each in later.forgotten}
    if key is None:
        return []
    older_marks = {each.fingerprint for each in FORGOTTEN.where(transaction)}
    blanked = {each.id for each in later.members if each.user_id is None}
    return [
        member.id
        for member in MEMBERS.where(transaction)
        if member.user_id
        and (mark := members.fingerprint(key, member.user_id)) in marks
        # A mark that the backup has too may be that of somebody who has come back.
        and (member.id in blanked or mark not in older_marks)
    ]


def _limits(member: Member) -> tuple[float | None, ...]:
    return member.break_until, member.loss_cap, member.next_loss_cap, member.next_loss_cap_at


def _carry_limits(transaction: Transaction, later: Member) -> bool:
    """Give a member their later break and cap, and say whether that changed anything."""
    until, has_cap = break_until(later, transaction.now), later.loss_cap is not None
    if later.user_id is None or not (until or has_cap):
        return False
    member = members.member_for(transaction, User(later.user_id, ""))
    before = _limits(member)
    if until:
        member.break_until = max(until, member.break_until or 0)
    if has_cap:
        member.loss_cap, member.next_loss_cap = later.loss_cap, later.next_loss_cap
        member.next_loss_cap_at = later.next_loss_cap_at
    MEMBERS.update(transaction, member)
    return _limits(member) != before


def _pass_nights(transaction: Transaction, later: Later | None, mended: Mended) -> None:
    """Catch up with opening hours, without a ping or a recap that may have been posted already."""
    known = later if mended.is_whole else None
    for table in unclosed(transaction):
        is_to_come = known and table.number in known.recaps_to_come
        if table.recap_from and not (table.is_open(transaction.now) or is_to_come):
            table.recap_from = None
            TABLES.update(transaction, table)
    for opening in OPENINGS.where(transaction):
        if not (known and known.opens_at.get(opening.number) == opening.opens_at):
            nights.come(transaction, opening.number, again=True)


def _redraw(transaction: Transaction, later: Later | None, mended: Mended) -> None:
    """Put behind each board that may show what is no longer so. The next start redraws them."""
    if later and mended.is_whole:
        _follow_messages(transaction, later)
    for table in unclosed(transaction):
        transaction.follow_up(table.subject)
    organising.renew_seeds(transaction)
    entering.redraw_all(transaction)
    transaction.react()
    restores.skip_versions(transaction, VERSIONS_SKIPPED)


def _follow_messages(transaction: Transaction, later: Later) -> None:
    """Find each board where it has been posted since, and strike out those that are undone."""
    for moved in later.changed_boards:
        row = BOARDS.one(transaction, moved.kind, moved.number)
        row.message_id, row.unreachable = moved.message_id, moved.unreachable
        row.ping_id, row.ping_prompt = moved.ping_id, moved.ping_prompt
        row.version, row.is_withheld = row.version + 1, moved.is_withheld
        BOARDS.update(transaction, row)
    for row in later.new_boards:
        if row.message_id:
            outbox.send(transaction, row.channel_id, outbox.BOARD_UNDONE, post_id=row.message_id)


class Pressed(NamedTuple):
    is_undone: bool  # the button's match or table was made after the backup
    to_redraw: Subject | None  # whose board the message is, if it shows the lost time


_ROWS: dict[str, Rows[Any]] = {MATCH: MATCHES, TABLE: TABLES, TOURNAMENT: TOURNAMENTS}


def look_at_press(transaction: Transaction, subject: Subject, message_id: int) -> Pressed:
    """Find whether a refused press came from a message of the time that a restore has lost."""
    if _ROWS[subject.kind].numbered(transaction, subject.number):
        row = subjects.board_row_of(transaction, subject)
        is_unknown = row.message_id is not None and row.message_id < message_id
        return Pressed(False, row.subject if is_unknown else None)
    tables = BOARDS.where(transaction, kind=TABLE, message_id=message_id)  # showing a lost round
    return Pressed(True, tables[0].subject if tables else None)
