"""A member's right to see their data, and to have it erased."""

import base64
from dataclasses import dataclass, field
from typing import Any

from bot.dice.stream import new_seed
from bot.engine.confirmations import Plan, Question
from bot.engine.people.limits import loss_cap
from bot.engine.people.members import characters_of, find_member, fingerprint
from bot.engine.tables import running, staff
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.facts import from_json
from bot.money import Currency
from bot.store import ledger
from bot.store.queries import parties, statements
from bot.store.queries.matches import open_wagers
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records import Character, Forgotten, Member, Role
from bot.store.rows import FORGOTTEN, MEMBERS, SERVERS

# Seeds and states would show dice and others' secrets; a preview's request can list a whole server.
WITHHELD = {
    "members": ("id", "user_id", "next_seed"),
    "matches": ("seed", "state"),
    "previews": ("id", "user_id", "payload", "digest", "user_ids"),
}


def _member(transaction: Transaction, user_id: int) -> Member:
    if member := find_member(transaction, user_id):
        return member
    raise Refusal("nothing_held")


def export(transaction: Transaction, user_id: int) -> dict[str, Any]:
    member = _member(transaction, user_id)
    data = parties.rows_about(transaction, member)
    for table, rows in data.items():
        for row in rows:
            for column in ("server_id", *WITHHELD.get(table, ())):
                del row[column]
    for character in data["characters"]:
        lines = statements.lines(transaction, character["id"], count=2**31 - 1)
        character["portrait_base64"] = base64.b64encode(character.pop("portrait") or b"").decode()
        character["balance"] = transaction.purse(character["id"])
        character["statement"] = [vars(line) for line in reversed(lines)]
    for wager in data["wagers"]:
        wager["crowd"] = wager["role"] == Role.CROWD
    entries = [entry | {"detail": from_json(entry["detail"])} for entry in data.pop("entries")]
    (own,), moves = data.pop("members"), data.pop("journal")
    data["characters"].sort(key=lambda character: character["retired"])
    currency = transaction.currency
    unit = f"a {currency.singular}" if currency == Currency() else currency.stake(1)
    return {
        "format": 1,
        "units": f"Amounts are hundredths of {unit}. Times are Unix seconds.",
        "server_id": str(transaction.server_id),
        "user_id": str(user_id),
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
    member = _member(transaction, actor.user.id)
    wagers = open_wagers(transaction, member.id)
    staff.check_no_cover(wagers)
    if matches := [wager.match_number for wager in wagers]:
        raise Refusal("still_playing", matches=matches)
    characters = characters_of(transaction, member)
    total = sum(transaction.purses([character.id for character in characters]))
    is_working = bool(staff.worked_by(transaction, [character.id for character in characters]))
    return Erasure(
        [character.name for character in characters], total, is_working, member, characters
    )


def _forget(transaction: Transaction, actor: Actor, plan: Erasure) -> Erasure:
    member, server, ids = plan.member, transaction.server, [each.id for each in plan.characters]
    staff.leave_everywhere(transaction, ids)
    # What is still to be posted must not name them either.
    transaction.changes.notices.clear()
    transfers = [
        ledger.Transfer(f"forget:{number}", ledger.purse(number), ledger.MINT, balance, "forget")
        for number, balance in zip(ids, transaction.purses(ids), strict=True)
    ]
    transaction.post(transfers, member.id)
    member.closed_purse = sum(transfer.amount for transfer in transfers)
    MEMBERS.update(transaction, member)
    parties.erase(transaction, member)
    running.redraw_last_rounds(transaction)
    server.fingerprint_key = server.fingerprint_key or new_seed()
    SERVERS.update(transaction, server)
    # Being forgotten must not be a quicker way out of a cap than lifting it.
    is_capped = loss_cap(member, transaction.now) is not None
    locked_until = max(member.break_until or 0, transaction.now + DAY_SECONDS if is_capped else 0)
    break_until = locked_until if locked_until > transaction.now else None
    mark = fingerprint(server.fingerprint_key, actor.user.id)
    FORGOTTEN.put(transaction, Forgotten(transaction.server_id, mark, break_until))
    return plan


FORGET = Question("forget", _plan, _forget)
