"""Making, choosing, renaming and retiring characters."""

from dataclasses import dataclass

from bot.engine.people.members import (
    Guest,
    Newcomers,
    characters_of,
    find_member,
    guest_for,
    named,
    pick,
)
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.money import LARGEST_PURSE
from bot.store import ledger
from bot.store.queries.matches import open_wagers
from bot.store.records import Character
from bot.store.rows import CHARACTERS, MEMBERS
from bot.text import LONGEST_NAME, limited

MOST_CHARACTERS = 25


@dataclass(frozen=True)
class Retirement:
    name: str
    heir: str
    handed_over: int


def _free_name(name: str, others: list[Character]) -> str:
    name = limited(name, "A name", LONGEST_NAME)
    if not name:
        raise Refusal("name_invisible")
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
    if member is None:
        guest = newcomers.add_member(actor.user, name)
    else:
        guest = Guest(member, newcomers.add_character(member.id, name))
    guest.character.portrait = portrait
    newcomers.save()
    return _activate(transaction, guest)


def use(transaction: Transaction, actor: Actor, name: str) -> tuple[Guest, int]:
    return _activate(transaction, guest_for(transaction, actor.user, name))


def _activate(transaction: Transaction, guest: Guest) -> tuple[Guest, int]:
    guest.member.active_character_id = guest.character.id
    MEMBERS.update(transaction, guest.member)
    return guest, transaction.purse(guest.character.id)


def rename(transaction: Transaction, actor: Actor, name: str, which: str | None) -> tuple[str, str]:
    guest = guest_for(transaction, actor.user, which)
    character, old_name = guest.character, guest.character.name
    others = [
        other for other in characters_of(transaction, guest.member) if other.id != character.id
    ]
    character.name, character.follows_member = _free_name(name, others), False
    CHARACTERS.update(transaction, character)
    return old_name, character.name


def set_portrait(
    transaction: Transaction, actor: Actor, portrait: bytes | None, which: str | None
) -> Guest:
    guest = guest_for(transaction, actor.user, which)
    guest.character.portrait = portrait
    CHARACTERS.update(transaction, guest.character)
    return guest


def retire(transaction: Transaction, actor: Actor, name: str, heir_name: str | None) -> Retirement:
    guest = guest_for(transaction, actor.user, name)
    member, character = guest.member, guest.character
    heir = _heir(transaction, guest, heir_name)
    wagers = open_wagers(transaction, member.id)
    if waiting := [w.match_number for w in wagers if w.character_id == character.id]:
        raise Refusal("retiree_still_playing", name=guest.name, matches=waiting)
    amount = transaction.purse(character.id)
    if amount and transaction.purse(heir.id) + amount > LARGEST_PURSE:
        raise Refusal("heirs_purse_full", most=LARGEST_PURSE)
    key = f"retire:{character.id}"
    transaction.post(
        [ledger.Transfer(key, guest.purse, ledger.purse(heir.id), amount, "retire")], member.id
    )
    # Earlier retirees follow, so that a void always finds the purse in one step.
    earlier = characters_of(transaction, member, retired=True)
    for retiree in [character, *(each for each in earlier if each.heir_id == character.id)]:
        retiree.retired, retiree.heir_id, retiree.portrait = True, heir.id, None
        CHARACTERS.update(transaction, retiree)
    if member.active_character_id == character.id:
        _activate(transaction, Guest(member, heir))
    return Retirement(character.name, heir.name, amount)


def _heir(transaction: Transaction, guest: Guest, name: str | None) -> Character:
    others = [
        each for each in characters_of(transaction, guest.member) if each.id != guest.character.id
    ]
    if not others:
        raise Refusal("no_heir", name=guest.name)
    if name is None and guest.member.active_character_id == guest.character.id:
        return others[0]
    return pick(guest.member, others, name)
