"""What a void or an undo would do, and what it did."""

from bot.engine.admin.corrections import Correction
from bot.money import Currency, figure
from bot.text import plain
from bot.ui import button_ids as ids
from bot.ui.card import Card, fit
from bot.ui.names import bold
from bot.wording import say

_LIST_ROOM = 2400


def correction_text(correction: Correction, currency: Currency, *, done: bool) -> str:
    lines = [
        f"{bold(each.name)} {currency.change(each.change)}"
        + f" ({figure(each.spent)} more is already spent)" * bool(each.spent)
        for each in correction.changes
    ]
    text = fit(lines or ["No purse changes."], _LIST_ROOM)[0]
    if correction.house_bears:
        bears = "bore" if done else "bears"
        text += f"\nThe house {bears} the {currency.amount(correction.house_bears)} that was spent."
    return text


def correction_preview(
    answer: type[ids.Answer], correction: Correction, preview_id: int, currency: Currency
) -> Card:
    card = Card(f"### {say(correction.question, currency)}\nReason: {plain(correction.reason)}")
    return card.text(correction_text(correction, currency, done=False)).confirmation(
        answer, preview_id
    )
