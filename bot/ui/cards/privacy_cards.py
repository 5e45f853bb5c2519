"""A member's own data, and what erasing it would do."""

import json
from functools import partial
from typing import Any

from bot.money import Currency
from bot.rosters import export
from bot.text import clip, listed, plain
from bot.ui import button_ids as ids
from bot.ui.card import Card
from bot.ui.names import LONGEST_SHOWN_NAME
from bot.wording import say


def export_card(data: dict[str, Any], currency: Currency) -> Card:
    """May be long, so call it off the event loop."""
    text = json.dumps(data, ensure_ascii=False, indent=1, default=partial(say, currency=currency))
    file = export.fitted(export.File("my-alehouse-data.json", text.encode()))
    return Card("Your data on this server.").file(*file)


def forget_preview(names: list[str], total: int, preview_id: int, currency: Currency) -> Card:
    characters = listed([plain(clip(name, LONGEST_SHOWN_NAME)) for name in names])
    card = Card(
        f"### Erase your data on this server?\n{characters} will be gone for good, with "
        f"{currency.amount(total)}. So will your id, portraits, notes and luck phrases. The ledger "
        "keeps its amounts, with no name on them.\n"
        "-# A keyed hash of your id stays, so that coming back earns no second starting purse, "
        "and so does the end time of any break. A loss cap becomes a day's break. "
        "Messages already posted are not changed."
    )
    return card.confirmation(ids.Forget, preview_id)
