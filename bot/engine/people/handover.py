"""Moving a character to another member. Purse and statement follow, being the character's own."""

from dataclasses import dataclass
from itertools import count

from bot.engine.core.transaction import Transaction
from bot.engine.people import starting_purse
from bot.engine.people.characters import MOST_CHARACTERS, activate, store
from bot.engine.people.members import Guest, characters_of, named
from bot.engine.people.unclaimed import end_claim
from bot.errors import Refusal
from bot.money import LARGEST_PURSE
from bot.store import ledger
from bot.store.queries import statements, titles
from bot.store.queries.matches import awaiting, open_wagers
from bot.store.queries.people import is_set_by_import, on_rosters
from bot.store.queries.tables import unclosed
from bot.store.queries.tournaments import has_entered
from bot.store.records.claims import CLAIMS, SHEET_ROWS
from bot.store.records.people import CHARACTERS, KEPT_CHARACTERS, MEMBERS, Character, Member
from bot.text import LONGEST_NAME

_MOST_LINES_OF_A_PLACEHOLDER = 100


@dataclass(frozen=True)
class Arrival:
    guest: Guest
    balance: int
    renamed: tuple[str, str] | None  # old and new, when the member had a namesake
    advance_returned: int


def receive(transaction: Transaction, character: Character, member: Member, key: str) -> Arrival:
    """Hand a character over, as a GM decided. A roster's replaces the starting purse.

    An unclaimed one also takes over whatever a placeholder has gathered while it waited.
    """
    others, returned = characters_of(transaction, member), 0
    # Even from another member, who may have had them by mistake.
    if on_rosters(transaction, [character.id]):
        # The newcomer is last, and so pays only what has been spent.
        returned = starting_purse.replace(transaction, member, [*others, character], key)
    row = SHEET_ROWS.get(transaction, character.id)
    if row and row.claimed_by is None:
        for each in others:
            if each.id > character.id and _is_placeholder(transaction, each):
                _inherit(transaction, character, each)
    return _hand_over(transaction, character, member, returned)


def _inherit(transaction: Transaction, heir: Character, placeholder: Character) -> None:
    held, amount = transaction.purses([heir.id, placeholder.id])
    if held + amount <= LARGEST_PURSE:
        purses = ledger.purse(placeholder.id), ledger.purse(heir.id)
        transfer = ledger.Transfer(f"retire:{placeholder.id}", *purses, amount, "retire")
        transaction.post([transfer], placeholder.member_id)


def _hand_over(
    transaction: Transaction, character: Character, member: Member, returned: int
) -> Arrival:
    """Make a character this member's, moving no mina. The caller looks after any old member."""
    others = characters_of(transaction, member)
    if len(others) >= MOST_CHARACTERS:
        raise Refusal("no_room_for_character", most=MOST_CHARACTERS)
    row = SHEET_ROWS.get(transaction, character.id)
    if row and row.claimed_by is None:
        row.claimed_by = member.id
        SHEET_ROWS.update(transaction, row)
        member.borne += MEMBERS.one(transaction, character.member_id).borne
        for claim in CLAIMS.where(transaction, character_id=character.id):
            end_claim(transaction, claim, returned if claim.member_id == member.id else 0)
    for each in [*others]:
        if _is_placeholder(transaction, each) and not transaction.purse(each.id):
            each.retired, each.heir_id = True, character.id
            CHARACTERS.update(transaction, each)
            KEPT_CHARACTERS.delete(transaction, member_id=member.id, character_id=each.id)
            others.remove(each)
    character.member_id, character.follows_member = member.id, False
    character.hidden |= member.hidden
    renamed = _part_namesakes(transaction, character, others)
    CHARACTERS.update(transaction, character)
    guest = Guest(member, character)
    if returned or member.active_character_id not in [each.id for each in others]:
        activate(transaction, guest)
    MEMBERS.update(transaction, member)
    return Arrival(guest, transaction.purse(character.id), renamed, returned)


def _is_placeholder(transaction: Transaction, character: Character) -> bool:
    """Whether the bot made them only so that their member had one, and they have never played."""
    if not character.follows_member or character.portrait:
        return False
    most = _MOST_LINES_OF_A_PLACEHOLDER
    lines = statements.lines(transaction, ledger.purse(character.id), count=most + 1)
    return not (
        len(lines) > most
        or any(line.match_number or line.reason == "import" for line in lines)
        or titles.count_of(transaction, character.id)
        or is_set_by_import(transaction, character.id)
        or CHARACTERS.where(transaction, heir_id=character.id)
        or matches_of(transaction, character)
        or is_working(transaction, character)
        or has_entered(transaction, character.member_id, character.id)
    )


def matches_of(transaction: Transaction, character: Character) -> list[int]:
    """The open matches that they have a place in, deal, or have been challenged to."""
    wagers = open_wagers(transaction, character.member_id)
    placed = {wager.match_number for wager in wagers if wager.character_id == character.id}
    return sorted(placed.union(awaiting(transaction, [character.id])))


def is_working(transaction: Transaction, character: Character) -> bool:
    return any(character.id in (table.dealer_id, table.bank_id) for table in unclosed(transaction))


def _part_namesakes(
    transaction: Transaction, newcomer: Character, others: list[Character]
) -> tuple[str, str] | None:
    """Number the newcomer if their name is taken, or the other if theirs is a display name."""
    namesake = named(others, newcomer.name)
    if namesake is None:
        return None
    yielding = namesake if namesake.follows_member else newcomer
    old_name, yielding.name = yielding.name, _unused(yielding.name, others)
    store(transaction, yielding)
    return old_name, yielding.name


def _unused(name: str, others: list[Character]) -> str:
    """A name that none of the others has: `Hilda`, or else `Hilda 2`."""
    numbers, tried = count(2), name
    while named(others, tried):
        suffix = f" {next(numbers)}"
        tried = name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
    return tried
