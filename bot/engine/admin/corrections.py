"""Voiding a match and undoing an entry. Both write new transfers; neither erases any."""

from collections import Counter
from dataclasses import dataclass

from bot.engine.admin.privacy import FORGOTTEN_NAME
from bot.engine.economy import confirmations, log
from bot.engine.matches.match import Match
from bot.engine.matches.view import MatchView, saved
from bot.engine.matches.wagering import settlement
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.facts import Fact
from bot.store import ledger
from bot.store.queries.people import characters_by
from bot.store.records import Character, Entry, Status
from bot.store.rows import ENTRIES
from bot.text import limited

UNDOABLE = ("grant", "take", "payment", "import")


@dataclass(frozen=True)
class PurseChange:
    character_id: int
    name: str
    change: int
    spent: int  # owed back, but no longer in the purse


@dataclass(frozen=True)
class Correction:
    question: Fact
    reason: str
    changes: list[PurseChange]

    @property
    def house_bears(self) -> int:
        return sum(correction.spent for correction in self.changes)


def _reason(reason: str) -> str:
    if reason := limited(reason, "A reason"):
        return reason
    raise Refusal("reason_missing")


def _holders(transaction: Transaction, character_ids: set[int]) -> dict[int, Character]:
    """Who holds each character's purse today. A forgotten member's has no holder."""
    found = characters_by(transaction, "id", character_ids)
    heir_ids = {character.heir_id for character in found if character.heir_id}
    heirs = characters_by(transaction, "id", heir_ids)
    living = {character.id: character for character in found + heirs if not character.retired}
    holder_ids = {character.id: character.heir_id or character.id for character in found}
    return {number: living[holder] for number, holder in holder_ids.items() if holder in living}


def _corrections(transaction: Transaction, gains: Counter[int]) -> list[PurseChange]:
    """What would take these gains back, as far as the purses allow."""
    holders = _holders(transaction, set(gains))
    names = {holder.id: holder.name for holder in holders.values()}
    owed: Counter[int] = Counter()
    for character_id, holder in holders.items():
        owed[holder.id] += gains[character_id]
    debtors = sorted(number for number in owed if owed[number])
    gone = [number for number in gains if number not in holders and gains[number] > 0]
    return [PurseChange(number, FORGOTTEN_NAME, 0, gains[number]) for number in gone] + [
        PurseChange(number, names[number], -min(owed[number], held), max(owed[number] - held, 0))
        for number, held in zip(debtors, transaction.purses(debtors), strict=True)
    ]


def _transfers(key: str, correction: Correction, other: str, reason: str) -> list[ledger.Transfer]:
    changes = {ledger.purse(each.character_id): each.change for each in correction.changes}
    return [
        ledger.either_way(f"{key}:{purse}", other, purse, change, reason)
        for purse, change in changes.items()
    ]


def _plan_void(match: Match, reason: str) -> Correction:
    number = match.row.number
    if match.row.status in (Status.VOID, Status.CANCELLED):
        raise Refusal("nothing_to_void", match=number)
    question = Fact(
        "ask_void_open" if match.is_open else "ask_void", title=match.game.title, match=number
    )
    return Correction(
        question, _reason(reason), _corrections(match.transaction, settlement.gains(match))
    )


def preview_void(
    transaction: Transaction, actor: Actor, number: int, reason: str
) -> tuple[int, Correction]:
    correction = _plan_void(Match.load(transaction, number), reason)
    return confirmations.hold(transaction, actor, "void", [number, reason]), correction


def void(
    transaction: Transaction, actor: Actor, preview_id: int
) -> tuple[Entry, Correction, MatchView]:
    number, reason = confirmations.take(transaction, actor, "void", preview_id)
    match = Match.load(transaction, number)
    correction = _plan_void(match, reason)
    entry = log.record(
        transaction,
        actor,
        "void",
        Fact("voided", title=match.game.title, match=number),
        reason,
        match_number=number,
    )
    match.actor_id = entry.member_id
    if not match.is_open:
        transfers = _transfers(f"match:{number}:void", correction, ledger.HOUSE, "void")
        transaction.post(transfers, match_number=number, entry=entry)
    settlement.mark_void(match)
    return entry, correction, saved(match)


def _plan_undo(transaction: Transaction, number: int, reason: str) -> tuple[Entry, Correction]:
    entry = ENTRIES.numbered(transaction, number)
    if entry is None:
        raise Refusal("no_such_entry", entry=number)
    if entry.kind not in UNDOABLE:
        raise Refusal("not_undoable", entry=number, detail=entry.fact)
    if entry.undone_by:
        raise Refusal("undone_already", entry=number, by=entry.undone_by)
    gains: Counter[int] = Counter()
    for transfer in ledger.posted_under(transaction, number):
        for account, sign in ((transfer.source, -1), (transfer.target, 1)):
            if character_id := ledger.owner(account):
                gains[character_id] += sign * transfer.amount
    question = Fact("ask_undo", entry=number, detail=entry.fact)
    return entry, Correction(question, _reason(reason), _corrections(transaction, gains))


def plan_undo(transaction: Transaction, number: int, reason: str) -> Correction:
    return _plan_undo(transaction, number, reason)[1]


def hold_undo(transaction: Transaction, actor: Actor, number: int, reason: str) -> int:
    return confirmations.hold(transaction, actor, "undo", [number, reason])


def undo(transaction: Transaction, actor: Actor, preview_id: int) -> tuple[Entry, Correction]:
    number, reason = confirmations.take(transaction, actor, "undo", preview_id)
    undone, correction = _plan_undo(transaction, number, reason)
    entry = log.record(transaction, actor, "undo", Fact("undid", entry=number), reason)
    key = f"entry:{number}:undo"
    if undone.kind == "payment":
        transfers = _transfers(key, correction, ledger.HOUSE, "undo")
    else:
        borne = ledger.Transfer(key, ledger.HOUSE, ledger.MINT, correction.house_bears, "undo")
        transfers = [*_transfers(key, correction, ledger.MINT, "undo"), borne]
    transaction.post(transfers, entry=entry)
    undone.undone_by = entry.number
    ENTRIES.update(transaction, undone)
    return entry, correction
