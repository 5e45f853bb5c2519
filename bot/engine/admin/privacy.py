"""A member's right to see their data, and to have it erased."""

import base64
from dataclasses import asdict, dataclass, field
from typing import Any

from bot.dice.stream import new_seed
from bot.engine.core.catalogue import game_named
from bot.engine.core.confirmations import Plan, Question
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.matches.match import Match
from bot.engine.matches.saving import saved
from bot.engine.matches.wagering.settlement import call_off
from bot.engine.people import members
from bot.engine.people.limits import loss_cap
from bot.engine.people.members import Guest, characters_of, username_keys
from bot.engine.people.unclaimed import row_mark
from bot.engine.tables import running, staff
from bot.errors import Refusal
from bot.facts import Fact, from_json
from bot.money import Currency
from bot.store import ledger
from bot.store.queries import parties, statements
from bot.store.queries.matches import open_wagers
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records.claims import CLAIMS, SHEET_ROWS, SheetRow
from bot.store.records.matches import Role, Status
from bot.store.records.people import FORGOTTEN, MEMBERS, Character, Forgotten, Member
from bot.store.records.servers import SERVERS
from bot.store.records.subjects import TABLE

NO_MEMBER = -1
# Seeds and states would show dice and others' secrets; a preview's request can list a whole server.
WITHHELD = {
    "members": ("id", "user_id", "next_seed"),
    "sheet_rows": ("player_key", "search_key"),
    "matches": ("seed", "state"),
    "tables": ("guest_misses",),
    "outbox": ("nonce", "detail", "character_ids"),
    "previews": ("id", "user_id", "payload", "digest", "user_ids"),
}


def _member(transaction: Transaction, user: User) -> Member:
    """Find their member, or make up an unnumbered one if only a roster has named them."""
    if member := members.find_member(transaction, user.id):
        return member
    keys = username_keys(transaction, user)
    if any(SHEET_ROWS.where(transaction, player_key=key) for key in keys):
        return Member(transaction.server_id, NO_MEMBER, user.id)
    raise Refusal("nothing_held")


def _waiting(transaction: Transaction, user: User) -> list[Guest]:
    """The unclaimed characters under their username, each with its stand-in."""
    rows = members.rows_waiting_for(transaction, user)
    return [members.guest_as(transaction, row.character_id) for row in rows]


def _rows_claimed(transaction: Transaction, member: Member) -> list[SheetRow]:
    """The roster rows that the member has a waiting claim for."""
    claims = CLAIMS.where(transaction, member_id=member.id)
    return [SHEET_ROWS.one(transaction, claim.character_id) for claim in claims]


def export(transaction: Transaction, user: User) -> dict[str, Any]:
    member = _member(transaction, user)
    data = parties.rows_about(transaction, member, username_keys(transaction, user))
    data["members"] = data["members"] or [asdict(member)]
    data["characters"] += [asdict(each.character) for each in _waiting(transaction, user)]
    data["sheet_rows"] += map(asdict, _rows_claimed(transaction, member))
    for table, rows in data.items():
        for row in rows:
            for column in ("server_id", *WITHHELD.get(table, ())):
                del row[column]
    for character in data["characters"]:
        lines = statements.lines(transaction, ledger.purse(character["id"]), count=2**31 - 1)
        character["portrait_base64"] = base64.b64encode(character.pop("portrait") or b"").decode()
        character["balance"] = transaction.purse(character["id"])
        character["statement"] = [vars(line) for line in reversed(lines)]
    for wager in data["wagers"]:
        wager["crowd"] = wager["role"] == Role.CROWD
    for row in data["matches"]:
        row["is_round"] = row["parent_kind"] == TABLE
    for row in data["tables"]:
        row["is_standing"] = game_named(transaction, row["game"]).has_bank
    entries = [entry | {"detail": from_json(entry["detail"])} for entry in data.pop("entries")]
    (own,), moves = data.pop("members"), data.pop("journal")
    data["characters"].sort(key=lambda character: character["retired"])
    currency = transaction.currency
    unit = f"a {currency.singular}" if currency == Currency() else currency.stake(1)
    return {
        "format": 1,
        "units": f"Amounts are hundredths of {unit}. Times are Unix seconds.",
        "server_id": str(transaction.server_id),
        "user_id": str(user.id),
        **own,
        **data,
        "moves": moves,
        "entries": [entry for entry in entries if entry["member_id"] == member.id],
        "entries_about_you": [entry for entry in entries if entry["member_id"] != member.id],
    }


@dataclass(frozen=True)
class Erasure(Plan):
    names: list[str]
    total: int
    is_working: bool  # at a table, which they leave first
    member: Member = field(repr=False)
    characters: list[Character] = field(repr=False)


def _plan(transaction: Transaction, actor: Actor) -> Erasure:
    member = _member(transaction, actor.user)
    wagers = open_wagers(transaction, member.id)
    staff.check_no_cover(wagers)
    if matches := [wager.match_number for wager in wagers]:
        raise Refusal("still_playing", matches=matches)
    characters = characters_of(transaction, member)
    characters += [each.character for each in _waiting(transaction, actor.user)]
    ids, names = [each.id for each in characters], [each.name for each in characters]
    is_working = bool(staff.worked_by(transaction, ids))
    return Erasure(names, sum(transaction.purses(ids)), is_working, member, characters)


def _forget(transaction: Transaction, actor: Actor, plan: Erasure) -> Erasure:
    _forget_user(transaction, plan.member, actor.user)
    return plan


def erase_member(transaction: Transaction, member: Member) -> None:
    """Erase a member who has a user id and no open wagers, and mark them as forgotten."""
    assert member.user_id
    _forget_user(transaction, member, User(member.user_id, ""))


def _forget_user(transaction: Transaction, member: Member, user: User) -> None:
    server = transaction.server
    staff.leave_everywhere(transaction, [each.id for each in characters_of(transaction, member)])
    key = server.fingerprint_key = server.fingerprint_key or new_seed()
    SERVERS.update(transaction, server)
    keys = username_keys(transaction, user)
    _mark_rows(transaction, member, keys)
    for waiting in _waiting(transaction, user):
        _erase(transaction, waiting.member, [])
    claimed = _rows_claimed(transaction, member)
    still_open = parties.open_matches_of(transaction, member.id)
    _erase(transaction, member, keys)
    for number in still_open:
        _go_on_without(Match.load(transaction, number), member)
    for row in claimed:
        _mask_player(transaction, row)
    running.redraw_last_rounds(transaction)
    # Being forgotten must not be a quicker way out of a cap than lifting it.
    is_capped = loss_cap(member, transaction.now) is not None
    locked_until = max(member.break_until or 0, transaction.now + DAY_SECONDS if is_capped else 0)
    break_until = locked_until if locked_until > transaction.now else None
    mark = members.fingerprint(key, user.id)
    FORGOTTEN.put(transaction, Forgotten(transaction.server_id, mark, break_until))


def _go_on_without(match: Match, member: Member) -> None:
    """Redraw a match that they have no stake in, or call it off if it was a challenge to them."""
    is_challenged = match.opponent is not None and match.opponent.member_id == member.id
    if is_challenged and match.row.status == Status.LOBBY:
        call_off(match, Status.CANCELLED, Fact("challenge_declined"))
    saved(match)


def _erase(transaction: Transaction, member: Member, keys: list[str]) -> None:
    ids = [each.id for each in characters_of(transaction, member)]
    transfers = [
        ledger.Transfer(f"forget:{number}", ledger.purse(number), ledger.MINT, balance, "forget")
        for number, balance in zip(ids, transaction.purses(ids), strict=True)
    ]
    transaction.post(transfers, member.id)
    member.closed_purse = sum(transfer.amount for transfer in transfers)
    MEMBERS.update(transaction, member)
    parties.erase(transaction, member, keys)


def _mark_rows(transaction: Transaction, member: Member, keys: list[str]) -> None:
    """Fingerprint their roster rows, so that importing the same sheet brings none back."""
    marks = keys[1:] + [
        row_mark(transaction, row.player_key, row.name)
        for row in parties.sheet_rows_of(transaction, member, keys)
        if row.player_key not in keys
    ]
    forgotten = [Forgotten(transaction.server_id, mark, None) for mark in set(marks)]
    FORGOTTEN.put(transaction, *forgotten)


def _mask_player(transaction: Transaction, row: SheetRow) -> None:
    """Hide the player's name on a row that they claimed. The row stays: it may be another's."""
    if row.player:
        row.player, row.player_key = "", members.player_keys(transaction, row.player)[-1]
        SHEET_ROWS.update(transaction, row)


FORGET = Question("forget", _plan, _forget)
