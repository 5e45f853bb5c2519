"""The form in which a guest names a stake."""

import re
from typing import Any

import discord
from discord import ui

from bot.errors import Refusal
from bot.money import Currency
from bot.text import clip, folded
from bot.text.numbers import read_number
from bot.ui.button_ids import ButtonId


def stake_form(
    form_id: ButtonId, title: str, hint: str, usual_stake: int | None = None
) -> ui.Modal:
    form = ui.Modal(title=clip(title, 45), custom_id=str(form_id))
    default = None if usual_stake is None else str(usual_stake)
    stake: ui.TextInput[Any] = ui.TextInput(custom_id="stake", default=default, max_length=24)
    form.add_item(ui.Label(text="Stake", description=clip(hint, 100), component=stake))
    form.stop()  # as with cards, its answer is routed by its id alone
    return form


def stake_in(interaction: discord.Interaction, currency: Currency) -> int:
    """The stake that was typed in a `stake_form`."""
    data: Any = interaction.data
    return read_stake(data["components"][0]["component"].get("value") or "", currency)


def read_stake(typed: str, currency: Currency) -> int:
    number = read_number(re.sub(r"(minas?)?\.?\s*$", "", folded(currency.number_in(typed))))
    # Three zeros after the point, as in 1000,000, may have been meant as thousands.
    if number is None or number != int(number) or str(number).endswith(".000"):
        raise Refusal("not_a_stake", typed=typed)
    return int(number)
