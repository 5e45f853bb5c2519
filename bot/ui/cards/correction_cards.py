"""What a void or an undo would do, and what it did."""

from collections import Counter

from bot.engine.admin.corrections import Correction
from bot.engine.admin.taking_back import Share
from bot.money import Currency, figure
from bot.store.records.people import Member
from bot.text import plain
from bot.text.names import name_key
from bot.ui.card import Card, fit
from bot.ui.names import Namesake, bold
from bot.wording import say

_LIST_ROOM = 1800


def _lines(share: Share, currency: Currency, bearers: Counter[str]) -> list[str]:
    lines, user_id = [], share.holder.user_id if isinstance(share.holder, Member) else None
    for purse in share.purses:
        is_shared = bearers[name_key(purse.name)] > 1
        name = bold(Namesake.of(purse.name, user_id) if is_shared else purse.name)
        line = f"{name} {currency.change(purse.change)}"
        if purse.is_closed and not isinstance(share.holder, Member):
            line = (
                f"{name} has closed, so the house takes its place: {currency.change(purse.change)}"
            )
        elif purse.is_closed:
            way = "give" if purse.change > 0 or share.borne < 0 else "take"
            line = f"{name}: nothing to {way} back, since their purse is closed"
        elif purse.is_standing_in:
            line += f" (to make up for {plain(share.name)})"
        lines.append(line)
    if share.borne > 0:
        lines[-1] += f" ({figure(share.borne)} more is already gone)"
    elif share.borne < 0:
        lines[-1] += f" (after repaying the {figure(-share.borne)} that the house bore for them)"
    return lines


def correction_text(correction: Correction, currency: Currency, *, done: bool) -> str:
    """List the purses that change. Slow for a large import, so call it off the event loop."""
    shares = [share for share in correction.shares if share.purses]
    bearers = Counter(name_key(purse.name) for share in shares for purse in share.purses)
    lines = [line for share in shares for line in _lines(share, currency, bearers)]
    text = fit(lines or ["No purse changes."], _LIST_ROOM)[0]
    if borne := sum(share.borne for share in correction.shares if share.borne > 0):
        bears, tense = ("bore", "was") if done else ("bears", "is")
        text += f"\nThe house {bears} the {currency.amount(borne)} that {tense} gone."
    return text


def correction_preview(correction: Correction, currency: Currency) -> Card:
    card = Card(f"### {say(correction.question, currency)}\nReason: {plain(correction.reason)}")
    card.text(correction_text(correction, currency, done=False))
    return card.lines([f"⚠️ {say(each, currency)}" for each in correction.advice], spare=200)
