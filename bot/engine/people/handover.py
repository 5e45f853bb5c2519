"""Moving a character to another member. Purse and statement follow, being the character's own."""

from dataclasses import dataclass
from itertools import count

from bot.engine.core.transaction import Transaction
from bot.engine.people.characters import MOST_CHARACTERS, activate, store
from bot.engine.people.members import Guest, characters_of, named
from bot.engine.people.unclaimed import end_claim
from bot.errors import Refusal
from bot.store import ledger
from bot.store.queries import statements
from bot.store.queries.matches import awaiting, open_wagers
from bot.store.queries.tables import unclosed
from bot.store.records.claims import CLAIMS, SHEET_ROWS
from bot.store.records.people import CHARACTERS, KEPT_CHARACTERS, MEMBERS, Character, Member
from bot.text import LONGEST_NAME

_LINES_OF_A_BLANK = 2  # a starting purse, and its return


@dataclass(frozen=True)
class Arrival:
    guest: Guest
    balance: int
    renamed: tuple[str, str] | None  # old and new, when the member had a namesake
    advance_returned: int


def hand_over(transaction: Transaction, character: Character, member: Member) -> Arrival:
    """Make a character this member's. The caller looks after the old member, if any."""
    others = characters_of(transaction, member)
    if len(others) >= MOST_CHARACTERS:
        raise Refusal("no_room_for_character", most=MOST_CHARACTERS)
    row = SHEET_ROWS.get(transaction, character.id)
    # Even from another member, who may have had them by mistake.
    returned = _return_advance(transaction, member, [*others, character]) if row else 0
    if row and row.claimed_by is None:
        row.claimed_by = member.id
        SHEET_ROWS.update(transaction, row)
        member.borne += MEMBERS.one(transaction, character.member_id).borne
        for claim in CLAIMS.where(transaction, character_id=character.id):
            end_claim(transaction, claim, returned if claim.member_id == member.id else 0)
    for blank in [each for each in others if _is_blank(transaction, each)]:
        blank.retired, blank.heir_id = True, character.id
        CHARACTERS.update(transaction, blank)
        KEPT_CHARACTERS.delete(transaction, member_id=member.id, character_id=blank.id)
        others.remove(blank)
    character.member_id, character.follows_member = member.id, False
    character.hidden |= member.hidden
    renamed = _part_namesakes(transaction, character, others)
    CHARACTERS.update(transaction, character)
    guest = Guest(member, character)
    if returned or member.active_character_id not in [each.id for each in others]:
        activate(transaction, guest)
    MEMBERS.update(transaction, member)
    return Arrival(guest, transaction.purse(character.id), renamed, returned)


def _return_advance(transaction: Transaction, member: Member, cast: list[Character]) -> int:
    """Take back a starting purse, so that playing before a claim gains nothing.

    The claimed character is last in `cast`, and so pays only what has been spent.
    """
    transfers, owed = [], member.advance
    balances = transaction.purses([each.id for each in cast])
    for character, balance in zip(cast, balances, strict=True):
        key, part = f"advance:{member.id}:{character.id}:{owed}", min(owed, balance)
        purse = ledger.purse(character.id)
        transfers.append(ledger.Transfer(key, purse, ledger.MINT, part, "advance"))
        owed -= part
    transaction.post(transfers, member.id)
    returned, member.advance = member.advance - owed, owed
    return returned


def _is_blank(transaction: Transaction, character: Character) -> bool:
    """Whether the bot made them only so that their member had one, and they were never used."""
    if not character.follows_member or character.portrait or transaction.purse(character.id):
        return False
    lines = statements.lines(transaction, ledger.purse(character.id), count=_LINES_OF_A_BLANK + 1)
    is_used = any(line.reason not in ("start", "advance") for line in lines)
    return not (is_used or matches_of(transaction, character) or is_working(transaction, character))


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
