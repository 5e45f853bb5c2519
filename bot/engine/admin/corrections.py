"""Voiding a match and undoing an entry. Both write new transfers; neither erases any."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from bot.engine.admin.taking_back import Share, shares
from bot.engine.confirmations import Plan, Question
from bot.engine.economy import log
from bot.engine.matches.match import Match
from bot.engine.matches.view import saved
from bot.engine.matches.wagering import settlement
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.facts import Fact
from bot.store import ledger
from bot.store.queries import parties
from bot.store.queries.matches import open_wagers
from bot.store.queries.people import close_unclaimed
from bot.store.queries.statements import payments_since
from bot.store.records import Entry, Status
from bot.store.rows import ENTRIES, MEMBERS, SHEET_ROWS
from bot.text import limited

UNDOABLE = ("grant", "take", "payment", "import", "cut")
MOST_EXPLAINED = 5  # members who are short, and payments of each


@dataclass(frozen=True)
class Correction(Plan):
    number: int
    question: Fact
    reason: str
    shares: list[Share]
    advice: list[Fact]  # where the mina that is missing has gone
    concerned: Collection[int] = field(repr=False)
    emptied: Collection[int] = field(repr=False, default=())  # unclaimed characters, who go

    @property
    def note(self) -> str:
        return self.reason

    @property
    def user_ids(self) -> Collection[int]:
        return self.concerned


Corrected = tuple[Entry, Correction]


def _reason(reason: str) -> str:
    if reason := limited(reason, "A reason"):
        return reason
    raise Refusal("reason_missing")


def _advice(transaction: Transaction, found: list[Share], since: float) -> list[Fact]:
    advice = []
    for share in [share for share in found if share.is_short][:MOST_EXPLAINED]:
        for wager in open_wagers(transaction, share.member.id)[:MOST_EXPLAINED]:
            if wager.stake:
                amount, number = wager.stake, wager.match_number
                advice.append(Fact("void_first", name=share.name, amount=amount, match=number))
        payments = payments_since(transaction, share.character_ids, since, MOST_EXPLAINED)
        for number, amount in payments:
            advice.append(Fact("undo_first", name=share.name, amount=amount, entry=number))
    return advice


def _post(
    transaction: Transaction,
    entry: Entry,
    correction: Correction,
    key: str,
    source: str,
    refunded: Mapping[str, int],
) -> None:
    """`source` is where the gains came from. `refunded` has gone back to its purses already."""
    transfers, changed = [], []
    for share in correction.shares:
        member = share.member
        for purse in share.purses:
            change = purse.change - refunded.get(purse.account, 0)
            if purse.is_closed:
                member.closed_purse += change
            if purse.account != source:
                name = f"{key}:{purse.account}:{member.id}"
                transfers.append(ledger.either_way(name, source, purse.account, change, entry.kind))
        member.borne += share.borne
        changed += [member] if share.borne or not member.user_id else []
    if source == ledger.MINT:
        borne = sum(share.borne for share in correction.shares)
        transfers.append(ledger.either_way(key, ledger.HOUSE, ledger.MINT, borne, entry.kind))
    MEMBERS.update(transaction, *changed)
    transaction.post(transfers, match_number=entry.match_number, entry=entry)


def _plan_void(transaction: Transaction, actor: Actor, number: int, reason: str) -> Correction:
    match = Match.load(transaction, number)
    if match.row.status in (Status.VOID, Status.CANCELLED):
        raise Refusal("nothing_to_void", match=number)
    found = shares(transaction, settlement.gains(match))
    return Correction(
        number=number,
        question=Fact(
            "ask_void_open" if match.is_open else "ask_void", title=match.game.title, match=number
        ),
        reason=_reason(reason),
        shares=found,
        advice=_advice(transaction, found, match.row.opened_at),
        concerned=parties.users_in_match(transaction, number),
    )


def _void(transaction: Transaction, actor: Actor, correction: Correction) -> Corrected:
    number = correction.number
    match = Match.load(transaction, number)
    detail = Fact("voided", title=match.game.title, match=number)
    entry = log.record(transaction, actor, "void", detail, correction.reason, match_number=number)
    refunded = {
        ledger.account_of(wager.character_id): wager.stake
        for wager in match.wagers
        if match.is_open
    }
    match.actor_id = entry.member_id
    settlement.mark_void(match)
    saved(match)
    _post(transaction, entry, correction, f"match:{number}:void", ledger.HOUSE, refunded)
    return entry, correction


def _emptied_rows(transaction: Transaction, entry: Entry, found: list[Share]) -> list[int]:
    """The unclaimed characters that this import made, and that undoing it leaves with nothing."""
    rows = SHEET_ROWS.where(transaction, entry_number=entry.number)
    made = [row.character_id for row in rows if row.claimed_by is None]
    changes = {purse.account: purse.change for share in found for purse in share.purses}
    return [
        number
        for number, balance in zip(made, transaction.purses(made), strict=True)
        if balance + changes.get(ledger.purse(number), 0) == 0
    ]


def _plan_undo(transaction: Transaction, actor: Actor, number: int, reason: str) -> Correction:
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
    found = shares(transaction, gains)
    emptied = _emptied_rows(transaction, entry, found)
    return Correction(
        number=number,
        question=Fact("ask_undo", entry=number, detail=entry.fact),
        reason=_reason(reason),
        shares=found,
        advice=[Fact("unclaimed_go_too", count=len(emptied))] * bool(emptied)
        + _advice(transaction, found, entry.at),
        concerned=parties.users_in_entry(transaction, number),
        emptied=emptied,
    )


def _undo(transaction: Transaction, actor: Actor, correction: Correction) -> Corrected:
    undone = ENTRIES.one(transaction, correction.number)
    detail = Fact("undid", entry=undone.number)
    entry = log.record(transaction, actor, "undo", detail, correction.reason)
    source = ledger.HOUSE if undone.kind in ("payment", "cut") else ledger.MINT
    _post(transaction, entry, correction, f"entry:{undone.number}:undo", source, {})
    close_unclaimed(transaction, correction.emptied)
    undone.undone_by = entry.number
    ENTRIES.update(transaction, undone)
    return entry, correction


VOID = Question("void", _plan_void, _void)
UNDO = Question("undo", _plan_undo, _undo)
