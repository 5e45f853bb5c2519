"""A tavern's menu: what keyholders put on it, and ordering from it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.core import outbox
from bot.engine.core.confirmations import Asked, Plan, Question, ask
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log, tills
from bot.engine.economy.payments import check_cover
from bot.engine.matches.view import name_among
from bot.engine.people.members import Guest, guest_as, guest_for
from bot.engine.taverns import finding
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.queries.taverns import open_taverns, tavern_at
from bot.store.records.money import Entry
from bot.store.records.people import CHARACTERS, Person
from bot.store.records.taverns import MENU, ROOMS, MenuItem, Tavern
from bot.text import limited
from bot.text.names import find_by_name, name_key

MOST_ITEMS = 25
LONGEST_NAME, LONGEST_ABOUT = 40, 80


def items_of(transaction: Transaction, tavern: Tavern) -> list[MenuItem]:
    return MENU.where(transaction, tavern=tavern.number)


def _named(items: list[MenuItem], typed: str) -> MenuItem | None:
    return find_by_name(typed, items, lambda item: item.name)


def sell(
    transaction: Transaction,
    actor: Actor,
    which: finding.Which,
    name: str,
    price: int | None,
    about: str | None = None,
) -> Entry:
    """Put an item on the menu, change it, or with no price take it off."""
    tavern = finding.kept(transaction, actor, which)
    items, name = items_of(transaction, tavern), limited(name, "An item's name", LONGEST_NAME)
    item = _named(items, name)
    if price is None:
        if item is None or about:  # whoever describes it does not mean to remove it
            raise Refusal("item_needs_a_price")
        MENU.delete(transaction, tavern=tavern.number, number=item.number)
        detail = Fact("item_removed", item=item.name, name=tavern.name)
        return log.post(transaction, log.record(transaction, actor, "tavern", detail, None))
    if not name_key(name):
        raise Refusal("item_needs_a_name")
    if item is None and len(items) >= MOST_ITEMS:
        raise Refusal("menu_is_full", most=MOST_ITEMS)
    detail = Fact("item_priced", item=name, amount=price, name=tavern.name)
    entry = log.record(transaction, actor, "tavern", detail, None)
    item = item or MenuItem(tavern.server_id, tavern.number, entry.number, name, price)
    item.name, item.price = name, price
    if about is not None:
        item.about = limited(about, "A description", LONGEST_ABOUT)
    MENU.put(transaction, item)
    return log.post(transaction, entry)


def _serving(transaction: Transaction, actor: Actor) -> Tavern | None:
    """The tavern here. A server's only one serves everywhere, if it has no channel."""
    if tavern := tavern_at(transaction, actor.channel_id, actor.parent_id):
        return tavern
    every = open_taverns(transaction)
    return every[0] if len(every) == 1 and not ROOMS.where(transaction) else None


def names_here(transaction: Transaction, actor: Actor, tavern_name: str | None = None) -> list[str]:
    tavern = (
        finding.named(transaction, tavern_name) if tavern_name else _serving(transaction, actor)
    )
    return [item.name for item in items_of(transaction, tavern)] if tavern else []


class Offered(NamedTuple):
    tavern: Tavern
    items: list[MenuItem]
    buyer: Guest
    guest: Guest  # whom it is for, who may be the buyer


@dataclass(frozen=True)
class Order(Plan):
    tavern: str
    item: MenuItem
    buyer_id: int
    guest_id: int
    buyer: Person
    guest: Person
    is_guest_hidden: bool  # and so named only in public, as the order is served
    users: Collection[int] = field(repr=False)

    @property
    def user_ids(self) -> Collection[int]:
        return self.users


def _on_menu(transaction: Transaction, actor: Actor, number: int) -> tuple[Tavern, MenuItem]:
    tavern = _serving(transaction, actor)
    found = [it for it in items_of(transaction, tavern) if it.number == number] if tavern else []
    if not (tavern and found):
        raise Refusal("off_the_menu")
    return tavern, found[0]


def _guest(transaction: Transaction, character_id: int) -> Guest:
    """A character from a menu that was shown earlier."""
    character = CHARACTERS.numbered(transaction, character_id)
    if character is None or character.retired:
        raise Refusal("menu_is_stale")
    return guest_as(transaction, character_id)


def _plan(
    transaction: Transaction, actor: Actor, number: int, buyer_id: int, guest_id: int
) -> Order:
    tavern, item = _on_menu(transaction, actor, number)
    buyer, guest = _guest(transaction, buyer_id), _guest(transaction, guest_id)
    if buyer.member.user_id != actor.user.id:
        raise Refusal("menu_is_stale")
    check_cover(transaction, buyer, item.price)
    users = {each.member.user_id or 0 for each in (buyer, guest)}
    people = [Person(each.name, each.member.user_id, each.member.id) for each in (buyer, guest)]
    return Order(
        tavern.name, item, buyer_id, guest_id, people[0], people[1], guest.character.hidden, users
    )


def _serve(transaction: Transaction, actor: Actor, plan: Order) -> Order:
    tavern, item = _on_menu(transaction, actor, plan.item.number)
    buyer, both = guest_as(transaction, plan.buyer_id), [plan.buyer, plan.guest]
    detail = Fact("ordered", item=item.name, amount=item.price)
    tills.pay_in(transaction, actor, buyer, tavern, item.price, detail, reason="order")
    name, guest = (name_among(each, both) for each in both)
    if plan.buyer_id == plan.guest_id:
        line = Fact("orders", name=name, item=item.name)
    else:
        line = Fact("buys_for", name=name, names=[guest], item=item.name)
    outbox.notice(transaction, actor.channel_id, [line], [plan.buyer_id, plan.guest_id])
    return plan


ORDERING = Question("order", _plan, _serve)


def look(
    transaction: Transaction,
    actor: Actor,
    typed: str | None = None,
    for_user: User | None = None,
    character: str | None = None,
) -> Offered | Asked[Order]:
    """The menu here or, if an item is named, an order of it that waits for its press."""
    if (tavern := _serving(transaction, actor)) is None:
        raise Refusal("no_menu_here")
    if not (items := items_of(transaction, tavern)):
        raise Refusal("menu_is_empty", name=tavern.name)
    buyer = guest_for(transaction, actor.user, character)
    is_for_another = for_user is not None and for_user.id != actor.user.id
    guest = guest_for(transaction, for_user) if for_user and is_for_another else buyer
    if typed is None:
        return Offered(tavern, items, buyer, guest)
    if (item := _named(items, typed)) is None:
        raise Refusal("not_on_the_menu", typed=typed, name=tavern.name)
    return ask(transaction, actor, ORDERING, item.number, buyer.character.id, guest.character.id)
