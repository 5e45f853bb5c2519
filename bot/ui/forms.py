"""Forms: one in which a guest names a stake, and one in which a GM writes a card."""

import re
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.errors import Refusal
from bot.money import Currency
from bot.text import clip, folded
from bot.text.numbers import read_number
from bot.ui.button_ids import ButtonId, CardForm

LONGEST_FIELD = 4000


def stake_form(
    form_id: ButtonId,
    title: str,
    hint: str,
    usual_stake: int | None = None,
    bets: Sequence[str] = (),
) -> ui.Modal:
    form = ui.Modal(title=clip(title, 45), custom_id=str(form_id))
    default = None if usual_stake is None else str(usual_stake)
    stake: ui.TextInput[Any] = ui.TextInput(custom_id="stake", default=default, max_length=24)
    form.add_item(ui.Label(text="Stake", description=clip(hint, 100), component=stake))
    if len(bets) > 1:
        options = [discord.SelectOption(label=bet, value=str(at)) for at, bet in enumerate(bets)]
        form.add_item(
            ui.Label(text="Bet on", component=ui.Select(custom_id="bet", options=options))
        )
    form.stop()  # as with cards, its answer is routed by its id alone
    return form


def stake_in(interaction: discord.Interaction, currency: Currency) -> int:
    """The stake that was typed in a `stake_form`."""
    return read_stake(_fields(interaction)["stake"].get("value") or "", currency)


def bet_in(interaction: discord.Interaction) -> int:
    """The place, among its game's, of the bet that was picked in a `stake_form`."""
    picked = _fields(interaction).get("bet", {}).get("values")
    return int(picked[0]) if picked else 0


def card_form(text: str) -> ui.Modal:
    form = ui.Modal(title="A game of your own", custom_id=str(CardForm()))
    # Longer than a card may be, since Discord would cut what is pasted without a word.
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id="card", default=text, style=discord.TextStyle.paragraph, max_length=LONGEST_FIELD
    )
    hint = "Change any line. You will see the rules and the odds before it is added."
    form.add_item(ui.Label(text="Its card", description=hint, component=field))
    form.stop()
    return form


def card_in(interaction: discord.Interaction) -> str:
    return _fields(interaction)["card"].get("value") or ""


def given(interaction: discord.Interaction, name: str) -> str:
    """What was typed or picked in that field of a form, if anything."""
    field = _fields(interaction).get(name, {})
    return str(field.get("value") or next(iter(field.get("values") or ()), ""))


def _fields(interaction: discord.Interaction) -> dict[str, dict[str, Any]]:
    data: Any = interaction.data
    return {each["component"]["custom_id"]: each["component"] for each in data["components"]}


def read_stake(typed: str, currency: Currency) -> int:
    number = read_number(re.sub(r"(minas?)?\.?\s*$", "", folded(currency.number_in(typed))))
    # Three zeros after the point, as in 1000,000, may have been meant as thousands.
    if number is None or number != int(number) or str(number).endswith(".000"):
        raise Refusal("not_a_stake", typed=typed)
    return int(number)
