"""Wages: setting one, the mint's list, and what a member has collected."""

from bot.engine.economy.collecting import Collection
from bot.engine.economy.wages import terms
from bot.money import Currency
from bot.store.records.money import Entry
from bot.store.records.wages import Wage
from bot.ui import button_ids as ids
from bot.ui.card import Card, menu
from bot.wording import say


def wage_changed(entry: Entry, amount: int, currency: Currency) -> str:
    how = " They collect it with `/stipend`." if amount else ""
    return f"{say(entry.fact, currency)}.{how}\n-# Entry {entry.number}"


def wages_card(wages: list[Wage], currency: Currency) -> Card:
    if not wages:
        return Card("The mint pays no wages.")
    lines = [f"{place}. {say(terms(wage), currency)}" for place, wage in enumerate(wages, 1)]
    labels = [f"{place}. {currency.amount(wage.amount)}" for place, wage in enumerate(wages, 1)]
    roles = [str(wage.role_id) for wage in wages]
    ending = menu(ids.EndMintWage(), "End a wage", labels, values=roles)
    return Card("### Wages from the mint").lines(lines).buttons([ending])


def collection_card(done: Collection, currency: Currency) -> Card:
    paid = [f"🪙 {say(each, currency)}" for each in done.paid]
    unpaid, ending = ([say(it, currency) for it in part] for part in (done.unpaid, done.ending))
    if len(paid) == 1 and not unpaid:
        return Card(" ".join(paid + ending))
    return Card().lines(paid, spare=1000).lines(unpaid, spare=100).lines(ending)
