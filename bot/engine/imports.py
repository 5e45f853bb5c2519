"""Setting purses from a roster."""

from collections import defaultdict
from dataclasses import dataclass

from bot.engine import entries
from bot.engine.characters import MOST_CHARACTERS
from bot.engine.members import Newcomers, named, pick
from bot.engine.tavern import Actor, User, Work
from bot.errors import Refusal
from bot.files.roster import Row, Skipped
from bot.money import mina
from bot.store import ledger
from bot.store.people import characters_by, members_of
from bot.store.records import Character, Entry
from bot.text import counted, limited, plain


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


def plan(work: Work, rows: list[Row]) -> Plan:
    return _plan(work, rows, Newcomers(work))


def _plan(work: Work, rows: list[Row], newcomers: Newcomers) -> Plan:
    connection, server_id = work.connection, work.server_id
    found = members_of(connection, server_id, {row.user_id for row in rows})
    members = {member.user_id: member for member in found}
    casts: dict[int, list[Character]] = defaultdict(list)
    for each in characters_by(connection, server_id, "member_id", [member.id for member in found]):
        if not each.retired:
            casts[each.member_id].append(each)
    existing = [character.id for cast in casts.values() for character in cast]
    balances = dict(zip(existing, work.purses(existing), strict=True))

    def character_for(row: Row) -> Character | None:
        if row.user_id not in members:
            guest = newcomers.add_member(User(row.user_id, row.member_name), row.character)
            members[row.user_id], casts[guest.member.id] = guest.member, [guest.character]
            return guest.character
        member = members[row.user_id]
        cast = casts[member.id]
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
            skipped.append(Skipped(row.place, f"that member has {MOST_CHARACTERS} characters"))
        elif character.id not in wanted:
            wanted[character.id] = Change(row, character, balances.get(character.id))
        elif (first := wanted[character.id].row).amount == row.amount:
            skipped.append(Skipped(row.place, f"it repeats {first.place}"))
        else:
            raise Refusal(
                f"{first.place.capitalize()} gives {plain(character.name)} {mina(first.amount)}, "
                f"but {row.place} gives {mina(row.amount)}. Keep one, or name a character in each."
            )
    changes = [change for change in wanted.values() if change.before != change.row.amount]
    return Plan(changes, len(wanted) - len(changes), skipped)


def hold(work: Work, actor: Actor, rows: list[Row], reason: str | None) -> int:
    return entries.hold(work, actor, "import", [rows, limited(reason, "A reason")])


def apply(work: Work, actor: Actor, preview_id: int) -> Entry:
    rows, reason = entries.take(work, actor, "import", preview_id)
    newcomers = Newcomers(work)
    changes = _plan(work, [Row(*row) for row in rows], newcomers).changes
    # Newcomers get their starting purse first, so that an undo leaves them with that.
    newcomers.save()
    detail = f"Imported a roster, setting {counted(len(changes), 'purse')}"
    entry = entries.record(work, actor, "import", detail, reason)
    transfers = []
    for change in changes:
        number = change.character.id
        difference = change.row.amount - (change.before or newcomers.starting_purses.get(number, 0))
        purse = ledger.purse(number)
        source, target = (ledger.MINT, purse) if difference > 0 else (purse, ledger.MINT)
        key = f"entry:{entry.number}:{number}"
        transfers.append(ledger.Transfer(key, source, target, abs(difference), "import"))
    work.post(transfers, entry=entry)
    return entry
