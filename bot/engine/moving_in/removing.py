"""Removing unclaimed characters: a stray row, or those under a forgotten member's username."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.core import outbox
from bot.engine.core.confirmations import Asked, Plan, Question, ask
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log
from bot.engine.people import erasing, members, unclaimed
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.queries import people
from bot.store.queries.parties import note_parties
from bot.store.records.claims import SHEET_ROWS
from bot.store.records.money import Entry
from bot.store.records.people import CHARACTERS, MEMBERS, REMOVAL, Character


@dataclass(frozen=True)
class Removal(Plan):
    name: str
    player: str
    balance: int
    character: Character = field(repr=False)


@dataclass(frozen=True)
class Removals(Plan):
    rows: list[Removal]


class RemovalRequest(NamedTuple):
    """The unclaimed characters that a forget left, for the post in the log."""

    entry_number: int
    rows: list[Removal]


def _removal(transaction: Transaction, character_id: int) -> Removal:
    row = SHEET_ROWS.get(transaction, character_id)
    if row is None or row.claimed_by:
        raise Refusal("no_longer_unclaimed")
    character = CHARACTERS.one(transaction, character_id)
    return Removal(character.name, row.player, transaction.purse(character_id), character)


def _plan(transaction: Transaction, actor: Actor, character_id: int) -> Removal:
    return _removal(transaction, character_id)


def _erase(transaction: Transaction, entry: Entry, rows: list[Removal]) -> Entry:
    for character in (each.character for each in rows):
        unclaimed.end_claims_for(transaction, [character.id])
        erasing.erase(transaction, MEMBERS.one(transaction, character.member_id), removal=entry)
    return log.post(transaction, entry)


def _remove(transaction: Transaction, actor: Actor, plan: Removal) -> Entry:
    detail = Fact("row_removed", amount=plan.balance)
    return _erase(transaction, log.record(transaction, actor, "remove", detail, None), [plan])


REMOVE = Question("remove", _plan, _remove)


def ask_to_remove(transaction: Transaction, actor: Actor, name: str) -> Asked[Removal]:
    if found := unclaimed.find(transaction, name):
        return ask(transaction, actor, REMOVE, found.character_id)
    raise Refusal("no_such_unclaimed", typed=name)


def request_removal(transaction: Transaction, user: User) -> None:
    """Tell the GMs of the unclaimed characters under a username, unless they have been told."""
    told = {number for ids in people.removals_asked(transaction).values() for number in ids}
    if new := {row.character_id for row in members.rows_waiting_for(transaction, user)} - told:
        entry = log.record_for(transaction, None, "forget", Fact("rows_left", count=len(new)))
        stand_ins = [each.member_id for each in people.characters_by(transaction, "id", new)]
        note_parties(transaction, REMOVAL, entry.number, stand_ins, transaction.now)
        channel_id = transaction.server.log_channel_id
        outbox.send(transaction, channel_id, outbox.ROWS_LEFT, number=entry.number)


def read_request(transaction: Transaction, number: int) -> RemovalRequest | None:
    """What is still unclaimed of that entry's characters, or None if nothing is."""
    ids = people.removals_asked(transaction).get(number)
    return RemovalRequest(number, [_removal(transaction, each) for each in ids]) if ids else None


def _plan_requested(transaction: Transaction, actor: Actor, number: int) -> Removals:
    if request := read_request(transaction, number):
        return Removals(request.rows)
    raise Refusal("none_left_to_remove")


def _remove_requested(transaction: Transaction, actor: Actor, plan: Removals) -> Entry:
    rows = people.sheet_rows_by(transaction, "character_id", [it.character.id for it in plan.rows])
    unclaimed.keep_out(transaction, rows)
    total = sum(each.balance for each in plan.rows)
    detail = Fact("rows_removed", count=len(plan.rows), amount=total)
    return _erase(transaction, log.record(transaction, actor, "remove", detail, None), plan.rows)


REMOVE_REQUESTED = Question("remove requested", _plan_requested, _remove_requested)
