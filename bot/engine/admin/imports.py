"""Setting purses from a roster."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.engine.economy import confirmations, log
from bot.engine.economy.purses import Purse
from bot.engine.people.characters import MOST_CHARACTERS
from bot.engine.people.members import Newcomers, named, pick
from bot.engine.runner import Engine
from bot.engine.transaction import Actor, Transaction, User
from bot.errors import Refusal
from bot.facts import Fact
from bot.rosters.export import purse_id
from bot.rosters.roster import Row, Skipped
from bot.store import ledger
from bot.store.queries.people import characters_by, members_of
from bot.store.records import Character, Entry
from bot.store.rows import CHARACTERS
from bot.text import limited

ROWS_PER_BATCH = 2000


@dataclass(frozen=True)
class Change:
    row: Row
    character: Character
    before: int | None  # None for a character that the import makes


@dataclass(frozen=True)
class Plan:
    changes: list[Change]
    unchanged: int
    skipped: list[Skipped]
    left_alone: list[Purse]  # funded characters of members in the file, that it does not name


def plan(transaction: Transaction, rows: list[Row]) -> Plan:
    wanted, skipped, left_alone = _match_up(transaction, rows, Newcomers(transaction))
    changes = [change for change in wanted if change.before != change.row.amount]
    return Plan(changes, len(wanted) - len(changes), skipped, left_alone)


def _match_up(
    transaction: Transaction, rows: list[Row], newcomers: Newcomers
) -> tuple[list[Change], list[Skipped], list[Purse]]:
    """Find each row's character, adding to `newcomers` those that do not exist."""
    found = members_of(transaction, {row.user_id for row in rows})
    members = {member.user_id: member for member in found}
    casts: dict[int, list[Character]] = defaultdict(list)
    for each in characters_by(transaction, "member_id", [member.id for member in found]):
        if not each.retired:
            casts[each.member_id].append(each)
    existing = [character.id for cast in casts.values() for character in cast]
    balances = dict(zip(existing, transaction.purses(existing), strict=True))

    def character_for(row: Row) -> Character | None:
        if row.user_id not in members:
            guest = newcomers.add_member(User(row.user_id, row.member_name), row.character)
            members[row.user_id], casts[guest.member.id] = guest.member, [guest.character]
            return guest.character
        member = members[row.user_id]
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
        character = character_for(row)
        if character is None:
            skipped.append(Skipped(row.place, Fact("row_has_no_room", most=MOST_CHARACTERS)))
        elif character.id not in wanted:
            wanted[character.id] = Change(row, character, balances.get(character.id))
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


def hold(transaction: Transaction, actor: Actor, rows: list[Row], reason: str | None) -> int:
    return confirmations.hold(transaction, actor, "import", [rows, limited(reason, "A reason")])


async def carry_out(
    engine: Engine, actor: Actor, preview_id: int, progress: Callable[[int, int], Awaitable[None]]
) -> Entry:
    """Set every purse in one transaction.

    Missing characters are made beforehand, as on first use and a few at a time, since making
    them all at once would keep every table waiting for seconds.
    """
    batches, reason = await engine.scan(actor.server_id, _batches, actor, preview_id)
    amounts: dict[int, int] = {}
    for done, rows in enumerate(batches):
        await progress(done, len(batches))
        amounts |= await engine.write(actor.server_id, _make_characters, actor, preview_id, rows)
    return await engine.act(actor, _set_purses, preview_id, amounts, reason)


def _batches(
    transaction: Transaction, actor: Actor, preview_id: int
) -> tuple[list[list[Row]], str]:
    """A member's rows stay together, so that they are read as the preview read them."""
    rows, reason = confirmations.held(transaction, actor, "import", preview_id)
    by_member = defaultdict(list)
    for row in map(Row._make, rows):
        by_member[row.user_id].append(row)
    batches: list[list[Row]] = [[]]
    for theirs in by_member.values():
        if len(batches[-1]) >= ROWS_PER_BATCH:
            batches.append([])
        batches[-1] += theirs
    return batches, reason


def _make_characters(
    transaction: Transaction, actor: Actor, preview_id: int, rows: list[Row]
) -> dict[int, int]:
    confirmations.waiting(transaction, actor, "import", preview_id)
    newcomers = Newcomers(transaction)
    wanted, *_ = _match_up(transaction, rows, newcomers)
    newcomers.save()
    return {change.character.id: change.row.amount for change in wanted}


def _set_purses(
    transaction: Transaction, actor: Actor, preview_id: int, amounts: dict[int, int], reason: str
) -> Entry:
    confirmations.discard(transaction, actor, "import", preview_id)
    retired = CHARACTERS.where(transaction, retired=True)
    if any(character.id in amounts for character in retired):
        raise Refusal("retired_meanwhile")
    balances = zip(amounts, transaction.purses(list(amounts)), strict=True)
    gains = {owner: amounts[owner] - held for owner, held in balances if amounts[owner] != held}
    detail = Fact("imported", purses=len(gains))
    entry = log.record(transaction, actor, "import", detail, reason)
    transfers = [
        ledger.either_way(
            f"entry:{entry.number}:{owner}", ledger.MINT, ledger.purse(owner), gain, "import"
        )
        for owner, gain in gains.items()
    ]
    transaction.post(transfers, entry=entry)
    return entry
