"""A tavern's menu, and an order from it."""

from bot.engine.core.confirmations import Asked
from bot.engine.taverns.menu import Offered, Order
from bot.money import Currency
from bot.store.records.taverns import MenuItem
from bot.text import clip, plain
from bot.ui import button_ids as ids
from bot.ui.card import GREY, SUCCESS, Card, button, menu
from bot.ui.names import NO_BREAK, bold, named, side_by_side

_LONGEST_OPTION = 100


def item_text(item: MenuItem, currency: Currency) -> str:
    price = currency.amount(item.price).replace(" ", NO_BREAK)
    return f"{bold(item.name)} · {price}" + f"\n-# {plain(item.about)}" * bool(item.about)


def menu_card(offered: Offered, currency: Currency) -> Card:
    tavern, items, buyer, guest = offered
    card = Card(f"### 🍺 {plain(tavern.name)}").lines([item_text(it, currency) for it in items])
    labels = [clip(f"{it.name} · {currency.amount(it.price)}", _LONGEST_OPTION) for it in items]
    pick = ids.PickItem(buyer.character.id, guest.character.id)
    invitation = f"What will {'you' if guest == buyer else 'they'} have?"
    return card.buttons([menu(pick, invitation, labels, values=[str(it.number) for it in items])])


def order_card(asked: Asked[Order], currency: Currency) -> Card:
    order, preview_id = asked.plan, asked.preview.id
    buyer, guest = side_by_side([order.buyer, order.guest])
    guest = f"<@{order.guest.user_id}>" if order.is_guest_hidden else guest
    who = (
        f"{named(order.buyer)} pays."
        if order.buyer_id == order.guest_id
        else f"{buyer} pays, for {guest}."
    )
    card = Card(f"### 🍺 {plain(order.tavern)}\n{item_text(order.item, currency)}\n{who}")
    yes, no = ids.Order("yes", preview_id), ids.Order("no", preview_id)
    return card.buttons([button("Order", yes, SUCCESS), button("Cancel", no)])


def served(order: Order, currency: Currency) -> Card:
    paid = currency.amount(order.item.price)
    return Card(f"{named(order.buyer)} has paid {paid} to {bold(order.tavern)}.", GREY)
