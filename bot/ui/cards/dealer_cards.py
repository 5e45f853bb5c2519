"""A tavern's dealer, as its keyholders see it."""

from bot.store.records.people import Person
from bot.store.records.taverns import Tavern
from bot.text import counted, plain
from bot.ui import button_ids as ids
from bot.ui import tavern_lines
from bot.ui.card import GREY, PRIMARY, Card, button
from bot.ui.names import named

_HOW = "\n".join(
    [
        "Write one line to a row, such as `won: Drinks on {name}!`",
        *(f"-# `{event}` {when}" for event, when in tavern_lines.EVENTS.items()),
        "A line with no event is for any moment that has none of its own.",
    ]
)


def _buttons(card: Card, number: int, draft: int = 0) -> Card:
    edit = button("Edit", ids.EditDealer(number, draft), PRIMARY)
    return card.buttons([edit, button("Back to the tavern", ids.ShowTavern(number))])


def dealer_card(tavern: Tavern, dealer: Person) -> Card:
    count = sum(map(len, tavern_lines.by_event(tavern.dealer_lines or "").values()))
    lines = f"{counted(count, 'line')} of their own" if count else "the usual lines"
    heading = f"{named(dealer)} deals at {plain(tavern.name)}, with {lines}."
    card = Card().text(heading, dealer.portrait, dealer.name).text(_HOW)
    card.text("" if dealer.portrait else "-# `/tavern dealer` also takes a `portrait`.")
    return _buttons(card, tavern.number)


def refused(why: str, number: int, draft: int) -> Card:
    return _buttons(Card(f"{why}\n-# What you typed is kept: press Edit.", GREY), number, draft)
