"""The forms in which a tavern is kept."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ui

from bot.engine.economy.wages import USUAL_DAYS
from bot.engine.taverns import menu
from bot.money import Currency
from bot.store.records.taverns import Tavern
from bot.text import LONGEST_NAME, LONGEST_NOTE, clip
from bot.ui import button_ids as ids
from bot.ui.card import MOST_OPTIONS
from bot.ui.forms import LONGEST_FIELD
from bot.ui.tavern_lines import EVENTS

REMOVE = "remove"
_LONGEST_NUMBER = 48  # with the money's name


def _form(form_id: ids.ButtonId, title: str, *fields: ui.Label[Any]) -> ui.Modal:
    form = ui.Modal(title=clip(title, 45), custom_id=str(form_id))
    for field in fields:
        form.add_item(field)
    form.stop()  # its answer is routed by its id alone
    return form


def _field(label: str, hint: str | None, control: ui.Item[Any]) -> ui.Label[Any]:
    return ui.Label(text=label, description=hint and clip(hint, 100), component=control)


def _text(name: str, longest: int = _LONGEST_NUMBER, **more: Any) -> ui.TextInput[Any]:
    return ui.TextInput(custom_id=name, max_length=longest, **more)


def _member(name: str) -> ui.UserSelect[Any]:
    return ui.UserSelect(custom_id=name, required=False, min_values=0)


def _one_of(name: str, labels: Mapping[str, str], chosen: str | None = None) -> ui.Select[Any]:
    options = [
        discord.SelectOption(label=clip(label, 100), value=value, default=value == chosen)
        for value, label in labels.items()
    ]
    return ui.Select(custom_id=name, options=options[:MOST_OPTIONS], required=chosen is None)


def dealer_form(tavern: Tavern) -> ui.Modal:
    name = _text("name", LONGEST_NAME, default=tavern.dealer_name, required=False)
    lines = _text(
        "lines",
        LONGEST_FIELD,
        default=tavern.dealer_lines,
        required=False,
        style=discord.TextStyle.paragraph,
        placeholder="won: Drinks on {name}!\nlost: Hard luck, {name}.\nMind the cat.",
    )
    portrait = _one_of("portrait", {"keep": "Keep it", REMOVE: "Remove it"}, "keep")
    return _form(
        ids.DealerForm(tavern.number),
        "The dealer",
        _field("Name", "Leave it empty for the server's dealer.", name),
        _field("Lines, one to a row", f"Start with an event, or none: {', '.join(EVENTS)}.", lines),
        *[_field("Portrait", None, portrait)] * bool(tavern.dealer_portrait),
    )


def pay_in_form(number: int) -> ui.Modal:
    amount = _field("Amount", "From the character you play here.", _text("amount"))
    return _form(ids.TavernForm(number, "in"), "Pay into the till", amount)


def pay_out_form(number: int, balance: int, currency: Currency) -> ui.Modal:
    return _form(
        ids.TavernForm(number, "out"),
        "Pay out of the till",
        _field("Amount", f"It holds {currency.amount(balance)}.", _text("amount")),
        _field("To", "You, unless you say.", _member("member")),
        _field("What for", None, _text("note", LONGEST_NOTE, required=False)),
    )


def keys_form(number: int) -> ui.Modal:
    hint = "They can pay out of the till, and cannot bet against it."
    return _form(
        ids.TavernForm(number, "keys"),
        "Keys",
        _field("Give a key to", hint, _member("give")),
        _field("Take a key from", None, _member("take")),
    )


def menu_form(number: int) -> ui.Modal:
    price = _text("price", required=False)
    return _form(
        ids.TavernForm(number, "menu"),
        "The menu",
        _field("Item", "A new one, or one to change.", _text("item", menu.LONGEST_NAME)),
        _field("Price", "Leave it empty to take the item off.", price),
        _field("About it", None, _text("about", menu.LONGEST_ABOUT, required=False)),
    )


def wage_form(number: int) -> ui.Modal:
    return _form(
        ids.TavernForm(number, "wages"),
        "A wage from the till",
        _field("Role", None, ui.RoleSelect(custom_id="role", required=True)),
        _field("Amount", "For each member. 0 ends the wage.", _text("amount")),
        _field("Every so many days", None, _text("days", default=str(USUAL_DAYS))),
    )


def cut_form(number: int, games: Mapping[str, str], most: int) -> ui.Modal:
    hint = f"Of the till's take, for a person who deals: 0 to {most}."
    return _form(
        ids.TavernForm(number, "cut"),
        "The dealer's cut",
        _field("Game", None, _one_of("game", games)),
        _field("Percentage", hint, _text("percent")),
    )


def channel_form(number: int, channels: Mapping[str, str]) -> ui.Modal:
    hint = "The house banks there again. Open matches are played out."
    field = _field("Channel", hint, _one_of("channel", channels))
    return _form(ids.TavernForm(number, "channel"), "Take out a channel", field)
