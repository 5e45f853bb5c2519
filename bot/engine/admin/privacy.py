"""A member's right to see their data, and to have it erased."""

import base64
from dataclasses import asdict
from typing import Any

from bot.dice.stream import new_seed
from bot.engine.economy import confirmations
from bot.engine.people.limits import loss_cap
from bot.engine.people.members import characters_of, find_member, fingerprint
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.store import ledger
from bot.store.queries import statements
from bot.store.queries.matches import open_wagers
from bot.store.queries.people import erase_traces
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records import Character, Forgotten, Member, Role
from bot.store.rows import (
    CHARACTERS,
    ENTRIES,
    FORGOTTEN,
    MEMBERS,
    PREVIEWS,
    SERVERS,
    TABLES,
    WAGERS,
)

FORGOTTEN_NAME = "A forgotten guest"


def _member(transaction: Transaction, user_id: int) -> Member:
    if member := find_member(transaction, user_id):
        return member
    raise Refusal("nothing_held")


def _every_character(transaction: Transaction, member: Member) -> list[Character]:
    return characters_of(transaction, member) + characters_of(transaction, member, retired=True)


def export(transaction: Transaction, user_id: int) -> dict[str, Any]:
    """Everything but the member's next seed, which would show them their dice in advance."""
    member = _member(transaction, user_id)

    def character_data(character: Character) -> dict[str, Any]:
        lines = statements.lines(transaction, character.id, count=2**31 - 1)
        return {
            "id": character.id,
            "name": character.name,
            "retired": character.retired,
            "portrait_base64": base64.b64encode(character.portrait or b"").decode(),
            "balance": transaction.purse(character.id),
            "statement": [asdict(line) for line in reversed(lines)],
        }

    def own(record: Any) -> dict[str, Any]:
        return {key: value for key, value in vars(record).items() if key != "server_id"}

    theirs = {"member_id": member.id}
    return {
        "format": 1,
        "units": "Amounts are hundredths of a mina. Times are Unix seconds.",
        "server_id": str(transaction.server_id),
        "user_id": str(user_id),
        "active_character_id": member.active_character_id,
        "stipend_at": member.stipend_at,
        "break_until": member.break_until,
        "loss_cap": member.loss_cap,
        "next_loss_cap": member.next_loss_cap,
        "next_loss_cap_at": member.next_loss_cap_at,
        "characters": [character_data(each) for each in _every_character(transaction, member)],
        "wagers": [
            own(wager) | {"crowd": wager.role == Role.CROWD}
            for wager in WAGERS.where(transaction, **theirs)
        ],
        "entries": [
            own(entry) | {"detail": entry.fact} for entry in ENTRIES.where(transaction, **theirs)
        ],
    }


def _free_to_go(transaction: Transaction, user_id: int) -> Member:
    member = _member(transaction, user_id)
    wagers = open_wagers(transaction, member.id)
    if matches := [wager.match_number for wager in wagers]:
        raise Refusal("still_playing", matches=matches)
    return member


def preview_forget(transaction: Transaction, actor: Actor) -> tuple[int, list[str], int]:
    """Gives the preview's id, the characters that would go, and their mina."""
    characters = characters_of(transaction, _free_to_go(transaction, actor.user.id))
    total = sum(transaction.purses([character.id for character in characters]))
    names = [character.name for character in characters]
    return confirmations.hold(transaction, actor, "forget", None), names, total


def forget(transaction: Transaction, actor: Actor, preview_id: int) -> None:
    confirmations.discard(transaction, actor, "forget", preview_id)
    member, server = (
        _free_to_go(transaction, actor.user.id),
        transaction.server,
    )
    characters = _every_character(transaction, member)
    ids = [character.id for character in characters]
    transfers = [
        ledger.Transfer(f"forget:{number}", ledger.purse(number), ledger.MINT, balance, "forget")
        for number, balance in zip(ids, transaction.purses(ids), strict=True)
    ]
    transaction.post(transfers, member.id)
    erase_traces(transaction, member.id, ids)
    blanks = [
        Character(transaction.server_id, each, member.id, FORGOTTEN_NAME, retired=True)
        for each in ids
    ]
    CHARACTERS.update(transaction, *blanks)
    MEMBERS.update(
        transaction, Member(transaction.server_id, member.id, None, member.active_character_id)
    )
    for table in TABLES.where(transaction, dealer_member_id=member.id):
        table.dealer_member_id = None
        TABLES.update(transaction, table)
    # Anybody's pending import or retcon may name them.
    PREVIEWS.delete(transaction)
    server.fingerprint_key = server.fingerprint_key or new_seed()
    SERVERS.update(transaction, server)
    # Being forgotten must not be a quicker way out of a cap than lifting it.
    is_capped = loss_cap(member, transaction.now) is not None
    locked_until = max(member.break_until or 0, transaction.now + DAY_SECONDS * is_capped)
    break_until = locked_until if locked_until > transaction.now else None
    mark = fingerprint(server.fingerprint_key, actor.user.id)
    FORGOTTEN.put(transaction, Forgotten(transaction.server_id, mark, break_until))
