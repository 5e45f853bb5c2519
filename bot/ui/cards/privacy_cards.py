"""A member's own data, and what erasing it would do."""

import json
from functools import partial
from typing import Any

from bot.engine.admin.privacy import Erasure
from bot.facts import Fact
from bot.money import Currency
from bot.rosters import export
from bot.text import listed_in_part, plain
from bot.ui.card import GREY, Card
from bot.ui.names import in_brief
from bot.wording import say


def export_card(data: dict[str, Any], currency: Currency) -> Card:
    """Attach a member's data as a file. It may be slow, so call it off the event loop."""
    text = json.dumps(data, ensure_ascii=False, indent=1, default=partial(say, currency=currency))
    file = export.fitted(export.File("my-alehouse-data.json", text.encode()))
    return Card("Your data on this server.").file(*file)


def _what_is_left(plan: Erasure, currency: Currency) -> list[str]:
    left = [Fact("rows_stay", count=plan.rows_left)] * bool(plan.rows_left)
    left += [Fact("titles_stay", matches=plan.titles_left)] * bool(plan.titles_left)
    return [say(each, currency) for each in left]


def forget_preview(plan: Erasure, currency: Currency) -> Card:
    names = listed_in_part([in_brief(name) for name in plan.names], 25)
    total = currency.amount(plan.total)
    characters = f"{names} will be gone for good, with {total}. " if names else ""
    if plan.is_working:
        characters += "You leave your tables first. "
    if plan.tournaments:
        characters += f"You withdraw from {listed_in_part([*map(plain, plan.tournaments)], 5)}. "
    if plan.unstarted:
        characters += f"This calls off {listed_in_part([*map(plain, plan.unstarted)], 5)}. "
    if plan.taverns:
        taverns = listed_in_part([*map(plain, plan.taverns)], 10)
        characters += f"You give up your keys to {taverns}; one that you own goes to the GMs. "
    card = Card(
        f"### Erase your data on this server?\n{characters}Your id, portraits, luck phrases and "
        "the notes on anything that you were party to will be erased. The ledger keeps its "
        "amounts, with no name on them."
    )
    return card.lines(_what_is_left(plan, currency)).text(
        "-# Keyed hashes of your id and roster rows stay, to prevent a second starting purse or "
        "a re-import, with any starting purse spent, any bank's losses while you dealt, and the "
        "times of any break and your last stipend and wage. A loss cap becomes a day's break. "
        "Messages already posted are not changed."
    )


def forgotten(plan: Erasure, currency: Currency, *, is_off_disk: bool) -> Card:
    """Say what is done. Each form is a last word, since the bot may stop before the next."""
    left = _what_is_left(plan, currency)
    if is_off_disk:
        done = "Your data on this server has been erased" + (", except for this:" if left else ".")
    else:
        done = (
            "You are forgotten, and need do nothing more. A job that is reading the database "
            "holds one last copy, which goes once it ends."
        )
    backups = "-# Backups from before now still hold it, until the host's routine deletes them."
    return Card("\n".join([done, *left, backups]), GREY)
