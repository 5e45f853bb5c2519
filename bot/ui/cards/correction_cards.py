"""What a void or an undo would do, and what it did."""

from bot.engine.admin.corrections import Correction
from bot.money import figure, mina, signed
from bot.text import plain
from bot.ui import button_ids as ids
from bot.ui.card import Card, fit
from bot.ui.names import bold

_LIST_ROOM = 2400


def correction_text(correction: Correction, *, done: bool) -> str:
    lines = [
        f"{bold(each.name)} {signed(each.change)} mina"
        + f" ({figure(each.spent)} more is already spent)" * bool(each.spent)
        for each in correction.changes
    ]
    text = fit(lines or ["No purse changes."], _LIST_ROOM)[0]
    if correction.house_bears:
        bears = "bore" if done else "bears"
        text += f"\nThe house {bears} the {mina(correction.house_bears)} that was spent."
    return text


def correction_preview(
    verb: str, answer: type[ids.Answer], correction: Correction, preview_id: int
) -> Card:
    card = Card(
        f"### {verb.capitalize()} {correction.subject}?\nReason: {plain(correction.reason)}"
    )
    return card.text(correction_text(correction, done=False)).confirmation(answer, preview_id)
