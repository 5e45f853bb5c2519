"""Setting purses from a roster."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import Any

from bot.engine import confirmations
from bot.engine.confirmations import Asked, Plan, Question, redraft
from bot.engine.economy import log
from bot.engine.economy.purses import OpenStake, Purse
from bot.engine.people.characters import MOST_CHARACTERS
from bot.engine.people.members import Newcomers, named, once_forgotten, pick
from bot.engine.runner import Engine
from bot.engine.transaction import Actor, Transaction, User
from bot.errors import Refusal
from bot.facts import Fact
from bot.names import name_key
from bot.rosters.export import purse_id
from bot.rosters.roster import Roster, Row, Skipped
from bot.store import ledger
from bot.store.queries.matches import every_open_stake
from bot.store.queries.people import characters_by, members_by
from bot.store.records import Character, Entry
from bot.store.rows import CHARACTERS
from bot.text import limited

ROWS_PER_BATCH = 2000


@dataclass(frozen=True)
class Change:
    row: Row
    name: str
    before: int | None  # None for a character that the import makes
    character_id: int = field(repr=False)


@dataclass(frozen=True)
class ImportPlan(Plan):
    roster: Roster
    reason: str
    changes: list[Change]
    skipped: list[Skipped]
    left_alone: list[Purse]  # funded characters of members in the file, that it does not name
    staked: list[OpenStake]  # these will come back on top of what is set
    unchanged: list[Change] = field(repr=False)

    @property
    def note(self) -> str:
        return self.reason

    @property
    def user_ids(self) -> set[int]:
        return self.roster.user_ids


def request(transaction: Transaction, roster: Roster, reason: str | None) -> list[Any]:
    """What to ask `IMPORT` for. A forgotten member's rows go first, so that none is stored."""
    listed = roster.user_ids
    absent = listed - {member.user_id for member in members_by(transaction, "user_id", listed)}
    roster = roster.without({each for each in absent if once_forgotten(transaction, each)})
    return [roster.rows, reason, roster.about()]


def _plan(
    transaction: Transaction,
    actor: Actor,
    rows: list[list[Any]],
    reason: str | None,
    about: list[Any] | None = None,
) -> ImportPlan:
    roster = Roster.restored(rows, about)
    wanted, skipped, left_alone = _match_up(transaction, roster.rows, Newcomers(transaction))
    names = {change.character_id: change.name for change in wanted}
    return ImportPlan(
        roster=roster,
        reason=limited(reason, "A reason"),
        changes=[change for change in wanted if change.before != change.row.amount],
        skipped=skipped,
        left_alone=left_alone,
        staked=[
            OpenStake(names[character_id], game, number, stake)
            for character_id, game, number, stake in every_open_stake(transaction)
            if character_id in names
        ],
        unchanged=[change for change in wanted if change.before == change.row.amount],
    )


def _match_up(
    transaction: Transaction, rows: list[Row], newcomers: Newcomers
) -> tuple[list[Change], list[Skipped], list[Purse]]:
    """Find each row's character, adding to `newcomers` those that do not exist."""
    found = members_by(transaction, "user_id", {row.user_id for row in rows if row.user_id})
    members = {member.user_id: member for member in found}
    casts: dict[int, list[Character]] = defaultdict(list)
    for each in characters_by(transaction, "member_id", [member.id for member in found]):
        if not each.retired:
            casts[each.member_id].append(each)
    existing = [character.id for cast in casts.values() for character in cast]
    balances = dict(zip(existing, transaction.purses(existing), strict=True))

    def character_for(row: Row) -> Character | None:
        assert row.user_id is not None
        member = members.get(row.user_id)
        if member is None or member.active_character_id is None:
            guest = newcomers.add_guest(User(row.user_id, row.member_name), member, row.character)
            members[row.user_id], casts[guest.member.id] = guest.member, [guest.character]
            return guest.character
        cast = casts[member.id]
        if row.purse_id:
            for exported in cast:
                if purse_id(transaction.server_id, exported.id) == row.purse_id:
                    return exported
        if row.character is None:
            return pick(member, cast, None)
        character = named(cast, row.character)
        if character is None and len(cast) < MOST_CHARACTERS:
            cast.append(character := newcomers.add_character(member.id, row.character))
        return character

    wanted: dict[int, Change] = {}
    skipped = []
    for row in rows:
        if row.character and not name_key(row.character):
            row = row._replace(character=None)
        if row.user_id is None:
            skipped.append(Skipped(row.place, Fact("row_has_no_id")))
            continue
        character = character_for(row)
        if character is None:
            skipped.append(Skipped(row.place, Fact("row_has_no_room", most=MOST_CHARACTERS)))
        elif character.id not in wanted:
            wanted[character.id] = Change(
                row, character.name, balances.get(character.id), character.id
            )
        elif (first := wanted[character.id].row).amount == row.amount:
            skipped.append(Skipped(row.place, Fact("row_repeats_another", place=first.place)))
        else:
            raise Refusal(
                "two_amounts",
                first=first.place.capitalize(),
                name=character.name,
                first_amount=first.amount,
                second=row.place,
                second_amount=row.amount,
            )
    left_alone = [
        Purse(character.name, balances[character.id])
        for cast in casts.values()
        for character in cast
        if character.id not in wanted and balances.get(character.id)
    ]
    return list(wanted.values()), skipped, left_alone


def _batches(plan: ImportPlan) -> list[list[Row]]:
    """The rows that need a character made. A member's stay together, as the preview read them."""
    needy = {change.row.user_id for change in plan.changes if change.before is None}
    by_member = defaultdict(list)
    for row in plan.roster.rows:
        if row.user_id in needy:
            by_member[row.user_id].append(row)
    batches: list[list[Row]] = []
    for theirs in by_member.values():
        if not batches or len(batches[-1]) >= ROWS_PER_BATCH:
            batches.append([])
        batches[-1] += theirs
    return batches


def _make_characters(
    transaction: Transaction, actor: Actor, preview_id: int, rows: list[Row]
) -> dict[str, Change]:
    """Gives the changes to those that it made, by their place in the file."""
    confirmations.waiting(transaction, actor, IMPORT.kind, preview_id)
    newcomers = Newcomers(transaction)
    made = [each for each in _match_up(transaction, rows, newcomers)[0] if each.before is None]
    newcomers.save()
    balances = transaction.purses([change.character_id for change in made])
    return {
        change.row.place: replace(change, before=balance)
        for change, balance in zip(made, balances, strict=True)
    }


def _set_purses(transaction: Transaction, actor: Actor, plan: ImportPlan) -> Entry:
    gains = {each.character_id: each.row.amount - (each.before or 0) for each in plan.changes}
    gains = {owner: gain for owner, gain in gains.items() if gain}
    unmoved = [each for each in plan.unchanged + plan.changes if each.character_id not in gains]
    listed = members_by(transaction, "user_id", {each.row.user_id or 0 for each in unmoved})
    detail = Fact("imported", purses=len(gains))
    entry = log.record(transaction, actor, "import", detail, plan.reason, [m.id for m in listed])
    transfers = [
        ledger.either_way(
            f"entry:{entry.number}:{owner}", ledger.MINT, ledger.purse(owner), gain, "import"
        )
        for owner, gain in gains.items()
    ]
    transaction.post(transfers, entry=entry)
    return entry


IMPORT = Question("import", _plan, _set_purses)


def _finish(transaction: Transaction, actor: Actor, preview_id: int, plan: ImportPlan) -> Entry:
    """Planning again would keep every table waiting, so this checks only what can have moved."""
    listed = plan.changes + plan.unchanged
    balances = transaction.purses([change.character_id for change in listed])
    retired = {character.id for character in CHARACTERS.where(transaction, retired=True)}
    for change, balance in zip(listed, balances, strict=True):
        if change.before != balance or change.character_id in retired:
            raise _Overtaken
    confirmations.discard(transaction, actor, IMPORT.kind, preview_id)
    return IMPORT.carry_out(transaction, actor, plan)


class _Overtaken(Exception):
    """Play has changed a purse since the plan was checked."""


async def confirm(
    engine: Engine, actor: Actor, preview_id: int, progress: Callable[[int, int], Awaitable[None]]
) -> Asked[ImportPlan] | Entry:
    """`confirmations.confirm` in steps, of which the last sets every purse at once.

    Missing characters are made beforehand, as on first use and a few at a time, since making
    them all at once would keep every table waiting for seconds.
    """
    server_id = actor.server_id
    asked, still_stands = await engine.scan(server_id, redraft, actor, IMPORT, preview_id)
    if still_stands:
        made: dict[str, Change] = {}
        batches = await asyncio.to_thread(_batches, asked.plan)
        for done, rows in enumerate(batches):
            await progress(done, len(batches))
            made |= await engine.write(server_id, _make_characters, actor, preview_id, rows)
        changes = [made.get(change.row.place, change) for change in asked.plan.changes]
        try:
            return await engine.act(
                actor, _finish, preview_id, replace(asked.plan, changes=changes)
            )
        except _Overtaken:
            asked, _ = await engine.scan(server_id, redraft, actor, IMPORT, preview_id)
    return await engine.act(actor, confirmations.ask_again, preview_id, asked)
