"""The GMs' log."""

from bot.engine.economy.log import ENTRIES_PER_PAGE, LogLine
from bot.money import Currency
from bot.text import LONGEST_NOTE, clip, moment, plain
from bot.ui import button_ids as ids
from bot.ui.card import Card, button
from bot.ui.names import LONGEST_SHOWN_NAME, bold
from bot.wording import say


def entry_text(line: LogLine, currency: Currency, longest_note: int = LONGEST_NOTE) -> str:
    entry = line.entry
    who = f"<@{line.author_id}>" if line.author_id else "a forgotten member"
    purses = "".join(
        f" {way} {bold(clip(name, LONGEST_SHOWN_NAME))}"
        for way, name in (("from", line.payer), ("to", line.payee))
        if name
    )
    why = f": {plain(clip(entry.note, longest_note))}" if entry.note else ""
    undone = f" · undone by entry {entry.undone_by}" if entry.undone_by else ""
    what = f"{say(entry.fact, currency)}{purses}{why}"
    return f"{what}\n-# Entry {entry.number} · {who} · {moment(entry.at)}{undone}"


def log_card(page: list[LogLine], currency: Currency) -> Card:
    lines = [entry_text(line, currency, 60) for line in page]
    card = Card("### GM actions and payments").lines(lines or ["Nothing yet."])
    has_older = len(page) == ENTRIES_PER_PAGE and page[-1].entry.number > 1
    return card.buttons([button("Older", ids.GmLog(page[-1].entry.number))] if has_older else [])
