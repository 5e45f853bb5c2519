"""Setting purses from a roster."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from bot.engine.core import confirmations
from bot.engine.core.confirmations import Asked, Question, act_on_redraft, redraft
from bot.engine.core.long_jobs import instalments
from bot.engine.core.long_jobs.instalments import InstalmentKind
from bot.engine.core.runner import Engine
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log
from bot.engine.moving_in import recognising, remembering
from bot.engine.moving_in.changes import Change
from bot.engine.moving_in.import_plan import ImportPlan, plan_import
from bot.engine.moving_in.recognising import CharacterFinder, owner_key, to_remember
from bot.engine.people.characters import MOST_CHARACTERS
from bot.engine.people.handover import receive
from bot.engine.people.members import member_for, once_forgotten
from bot.facts import Fact
from bot.rosters.roster import Roster, Row
from bot.store import ledger
from bot.store.queries.parties import note_parties
from bot.store.queries.people import characters_by, mark_new_rows, members_by, sheet_rows_by
from bot.store.records.money import ENTRY, Entry
from bot.store.records.people import CHARACTERS, FORGOTTEN

HANDED_OVER = "imported_and_gave"  # the kind of fact, for an import that an undo reverses in part


def request(transaction: Transaction, roster: Roster, reason: str | None) -> list[Any]:
    """What to ask `IMPORT` for. A forgotten member's rows go first, so that none is stored."""
    if marks := {each.fingerprint for each in FORGOTTEN.where(transaction)}:
        listed = roster.user_ids
        absent = listed - {member.user_id for member in members_by(transaction, "user_id", listed)}
        user_ids = {each for each in absent if once_forgotten(transaction, each)}
        rows = recognising.forgotten_rows(transaction, roster.possible_rows(), marks)
        roster = roster.without(user_ids, {row.place for row in rows})
    return [roster.rows, reason, roster.about()]


def _batches(plan: ImportPlan) -> list[list[Row]]:
    """The rows that need a character made. A member's stay together, as the preview read them."""
    needy = {owner_key(change.row) for change in plan.changes if change.before is None}
    return list(recognising.in_batches(row for row in plan.roster.rows if owner_key(row) in needy))


def _make_characters(
    transaction: Transaction, actor: Actor, preview_id: int, rows: list[Row], plan: ImportPlan
) -> dict[Row, Change]:
    """Make the characters that these rows lack, and give the changes to their purses."""
    confirmations.waiting(transaction, actor, IMPORT.kind, preview_id)
    plan.sheets.catch_up(transaction)
    finder = CharacterFinder(transaction, rows, plan.sheets, plan.answers)
    found = map(finder.change_for, rows)
    made = [each for each in found if isinstance(each, Change) and each.before is None]
    finder.newcomers.save()
    balances = transaction.purses([change.character_id for change in made])
    return {
        change.row: replace(change, before=balance)
        for change, balance in zip(made, balances, strict=True)
    }


def _import(transaction: Transaction, actor: Actor, plan: ImportPlan) -> Entry:
    listed = plan.changes + plan.unchanged
    gains = {each.character_id: each.gain for each in listed}
    purses, given = sum(map(bool, gains.values())), sum(each.is_handed_over for each in listed)
    detail = Fact("imported", purses=purses)
    if given:
        detail = Fact(HANDED_OVER, purses=purses, given=given)
    entry = log.post(transaction, log.record(transaction, actor, "import", detail, plan.reason))
    mark_new_rows(transaction, entry.number)
    transaction.changes.news_in = transaction.server_id
    instalments.write(transaction, SET_PURSES, entry, gains.items())
    respelt = (_spelling(each) for each in plan.changes if each.old_name is not None)
    instalments.write(transaction, remembering.RESPELL, entry, respelt)
    news = ((each.character_id, *to_remember(each.row)) for each in listed if each.is_to_remember)
    instalments.write(transaction, remembering.REMEMBER, entry, news)
    # Last, so that it takes no starting purse out of a purse that this sheet lists.
    arrivals = [(each.character_id, each.holder_id) for each in listed if each.is_handed_over]
    instalments.write(transaction, HAND_OVER, entry, arrivals)
    return entry


def _spelling(change: Change) -> tuple[int, str, str | None, str]:
    """The character, their name, and the name and player in their row if it has no id."""
    row = change.row
    listed_as = (None, "") if row.user_id else (row.character, row.member_name)
    return change.character_id, change.name, *listed_as


def _set_purses(transaction: Transaction, entry: Entry, gains: list[tuple[int, int]]) -> None:
    unmoved = characters_by(transaction, "id", [owner for owner, gain in gains if not gain])
    note_parties(transaction, ENTRY, entry.number, {each.member_id for each in unmoved}, entry.at)
    key = log.transfer_key(entry)
    transfers = [
        ledger.either_way(f"{key}:{owner}", ledger.MINT, ledger.purse(owner), gain, "import")
        for owner, gain in gains
        if gain
    ]
    transaction.post(transfers, entry=entry)


def _hand_over(transaction: Transaction, entry: Entry, arrivals: list[tuple[int, int]]) -> None:
    for character_id, holder_id in arrivals:
        member = member_for(transaction, User(holder_id, ""))
        key = f"{log.transfer_key(entry)}:{character_id}"
        receive(transaction, CHARACTERS.one(transaction, character_id), member, key)


SET_PURSES = InstalmentKind("set_purses", 500, _set_purses)
HAND_OVER = InstalmentKind("hand_over", 50, _hand_over)
IMPORT = Question("import", plan_import, _import)


def _is_overtaken(transaction: Transaction, plan: ImportPlan) -> bool:
    """Whether the plan is out of date. Quicker than planning again, as the server waits."""
    listed = plan.changes + plan.unchanged
    balances = transaction.purses([change.character_id for change in plan.changes])
    retired = {character.id for character in CHARACTERS.where(transaction, retired=True)}
    arriving = [change for change in listed if change.is_handed_over]
    rows = sheet_rows_by(transaction, "character_id", [each.character_id for each in arriving])
    return (
        balances != [change.before for change in plan.changes]
        or any(change.character_id in retired for change in listed)
        or any(row.claimed_by for row in rows)
        or not _have_room(transaction, Counter(change.holder_id for change in arriving))
    )


def _have_room(transaction: Transaction, arrivals: Counter[int | None]) -> bool:
    holders = members_by(transaction, "user_id", [user for user in arrivals if user])
    theirs = characters_by(transaction, "member_id", [member.id for member in holders])
    held = Counter(each.member_id for each in theirs if not each.retired)
    return all(held[each.id] + arrivals[each.user_id] <= MOST_CHARACTERS for each in holders)


async def confirm(
    engine: Engine, actor: Actor, preview_id: int, progress: Callable[[int, int], Awaitable[None]]
) -> Asked[ImportPlan] | Entry:
    """Confirm an import in steps, of which only the last holds the server.

    Missing characters are made beforehand, as on first use and a few at a time.
    """
    server_id = actor.server_id
    asked, still_stands = await engine.scan(server_id, redraft, actor, IMPORT, preview_id)
    if not still_stands or asked.plan.has_questions:
        return await engine.act(actor, confirmations.ask_again, preview_id, asked)
    made: dict[Row, Change] = {}
    batches = await asyncio.to_thread(_batches, asked.plan)
    for done, rows in enumerate(batches):
        await progress(done, len(batches))
        made |= await engine.write(server_id, _make_characters, actor, preview_id, rows, asked.plan)
        await engine.database.fold_log()

    def check(transaction: Transaction) -> tuple[Asked[ImportPlan], bool]:
        changes = [made.get(change.row, change) for change in asked.plan.changes]
        plan = replace(asked.plan, changes=changes)
        if _is_overtaken(transaction, plan):
            return redraft(transaction, actor, IMPORT, preview_id)[0], False
        return replace(asked, plan=plan), True

    return await engine.long_jobs.act(
        actor,
        check,
        lambda transaction, checked: act_on_redraft(
            transaction, actor, IMPORT, preview_id, *checked
        ),
    )
