"""The GMs' log."""

from bot.engine.economy.log import LogLine
from bot.money import Currency, signed
from bot.text import listed, moment, plain
from bot.ui import button_ids as ids
from bot.ui.card import Card, button, length
from bot.ui.names import named
from bot.wording import say

_PARTS = {
    "giver": "from",
    "taker": "to",
    "claimant": "for",
    "owner": "played by",
    "landlord": "owned by",
    "keyholder": "for",
}


def _user(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else "a forgotten member"


def _who(line: LogLine) -> str:
    """Say whom an entry concerns. It follows the entry's own words, which give a lone amount."""
    if line.dealer:
        return f", with {named(line.dealer)} dealing"
    if line.entry.kind == "remove":  # the name was erased
        return ""
    if line.character or line.users:
        parts = [named(line.character)] if line.character else []
        parts += [f"{_PARTS[part]} {_user(user_id)}" for part, user_id in line.users.items()]
        return f" ({' '.join(parts)})"
    if line.entry.kind in ("payment", "grant", "take", "cut") and 0 < len(line.changes) <= 2:
        payers = [f" from {named(name)}" for name, change in line.changes if change < 0]
        payees = [named(name) for name, change in line.changes if change > 0]
        return "".join(payers) + (f" to {listed(payees)}" if payees else "")
    changes = [f"{named(name)} {signed(change)}" for name, change in line.changes]
    changes += [f"{line.more_changes:,} more"] if line.more_changes else []
    return f" ({listed(changes)})" if changes else ""


def entry_text(line: LogLine, currency: Currency) -> str:
    entry = line.entry
    why = f": {plain(entry.note)}" if entry.note else ""
    undone = f" · undone by entry {entry.undone_by}" if entry.undone_by else ""
    author = _user(line.author_id) if entry.member_id or entry.kind == "forget" else "the clock"
    return (
        f"{say(entry.fact, currency)}{_who(line)}{why}\n"
        f"-# Entry {entry.number} · {author} · {moment(entry.at)}{undone}"
    )


def bare_entry(line: LogLine) -> str:
    """An entry with no user's text, for when AutoMod objects to that."""
    return f"Entry {line.entry.number}, which AutoMod would not let me post, is in `/gm log`."


def log_card(page: list[LogLine], currency: Currency) -> Card:
    """Show a page of the log. Entries are never cut: those that do not fit begin the next."""
    card = Card("### GM actions and payments")
    shown: list[str] = []
    for line in page:
        if length("\n".join([*shown, text := entry_text(line, currency)])) > card.room:
            break
        shown.append(text)
    oldest = page[len(shown) - 1].entry.number if page else 1
    card.text("\n".join(shown) or "Nothing yet.")
    return card.buttons([button("Older", ids.GmLog(oldest))] if oldest > 1 else [])
