"""Voiding a match and undoing an entry. Both write new transfers; neither erases any."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.engine.admin.taking_back import Share, shares
from bot.engine.core.confirmations import Asked, Plan, Question, act_on_redraft, redraft
from bot.engine.core.long_jobs import instalments
from bot.engine.core.long_jobs.instalments import InstalmentKind
from bot.engine.core.runner import Engine
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import log
from bot.engine.honours import seasons
from bot.engine.matches.match import Match
from bot.engine.matches.saving import saved
from bot.engine.matches.wagering import settlement
from bot.engine.moving_in import remembering
from bot.engine.moving_in.imports import HANDED_OVER
from bot.engine.people import starting_purse
from bot.engine.people.characters import activate, richest
from bot.engine.people.members import Guest
from bot.engine.people.unclaimed import close_unclaimed
from bot.engine.tournaments import pot
from bot.errors import Refusal
from bot.facts import Fact
from bot.store import ledger
from bot.store.queries import cuts, parties
from bot.store.queries.matches import open_wagers, open_wagers_from
from bot.store.queries.people import characters_by
from bot.store.queries.statements import outgoings_since, titles
from bot.store.records.claims import SHEET_ROWS
from bot.store.records.cuts import CUTS
from bot.store.records.matches import Status
from bot.store.records.money import ACCOUNTS, ENTRIES, Entry
from bot.store.records.people import MEMBERS, Member
from bot.text import limited

UNDOABLE = ("grant", "take", "payment", "import", "cut")
MOST_EXPLAINED = 5  # members who are short, and payments of each


@dataclass(frozen=True)
class Correction(Plan):
    number: int
    question: Fact
    reason: str
    shares: list[Share]
    advice: list[Fact]  # what else goes or stays, and where the mina that is missing has gone
    concerned: Collection[int] = field(repr=False)
    emptied: Sequence[int] = field(repr=False, default=())  # unclaimed characters, who go
    claimed: Collection[int] = field(repr=False, default=())  # characters, who stay
    dues: Sequence[starting_purse.Due] = field(repr=False, default=())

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


def _advice(
    transaction: Transaction, found: list[Share], since: float, undoing: int = 0
) -> list[Fact]:
    advice = []
    for share in [share for share in found if share.is_short][:MOST_EXPLAINED]:
        if isinstance(holder := share.holder, Member):
            held = [*map(ledger.purse, share.character_ids)]
            wagers = open_wagers(transaction, holder.id)
        else:
            held, wagers = [holder.name], open_wagers_from(transaction, holder.name)
        names = titles(transaction, held)
        advice += [
            Fact("void_first", name=names[each.account], amount=each.stake, match=each.match_number)
            for each in [each for each in wagers if each.stake][:MOST_EXPLAINED]
        ]
        in_pots = pot.paid_in_by(transaction, share.character_ids)
        for row, payer, amount in in_pots[:MOST_EXPLAINED]:
            name, channel = names[ledger.purse(payer)], row.channel_id
            advice.append(
                Fact("call_off_first", name=name, amount=amount, title=row.name, channel=channel)
            )
        gone = outgoings_since(transaction, held, since, undoing, MOST_EXPLAINED)
        for number, amount, reason, purse in gone:
            kind = "undo_first" if reason in ("payment", "order") else "undo_taking_first"
            advice.append(Fact(kind, name=names[purse], amount=amount, entry=number))
    return advice


def _post(
    transaction: Transaction,
    entry: Entry,
    correction: Correction,
    key: str,
    source: str,
    refunded: Mapping[str, int],
) -> None:
    """Return the gains to their `source`. `refunded` has gone back to its accounts already."""
    owed = (
        (
            share.holder.id if isinstance(share.holder, Member) else share.holder.name,
            share.borne,
            [(each.account, each.change - refunded.get(each.account, 0)) for each in share.purses],
        )
        for share in correction.shares
    )
    instalments.write(transaction, POST, entry, owed, key, source)
    _post_in_log(transaction, entry, correction)
    if source == ledger.MINT:
        borne = sum(share.borne for share in correction.shares)
        transfer = ledger.either_way(key, ledger.HOUSE, ledger.MINT, borne, entry.kind)
        transaction.post([transfer], match_number=entry.match_number, entry=entry)


def _post_in_log(transaction: Transaction, entry: Entry, correction: Correction) -> None:
    """Post the entry, with whatever the house bore or was repaid."""
    bearing = [share for share in correction.shares if share.borne]
    more = []
    for share in bearing[:MOST_EXPLAINED]:
        kind = "already_gone" if share.borne > 0 else "house_repaid"
        more.append(Fact(kind, name=share.account, amount=abs(share.borne)))
    if borne := sum(max(share.borne, 0) for share in bearing):
        more.append(Fact("house_bore", amount=borne))
    log.post(transaction, entry, *more)


def _post_shares(
    transaction: Transaction,
    entry: Entry,
    owed: list[tuple[int | str, int, list[tuple[str, int]]]],  # by member, or by account
    key: str,
    source: str,
) -> None:
    transfers = []
    for holder, borne, changes in owed:
        transfers += [
            ledger.either_way(f"{key}:{account}:{holder}", source, account, change, entry.kind)
            for account, change in changes
            if account != source
        ]
        closed = sum(change for account, change in changes if account == ledger.MINT)
        if borne and isinstance(holder, str):
            held = ACCOUNTS.one(transaction, holder)
            ACCOUNTS.update(transaction, replace(held, borne=held.borne + borne))
        elif borne or closed:
            member = MEMBERS.one(transaction, holder)
            member.borne += borne
            member.closed_purse += closed
            MEMBERS.update(transaction, member)
    transaction.post(transfers, match_number=entry.match_number, entry=entry)


def _close_emptied(transaction: Transaction, _entry: Entry, character_ids: list[int]) -> None:
    close_unclaimed(transaction, character_ids)


def _note_returns(
    transaction: Transaction, _entry: Entry, dues: list[tuple[int, int, int]]
) -> None:
    for member_id, character_id, amount in dues:
        member = MEMBERS.one(transaction, member_id)
        starting_purse.note_return(transaction, member, character_id, amount)


def _set_aside(transaction: Transaction, _entry: Entry, character_ids: list[int]) -> None:
    """Where one of these is active and has been emptied, make a funded character active instead."""
    for character in characters_by(transaction, "id", character_ids):
        member = MEMBERS.one(transaction, character.member_id)
        if member.active_character_id == character.id and not transaction.purse(character.id):
            other = richest(transaction, member, but=character.id)
            if other and transaction.purse(other.id):
                activate(transaction, Guest(member, other))


POST = InstalmentKind("post_shares", 500, _post_shares)
CLOSE = InstalmentKind("close_emptied", 1000, _close_emptied)
NOTE_RETURNS = InstalmentKind("note_returns", 200, _note_returns)
SET_ASIDE = InstalmentKind("set_aside", 100, _set_aside)


def _plan_void(transaction: Transaction, actor: Actor, number: int, reason: str) -> Correction:
    match = Match.load(transaction, number)
    if match.row.status in (Status.VOID, Status.CANCELLED):
        raise Refusal("nothing_to_void", match=number)
    gains, besides = settlement.gains(match), match.parent.voiding(match)
    gains.update(besides.gains)
    found = shares(transaction, gains)
    paid = cuts.counting(transaction, match.row)
    cuts_paid = [Fact("cut_stays_paid", amount=cut.amount, entry=cut.entry_number) for cut in paid]
    honours = [] if match.is_open else seasons.effect_of_void(transaction, match.row.season)
    effects = [*besides.effects, *cuts_paid, *honours]
    kind = "ask_void_open" if match.is_open else "ask_void"
    return Correction(
        number=number,
        question=Fact(kind, title=match.game.title, match=number),
        reason=_reason(reason),
        shares=found,
        advice=[*effects, *_advice(transaction, found, match.row.opened_at)],
        concerned=parties.users_in_match(transaction, number),
    )


def _void(transaction: Transaction, actor: Actor, correction: Correction) -> Corrected:
    number = correction.number
    match = Match.load(transaction, number)
    detail = Fact("voided", title=match.game.title, match=number)
    entry = log.record(transaction, actor, "void", detail, correction.reason, match_number=number)
    refunded = {wager.account: wager.stake for wager in match.wagers if match.is_open}
    match.actor_id = entry.member_id
    settlement.mark_void(match)
    saved(match)
    _post(transaction, entry, correction, f"match:{number}:void", ledger.HOUSE, refunded)
    return entry, correction


def _made_by(transaction: Transaction, entry: Entry) -> tuple[list[int], set[int]]:
    """The characters that this import made by name: the unclaimed, and the claimed."""
    rows = SHEET_ROWS.where(transaction, entry_number=entry.number)
    waiting = [row.character_id for row in rows if row.claimed_by is None]
    return waiting, {row.character_id for row in rows if row.claimed_by}


def _emptied_rows(transaction: Transaction, made: list[int], found: list[Share]) -> list[int]:
    """The unclaimed characters that undoing their import leaves with nothing."""
    changes = {purse.account: purse.change for share in found for purse in share.purses}
    balances = zip(made, transaction.purses(made), strict=True)
    return [number for number, held in balances if held + changes.get(ledger.purse(number), 0) == 0]


def _plan_undo(transaction: Transaction, actor: Actor, number: int, reason: str) -> Correction:
    entry = ENTRIES.numbered(transaction, number)
    if entry is None:
        raise Refusal("no_such_entry", entry=number)
    if entry.kind not in UNDOABLE:
        raise Refusal("not_undoable", entry=number, detail=entry.fact)
    if entry.undone_by:
        raise Refusal("undone_already", entry=number, by=entry.undone_by)
    gains = ledger.gains(ledger.posted_under(transaction, number))
    waiting, claimed = _made_by(transaction, entry)
    # Set against the gains, so that whoever has spent the roster's purse is not paid on top.
    dues = starting_purse.dues(transaction, claimed)
    gains.subtract({ledger.purse(due.character_id): due.amount for due in dues})
    found = shares(transaction, gains)
    emptied = _emptied_rows(transaction, waiting, found)
    return Correction(
        number=number,
        question=Fact("ask_undo", entry=number, detail=entry.fact),
        reason=_reason(reason),
        shares=found,
        advice=[Fact("unclaimed_go_too", count=len(emptied))] * bool(emptied)
        + [Fact("characters_stay")] * (entry.fact.kind == HANDED_OVER)
        + [Fact("starting_purses_return", count=len(dues))] * bool(dues)
        + _advice(transaction, found, entry.at, number),
        concerned=parties.users_in_entry(transaction, number),
        emptied=emptied,
        claimed=sorted(claimed),
        dues=dues,
    )


def _undo(transaction: Transaction, actor: Actor, correction: Correction) -> Corrected:
    undone = ENTRIES.one(transaction, correction.number)
    detail = Fact("undid", entry=undone.number)
    entry = log.record(transaction, actor, "undo", detail, correction.reason)
    source = ledger.HOUSE if undone.kind in ("payment", "cut") else ledger.MINT
    _post(transaction, entry, correction, f"entry:{undone.number}:undo", source, {})
    remembering.undo(transaction, entry, undone)
    instalments.write(transaction, CLOSE, entry, correction.emptied)
    if undone.kind == "cut":
        CUTS.delete(transaction, entry_number=undone.number)
    instalments.write(transaction, NOTE_RETURNS, entry, map(tuple, correction.dues))
    instalments.write(transaction, SET_ASIDE, entry, correction.claimed)
    undone.undone_by = entry.number
    ENTRIES.update(transaction, undone)
    return entry, correction


VOID = Question("void", _plan_void, _void)
UNDO = Question("undo", _plan_undo, _undo)


async def confirm_undo(
    engine: Engine, actor: Actor, preview_id: int
) -> Asked[Correction] | Corrected:
    """Confirm an undo as a long job, since the entry may be an import of a whole server."""
    return await engine.long_jobs.act(
        actor,
        lambda transaction: redraft(transaction, actor, UNDO, preview_id),
        lambda transaction, drafted: act_on_redraft(transaction, actor, UNDO, preview_id, *drafted),
    )
