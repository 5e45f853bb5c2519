"""A member's own data, and what erasing it would do."""

import json
from functools import partial
from typing import Any

from bot.engine.admin.privacy import Erasure
from bot.money import Currency
from bot.rosters import export
from bot.text import listed_in_part
from bot.ui.card import GREY, Card
from bot.ui.names import in_brief
from bot.wording import say


def export_card(data: dict[str, Any], currency: Currency) -> Card:
    """Attach a member's data as a file. It may be slow, so call it off the event loop."""
    text = json.dumps(data, ensure_ascii=False, indent=1, default=partial(say, currency=currency))
    file = export.fitted(export.File("my-alehouse-data.json", text.encode()))
    return Card("Your data on this server.").file(*file)


def forget_preview(plan: Erasure, currency: Currency) -> Card:
    names = listed_in_part([in_brief(name) for name in plan.names], 25)
    total = currency.amount(plan.total)
    characters = f"{names} will be gone for good, with {total}. " if names else ""
    if plan.is_working:
        characters += "You leave your tables first. "
    return Card(
        f"### Erase your data on this server?\n{characters}Your id, portraits, luck phrases and "
        "the notes on anything that you were party to will be erased. The ledger keeps its "
        "amounts, with no name on them.\n"
        "-# Keyed hashes of your id and names stay, to prevent a second starting purse or "
        "a re-import, and so does the end time of any break. A loss cap becomes a day's break. "
        "Messages already posted are not changed."
    )


def erasing() -> Card:
    return Card(
        "⏳ Nobody here can see your data now. Its last copy leaves the database when a long job "
        "that is reading it ends, and this message will say so.",
        GREY,
    )


def erased() -> Card:
    return Card(
        "Your data on this server has been erased.\n"
        "-# Backups from before now still hold it, until the host's routine deletes them.",
        GREY,
    )
