"""Retiring a character, whose purse goes to another of their member's."""

from dataclasses import dataclass, field, replace

from bot.engine.core.confirmations import Asked, Plan, Question, ask
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.people.characters import activate, store
from bot.engine.people.members import (
    Guest,
    characters_of,
    guest_as,
    guest_for,
    member_for,
    named,
    pick,
)
from bot.engine.tables import staff
from bot.engine.tournaments import entering
from bot.errors import Refusal
from bot.money import LARGEST_PURSE
from bot.store import ledger
from bot.store.queries.matches import open_wagers
from bot.store.records.people import CHARACTERS, KEPT_CHARACTERS, Character


@dataclass(frozen=True)
class Retirement(Plan):
    name: str
    heir_name: str
    handed_over: int
    is_working: bool  # at a table, which they leave first
    guest: Guest = field(repr=False)
    heir: Character = field(repr=False)
    could_be_another: bool = field(repr=False)


def _plan(transaction: Transaction, actor: Actor, name: str, heir_name: str | None) -> Retirement:
    guest = guest_for(transaction, actor.user, name)
    member, character = guest.member, guest.character
    others = [each for each in characters_of(transaction, member) if each.id != character.id]
    if not others:
        raise Refusal("no_heir", name=guest.name)
    if heir_name is not None and named([character, *others], heir_name) is character:
        raise Refusal("own_heir", name=guest.name, names=[each.name for each in others])
    is_active = member.active_character_id == character.id
    heir = others[0] if heir_name is None and is_active else pick(member, others, heir_name)
    wagers = [it for it in open_wagers(transaction, member.id) if it.character_id == character.id]
    staff.check_no_cover(wagers)
    entering.check_is_out(transaction, character.id, guest.name)
    if waiting := [wager.match_number for wager in wagers]:
        raise Refusal("retiree_still_playing", name=guest.name, matches=waiting)
    amount = transaction.purse(character.id)
    if amount and transaction.purse(heir.id) + amount > LARGEST_PURSE:
        raise Refusal("heirs_purse_full", most=LARGEST_PURSE)
    is_working = bool(staff.worked_by(transaction, [character.id]))
    could_be_another = heir_name is None and len(others) > 1
    return Retirement(character.name, heir.name, amount, is_working, guest, heir, could_be_another)


def _retire(transaction: Transaction, actor: Actor, plan: Retirement) -> Retirement:
    member, character, heir = plan.guest.member, plan.guest.character, plan.heir
    staff.leave_everywhere(transaction, [character.id])
    plan = replace(plan, handed_over=transaction.purse(character.id))
    key, heirs_purse = f"retire:{character.id}", ledger.purse(heir.id)
    transfer = ledger.Transfer(key, plan.guest.purse, heirs_purse, plan.handed_over, "retire")
    transaction.post([transfer], member.id)
    # Earlier retirees follow, so that a void always finds the purse in one step.
    for retiree in [character, *CHARACTERS.where(transaction, heir_id=character.id)]:
        retiree.retired, retiree.heir_id, retiree.portrait = True, heir.id, None
        CHARACTERS.update(transaction, retiree)
    KEPT_CHARACTERS.delete(transaction, member_id=member.id, character_id=character.id)
    if member.active_character_id == character.id:
        activate(transaction, Guest(member, heir))
    return plan


RETIRE = Question("retire", _plan, _retire)


def retire(
    transaction: Transaction, actor: Actor, name: str, heir_name: str | None
) -> Retirement | Asked[Retirement]:
    """Retire a character, asking first if the heir is in doubt or a table would lose its staff."""
    plan = _plan(transaction, actor, name, heir_name)
    if plan.could_be_another or plan.is_working:
        return ask(transaction, actor, RETIRE, plan.name, heir_name)
    return _retire(transaction, actor, plan)


def rename_instead(
    transaction: Transaction, actor: Actor, character_id: int, newcomer_id: int
) -> Guest:
    """Give a character the name and portrait of a newcomer, who was only meant to name them."""
    cast = {it.id: it for it in characters_of(transaction, member_for(transaction, actor.user))}
    if character_id not in cast or newcomer_id not in cast:
        raise Refusal("characters_have_changed")
    character, newcomer = cast[character_id], cast[newcomer_id]
    _retire(transaction, actor, _plan(transaction, actor, newcomer.name, character.name))
    character.name, character.follows_member = newcomer.name, False
    character.portrait = newcomer.portrait or character.portrait
    store(transaction, character)
    return guest_as(transaction, character_id)
