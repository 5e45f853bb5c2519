"""A GM's care of the cast: giving a character away, hiding one, and removing a stray row."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.core.confirmations import Asked, Plan, Question, ask
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log
from bot.engine.people import members, unclaimed
from bot.engine.people.characters import activate
from bot.engine.people.handover import Arrival, hand_over, is_working, matches_of
from bot.engine.people.members import Guest, Newcomers, characters_of, member_for
from bot.engine.people.replaced_purses import starting_purses_lost
from bot.errors import Refusal
from bot.facts import Fact
from bot.store import ledger
from bot.store.queries import parties
from bot.store.queries.matches import rename_referee
from bot.store.queries.people import paid_back, played_as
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
    leaves_giver_nobody: bool
    purse_given_up: int  # of the giver's starting purse, for this character's sake
    paid_for_giver: int  # of that starting purse, by this character, if they are a roster's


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
        character = _unowned(transaction, name)
        arrival = hand_over(transaction, character, member_for(transaction, to))
        parts, was_last, amounts = {}, False, (0, 0)
    else:
        giver = _owner(transaction, owner)
        theirs = characters_of(transaction, giver)
        character = members.pick(giver, theirs, name)
        amounts = _starting_purse_of(transaction, giver, character)
        arrival = _pass_on(transaction, Guest(giver, character), owner, to)
        parts, was_last = {"giver": giver.id}, len(theirs) == 1
    parts["taker"] = arrival.guest.member.id
    detail = Fact("character_given", character=character.id, **parts)
    entry = log.record(transaction, actor, "give", detail, reason, parts.values())
    log.post(transaction, entry)
    return Gift(entry, arrival, was_last, *amounts)


def _starting_purse_of(
    transaction: Transaction, giver: Member, given: Character
) -> tuple[int, int]:
    cast = [each.id for each in CHARACTERS.where(transaction, member_id=giver.id)]
    lost = starting_purses_lost(transaction, [(giver, cast)], {given.id})
    is_from_roster = SHEET_ROWS.get(transaction, given.id) is not None
    paid = paid_back(transaction, [given.id])[giver.id] if is_from_roster else 0
    return sum(amount for _, amount in lost), paid


def _unowned(transaction: Transaction, name: str) -> Character:
    """Find an unclaimed character. A refusal gives any owner's id, in case they have left."""
    if found := unclaimed.find(transaction, name):
        return CHARACTERS.one(transaction, found.character_id)
    if players := played_as(transaction, tidy(name)):
        owners = [Fact("member_with_id", id=user_id) for user_id, _ in players]
        raise Refusal("gift_has_owner", typed=name, owners=owners)
    raise Refusal("gift_needs_owner", typed=name)


def _pass_on(transaction: Transaction, guest: Guest, owner: User, to: User) -> Arrival:
    """Move a character between members. Past bets stay the giver's, for loss cap and privacy."""
    giver, character = guest.member, guest.character
    if to.id == owner.id:
        raise Refusal("theirs_already", name=character.name)
    if is_working(transaction, character):
        raise Refusal("gift_is_working", name=character.name)
    if matches := matches_of(transaction, character):
        raise Refusal("gift_still_playing", name=character.name, matches=matches)
    taker = member_for(transaction, to)
    KEPT_CHARACTERS.delete(transaction, member_id=giver.id, character_id=character.id)
    FORMER_OWNERS.delete(transaction, member_id=taker.id, character_id=character.id)
    former = FormerOwner(transaction.server_id, giver.id, character.id, character.name)
    FORMER_OWNERS.put(transaction, former)
    parts = parties.parts_of(transaction, giver.id)
    arrival = hand_over(transaction, character, taker)
    for kind, number in parts - parties.parts_of(transaction, giver.id):
        parties.note_parties(transaction, kind, number, [giver.id], transaction.now)
    # Refereeing stays the old member's too, but not under a name that is now another's to erase.
    kept = [each.name for each in CHARACTERS.where(transaction, member_id=giver.id)]
    rename_referee(transaction, giver.id, members.display_name(owner), unless=kept)
    if giver.active_character_id == character.id:
        activate(transaction, Guest(giver, _successor(transaction, giver, owner)))
    return arrival


def _successor(transaction: Transaction, member: Member, user: User) -> Character:
    """The giver's next active character, made with an empty purse if they have none left."""
    if others := characters_of(transaction, member):
        return others[0]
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


@dataclass(frozen=True)
class Removal(Plan):
    name: str
    player: str
    balance: int
    character: Character = field(repr=False)


def _plan_removal(transaction: Transaction, actor: Actor, character_id: int) -> Removal:
    row = SHEET_ROWS.get(transaction, character_id)
    if row is None or row.claimed_by:
        raise Refusal("no_longer_unclaimed")
    character = CHARACTERS.one(transaction, character_id)
    return Removal(character.name, row.player, transaction.purse(character_id), character)


def _remove(transaction: Transaction, actor: Actor, plan: Removal) -> Entry:
    number = plan.character.id
    detail = Fact("row_removed", character=number, amount=plan.balance)
    entry = log.post(transaction, log.record(transaction, actor, "remove", detail, None))
    key, purse = log.transfer_key(entry), ledger.purse(number)
    transfer = ledger.Transfer(key, purse, ledger.MINT, plan.balance, "remove")
    transaction.post([transfer], entry=entry)
    # So that undoing its import finds the mina gone back already, and not spent.
    stand_in = MEMBERS.one(transaction, plan.character.member_id)
    stand_in.closed_purse = plan.balance
    MEMBERS.update(transaction, stand_in)
    unclaimed.close_unclaimed(transaction, [number])
    return entry


REMOVE = Question("remove", _plan_removal, _remove)


def ask_to_remove(transaction: Transaction, actor: Actor, name: str) -> Asked[Removal]:
    if found := unclaimed.find(transaction, name):
        return ask(transaction, actor, REMOVE, found.character_id)
    raise Refusal("no_such_unclaimed", typed=name)
