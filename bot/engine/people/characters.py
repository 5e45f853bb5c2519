"""Making, choosing and renaming characters."""

from bot.engine.people.members import (
    Guest,
    Newcomers,
    characters_of,
    find_member,
    guest_for,
    named,
)
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.names import name_key
from bot.store.queries.tables import unclosed
from bot.store.records import FORGOTTEN_NAME, Character
from bot.store.rows import CHARACTERS, MATCHES, MEMBERS
from bot.text import LONGEST_NAME, limited

MOST_CHARACTERS = 25


def _free_name(name: str, others: list[Character]) -> str:
    name = limited(name, "A name", LONGEST_NAME)
    if not name_key(name):
        raise Refusal("name_invisible")
    if name_key(name) == name_key(FORGOTTEN_NAME):
        raise Refusal("name_reserved")
    if taken := named(others, name):
        raise Refusal("name_taken", name=taken.name)
    return name


def names(transaction: Transaction, user_id: int) -> list[str]:
    member = find_member(transaction, user_id)
    return [character.name for character in characters_of(transaction, member)] if member else []


def create(
    transaction: Transaction, actor: Actor, name: str, portrait: bytes | None
) -> tuple[Guest, int]:
    """The new character becomes the active one. A member's very first gets the starting purse."""
    member = find_member(transaction, actor.user.id)
    others = characters_of(transaction, member) if member else []
    name = _free_name(name, others)
    if len(others) >= MOST_CHARACTERS:
        raise Refusal("too_many_characters", most=MOST_CHARACTERS)
    newcomers = Newcomers(transaction)
    if member is None or not others:
        guest = newcomers.add_guest(actor.user, member, name)
    else:
        guest = Guest(member, newcomers.add_character(member.id, name))
    guest.character.portrait = portrait
    newcomers.save()
    return activate(transaction, guest)


def use(transaction: Transaction, actor: Actor, name: str) -> tuple[Guest, int]:
    return activate(transaction, guest_for(transaction, actor.user, name))


def activate(transaction: Transaction, guest: Guest) -> tuple[Guest, int]:
    guest.member.active_character_id = guest.character.id
    guest.member.switched_after = MATCHES.next_number(transaction) - 1
    MEMBERS.update(transaction, guest.member)
    return guest, transaction.purse(guest.character.id)


def rename(transaction: Transaction, actor: Actor, name: str, which: str | None) -> tuple[str, str]:
    guest = guest_for(transaction, actor.user, which)
    character, old_name = guest.character, guest.character.name
    others = [
        other for other in characters_of(transaction, guest.member) if other.id != character.id
    ]
    character.name, character.follows_member = _free_name(name, others), False
    _store(transaction, character)
    return old_name, character.name


def set_portrait(
    transaction: Transaction, actor: Actor, portrait: bytes | None, which: str | None
) -> Guest:
    guest = guest_for(transaction, actor.user, which)
    guest.character.portrait = portrait
    _store(transaction, guest.character)
    return guest


def _store(transaction: Transaction, character: Character) -> None:
    """A table's board shows who deals and banks."""
    CHARACTERS.update(transaction, character)
    for table in unclosed(transaction):
        if character.id in (table.dealer_id, table.bank_id):
            transaction.follow_up(table.subject)
