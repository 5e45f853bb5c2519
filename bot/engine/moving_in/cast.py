"""A GM's care of the cast: giving a character away, and hiding one."""

from typing import NamedTuple

from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log
from bot.engine.people import members, starting_purse, unclaimed
from bot.engine.people.characters import activate, richest
from bot.engine.people.handover import Arrival, is_working, matches_of, receive
from bot.engine.people.members import Guest, Newcomers, characters_of, member_for
from bot.engine.tournaments import entering
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.queries import parties
from bot.store.queries.matches import rename_referee
from bot.store.queries.people import on_rosters, played_as
from bot.store.records.claims import FORMER_OWNERS, SHEET_ROWS, FormerOwner
from bot.store.records.money import Entry
from bot.store.records.people import CHARACTERS, KEPT_CHARACTERS, MEMBERS, Character, Member
from bot.text import tidy


def _owner(transaction: Transaction, user: User) -> Member:
    member = members.find_member(transaction, user.id)
    if member is None or member.active_character_id is None:
        raise Refusal("has_no_characters", name=user.name)
    return member


class Gift(NamedTuple):
    entry: Entry
    arrival: Arrival
    purse_returned: int  # the giver's starting purse, which this character had replaced
    is_giver_broke: bool


def give(
    transaction: Transaction,
    actor: Actor,
    name: str,
    to: User,
    owner: User | None = None,
    reason: str | None = None,
) -> Gift:
    """Give a character to another member. With no `owner`, it is an unclaimed one."""
    if owner is None:
        character, parts = _unowned(transaction, name), {}
    else:
        giver = _owner(transaction, owner)
        character = members.pick(giver, characters_of(transaction, giver), name)
        _check_is_free(transaction, character, is_theirs=to.id == owner.id)
        parts = {"giver": giver.id}
    if SHEET_ROWS.get(transaction, character.id) and not on_rosters(transaction, [character.id]):
        members.guest_for(transaction, to)  # an undo has left nothing in place of a starting purse
    taker = member_for(transaction, to)
    parts["taker"] = taker.id
    detail = Fact("character_given", character=character.id, **parts)
    entry = log.record(transaction, actor, "give", detail, reason, parts.values())
    key = log.transfer_key(log.post(transaction, entry))
    if owner is None:
        return Gift(entry, receive(transaction, character, taker, key), 0, False)
    arrival, returned = _pass_on(transaction, Guest(giver, character), owner, taker, key)
    left = transaction.purses([each.id for each in characters_of(transaction, giver)])
    return Gift(entry, arrival, returned, not any(left))


def _unowned(transaction: Transaction, name: str) -> Character:
    """Find an unclaimed character. A refusal gives any owner's id, in case they have left."""
    if found := unclaimed.find(transaction, name):
        return CHARACTERS.one(transaction, found.character_id)
    if players := played_as(transaction, tidy(name)):
        owners = [Fact("member_with_id", id=user_id) for user_id, _ in players]
        raise Refusal("gift_has_owner", typed=name, owners=owners)
    raise Refusal("gift_needs_owner", typed=name)


def _check_is_free(transaction: Transaction, character: Character, *, is_theirs: bool) -> None:
    if is_theirs:
        raise Refusal("theirs_already", name=character.name)
    if is_working(transaction, character):
        raise Refusal("gift_is_working", name=character.name)
    entering.check_is_out(transaction, character.id, character.name)
    if matches := matches_of(transaction, character):
        raise Refusal("gift_still_playing", name=character.name, matches=matches)


def _pass_on(
    transaction: Transaction, guest: Guest, owner: User, taker: Member, key: str
) -> tuple[Arrival, int]:
    """Move a character between members. Past bets stay the giver's, for loss cap and privacy."""
    giver, character, returned = guest.member, guest.character, 0
    KEPT_CHARACTERS.delete(transaction, member_id=giver.id, character_id=character.id)
    FORMER_OWNERS.delete(transaction, member_id=taker.id, character_id=character.id)
    former = FormerOwner(transaction.server_id, giver.id, character.id, character.name)
    FORMER_OWNERS.put(transaction, former)
    if giver.active_character_id == character.id:
        activate(transaction, Guest(giver, _successor(transaction, guest, owner)))
    if SHEET_ROWS.get(transaction, character.id):
        returned = starting_purse.give_back(transaction, giver, character, key)
    parts = parties.parts_of(transaction, giver.id)
    arrival = receive(transaction, character, taker, key)
    for kind, number in parts - parties.parts_of(transaction, giver.id):
        parties.note_parties(transaction, kind, number, [giver.id], transaction.now)
    # Refereeing stays the old member's too, but not under a name that is now another's to erase.
    kept = [each.name for each in CHARACTERS.where(transaction, member_id=giver.id)]
    rename_referee(transaction, giver.id, members.display_name(owner), unless=kept)
    return arrival, returned


def _successor(transaction: Transaction, leaving: Guest, user: User) -> Character:
    """The giver's richest other character, who is made with an empty purse if they have none."""
    member = leaving.member
    if heir := richest(transaction, member, but=leaving.character.id):
        return heir
    newcomers = Newcomers(transaction)
    character = newcomers.add_character(member, members.display_name(user))
    character.follows_member = True
    newcomers.save()
    return character


def set_hidden(
    transaction: Transaction,
    actor: Actor,
    user: User,
    name: str | None,
    hidden: bool,
    reason: str | None = None,
) -> Entry:
    """Hide or show a character, or with no name all of the member's, retired and future too."""
    member = _owner(transaction, user)
    cast = characters_of(transaction, member)
    retired = characters_of(transaction, member, retired=True)
    chosen: list[Character | Member]
    if name is None:
        chosen = [member, *cast, *retired]
        detail = Fact("all_hidden" if hidden else "all_shown", owner=member.id)
    else:
        chosen = [
            one := members.named(cast + retired[::-1], name) or members.pick(member, cast, name)
        ]
        kind = "characters_hidden" if hidden else "characters_shown"
        detail = Fact(kind, count=1, owner=member.id, character=one.id)
    if all(each.hidden == hidden for each in chosen):
        raise Refusal("hidden_already" if hidden else "shown_already")
    for each in chosen:
        each.hidden = hidden
    MEMBERS.update(transaction, member)
    CHARACTERS.update(transaction, *cast, *retired)
    entry = log.record(transaction, actor, "hide", detail, reason, [member.id])
    return log.post(transaction, entry)
