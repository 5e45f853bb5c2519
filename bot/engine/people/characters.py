"""Making, choosing and renaming characters."""

from typing import NamedTuple

from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.people import members
from bot.engine.people.members import Guest, characters_of, find_member, guest_for, named
from bot.errors import Refusal
from bot.store.queries.tables import unclosed
from bot.store.records import people
from bot.store.records.matches import MATCHES
from bot.store.records.people import CHARACTERS, KEPT_CHARACTERS, MEMBERS, Character, Member, Person
from bot.text import LONGEST_NAME, limited
from bot.text.names import name_key

MOST_CHARACTERS = 200


class Switch(NamedTuple):
    """The character who was chosen, and whom the member plays afterwards."""

    guest: Guest
    balance: int
    active: Character
    kept_here: Character | None
    unnamed: Character | None = None  # their only other, who still goes by their display name


def _free_name(name: str, others: list[Character]) -> str:
    name = limited(name, "A name", LONGEST_NAME)
    if not name_key(name):
        raise Refusal("name_invisible")
    if name_key(name) == name_key(people.FORGOTTEN_NAME):
        raise Refusal("name_reserved")
    if taken := named(others, name):
        raise Refusal("name_taken", name=taken.name)
    return name


def names(transaction: Transaction, user_id: int, *, hidden_too: bool = True) -> list[str]:
    member = find_member(transaction, user_id)
    cast = characters_of(transaction, member) if member else []
    return [character.name for character in cast if hidden_too or not character.hidden]


def check_name(transaction: Transaction, user: User, name: str) -> None:
    """Refuse a name that is not one of another member's characters, listing no hidden one."""
    member = find_member(transaction, user.id)
    cast = characters_of(transaction, member) if member else []
    is_renamed = members.out_of_date(cast, user) and name_key(name) == name_key(
        members.display_name(user)
    )
    if cast and not named(cast, name) and not is_renamed:
        if shown := [character.name for character in cast if not character.hidden]:
            raise Refusal("no_such_character", typed=name, names=shown)
        raise Refusal("purses_hidden", name=user.name)


def speaker(transaction: Transaction, user: User, name: str | None) -> Person:
    """Whom a user appears as here. Stores nothing, so it gives a stranger no purse."""
    member = find_member(transaction, user.id)
    if member is None or member.active_character_id is None:
        own_name = members.display_name(user)
        if name is not None and name_key(name) != name_key(own_name):
            raise Refusal("no_such_character", typed=name, names=[own_name])
        return Person(own_name)
    characters = characters_of(transaction, member)
    # Looked up before any renaming, since autocomplete offered the old name.
    chosen = named(characters, name) if name else None
    if stale := members.out_of_date(characters, user):
        stale.name = members.display_name(user)
    return Guest(member, chosen or members.pick_here(transaction, member, characters, name)).person


def create(transaction: Transaction, actor: Actor, name: str, portrait: bytes | None) -> Switch:
    """Make a character the member's active one. Their very first gets the starting purse."""
    member = find_member(transaction, actor.user.id)
    others = characters_of(transaction, member) if member else []
    name = _free_name(name, others)
    if len(others) >= MOST_CHARACTERS:
        raise Refusal("too_many_characters", most=MOST_CHARACTERS)
    newcomers = members.Newcomers(transaction)
    if member is None or not others:
        guest = newcomers.add_guest(actor.user, member, name)
    else:
        guest = Guest(member, newcomers.add_character(member, name))
    guest.character.portrait = portrait
    newcomers.save()
    activate(transaction, guest)
    unnamed = others[0] if len(others) == 1 and others[0].follows_member else None
    return _switch(transaction, guest)._replace(unnamed=unnamed)


def use(transaction: Transaction, actor: Actor, name: str, here: bool | None = None) -> Switch:
    """Switch character. `here` keeps them in this channel alone; False lets go of any kept here."""
    guest = guest_for(transaction, actor.user, name)
    member_id, channel_id = guest.member.id, actor.channel_id
    if here:
        newest_match = MATCHES.next_number(transaction) - 1
        kept = people.KeptCharacter(
            transaction.server_id, member_id, channel_id, guest.character.id, newest_match
        )
        KEPT_CHARACTERS.put(transaction, kept)
        return _switch(transaction, guest)
    if here is False:
        KEPT_CHARACTERS.delete(transaction, member_id=member_id, channel_id=channel_id)
    activate(transaction, guest)
    return _switch(transaction, guest)


def _switch(transaction: Transaction, guest: Guest) -> Switch:
    kept = members.kept_in(transaction, guest.member, transaction.channel_id)
    return Switch(
        guest=guest,
        balance=transaction.purse(guest.character.id),
        active=CHARACTERS.one(transaction, guest.member.active_character_id),
        kept_here=CHARACTERS.one(transaction, kept.character_id) if kept else None,
    )


def activate(transaction: Transaction, guest: Guest) -> None:
    guest.member.active_character_id = guest.character.id
    guest.member.switched_after = MATCHES.next_number(transaction) - 1
    MEMBERS.update(transaction, guest.member)


def richest(transaction: Transaction, member: Member, *, but: int | None) -> Character | None:
    """The member's character with the most mina, leaving one aside."""
    others = [each for each in characters_of(transaction, member) if each.id != but]
    balances = transaction.purses([each.id for each in others])
    return others[balances.index(max(balances))] if others else None


def rename(transaction: Transaction, actor: Actor, name: str, which: str | None) -> tuple[str, str]:
    guest = guest_for(transaction, actor.user, which)
    character, old_name = guest.character, guest.character.name
    others = [each for each in characters_of(transaction, guest.member) if each.id != character.id]
    character.name, character.follows_member = _free_name(name, others), False
    store(transaction, character)
    return old_name, character.name


def set_portrait(
    transaction: Transaction, actor: Actor, portrait: bytes | None, which: str | None
) -> Guest:
    guest = guest_for(transaction, actor.user, which)
    guest.character.portrait = portrait
    store(transaction, guest.character)
    return guest


def store(transaction: Transaction, character: Character) -> None:
    """Save a character, and redraw the board of any table where they deal or bank."""
    CHARACTERS.update(transaction, character)
    for table in unclosed(transaction):
        if character.id in (table.dealer_id, table.bank_id):
            transaction.follow_up(table.subject)
