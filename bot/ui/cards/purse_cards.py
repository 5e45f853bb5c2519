"""Balances and statements."""

from bot.engine.economy.purses import NEWEST, Holdings, Statement
from bot.engine.people.limits import Standing
from bot.games import title_of
from bot.money import Currency, figure, signed
from bot.store.records.money import StatementLine
from bot.text import clip, listed_in_part, moment, plain
from bot.text.pages import nearest_page
from bot.ui import button_ids as ids
from bot.ui.card import Card, button, length
from bot.ui.names import bold, in_brief
from bot.wording import say

_MOST_PLACES_NAMED = 4
_MOST_EMPTY_NAMED = 5
_CHARACTERS_PER_PAGE = 25
_PAGE_ROOM = 3800
_WITH_WHOM = {
    "payment": "Payment",
    "retire": "Retirement: purse",
    "fee": "Entry fee",
    "sponsor": "Prize money",
    "prize": "Prize",
    "returned": "Refund",
}
_REASONS = {
    "start": "Starting purse",
    "advance": "Starting purse returned, for a claimed character",
    "remove": "Removed by a GM",
    "stipend": "Stipend",
    "wage": "Wage",
    "grant": "Granted by a GM",
    "take": "Taken by a GM",
    "import": "Set by an import",
    "undo": "Undone by a GM",
    "forget": "Purse closed",
    "stake": "stake",
    "bet": "crowd bet",
    "cover": "staked as the bank",
    "bank": "back to the bank",
    "house": "rake",
    "winnings": "winnings",
    "cut": "the dealer's cut",
    "tie": "tie, stake back",
    "refund": "refund",
    "void": "voided by a GM",
}


def _limits(limits: Standing, currency: Currency) -> list[str]:
    lines = [f"Your break ends {moment(limits.break_until)}."] if limits.break_until else []
    if limits.cap is not None:
        room = "" if limits.break_until else f", with room for {figure(limits.room)} more"
        lines.append(f"Your loss cap is {currency.amount(limits.cap)}{room}.")
    if limits.next_cap_at:
        change = "ends" if limits.next_cap is None else f"becomes {figure(limits.next_cap)}"
        lines.append(f"It {change} {moment(limits.next_cap_at)}.")
    return lines


def _other_purses(holdings: Holdings, currency: Currency) -> list[str]:
    """List a member's other purses. Empty ones are only counted, if there are many."""
    empty = sum(not purse.balance for purse in holdings.others)
    is_counted = empty > _MOST_EMPTY_NAMED
    lines = [
        f"{plain(purse.name)}: {currency.amount(purse.balance)}"
        for purse in holdings.others
        if purse.balance or not is_counted
    ]
    return [*lines, f"-# {empty} with empty purses"] if is_counted else lines


def balance_card(holdings: Holdings, currency: Currency, limits: Standing | None) -> Card:
    in_use = holdings.in_use
    kept = "" if in_use.is_active else "\n-# Kept for this channel"
    heading = f"### {plain(in_use.name)} has {currency.amount(in_use.balance)}{kept}"
    card = Card().text(heading, in_use.portrait, in_use.name)
    card.text(" ".join(_limits(limits, currency)) if limits else "")
    stakes = [
        f"{title_of(stake.game)} #{stake.match_number}: "
        + (currency.amount(stake.amount) if stake.amount else "no stake")
        + ("" if stake.name == in_use.name else f" ({plain(stake.name)})")
        for stake in holdings.on_tables
    ]
    others = _other_purses(holdings, currency)
    if stakes:
        card.lines(["**On the tables**", *stakes], spare=3000 if others else 0)
    if others:
        card.lines(["**Other characters**", *others])
    return card


def characters_card(holdings: Holdings, currency: Currency, channel_id: int, page: int = 0) -> Card:
    lines = []
    for purse in (holdings.in_use, *holdings.others):
        parts = [f"{bold(purse.name)} {currency.amount(purse.balance)}"]
        parts += ["active"] if purse.is_active else []
        parts += ["hidden"] if purse.is_hidden else []
        places = ["here"] if channel_id in purse.kept_in else []
        places += [f"in <#{each}>" for each in purse.kept_in if each != channel_id]
        parts += [f"kept {listed_in_part(places, _MOST_PLACES_NAMED, 'and')}"] if places else []
        lines.append(" · ".join(parts))
    pages: list[list[str]] = [[]]
    for line in lines:
        is_too_long = length("\n".join([*pages[-1], line])) > _PAGE_ROOM
        if is_too_long or len(pages[-1]) == _CHARACTERS_PER_PAGE:
            pages.append([])
        pages[-1].append(line)
    page = nearest_page(page, len(pages))
    card = Card("### Your characters").lines(pages[page])
    return card.pages(ids.CharactersPage, page, len(pages))


def what_moved(line: StatementLine, currency: Currency) -> str:
    if line.detail:
        return say(line.detail, currency)
    if line.reason == "tavern":  # only an open one's till is read
        return f"Till of {in_brief(line.other or '')}, as it closed"
    whom = f"{'to' if line.change < 0 else 'from'} {in_brief(line.other or '')}"
    what = (
        f"{_WITH_WHOM[line.reason]} {whom}" if line.reason in _WITH_WHOM else _REASONS[line.reason]
    )
    if line.reason == "wage" and line.other:
        what += f" {whom}"
    if line.game:
        what = f"{title_of(line.game)} #{line.match_number}, {what}"
    return what + (f": {plain(clip(line.note, 100))}" if line.note else "")


def statement_card(statement: Statement, paging: type[ids.History], currency: Currency) -> Card:
    card = Card(f"### {plain(statement.owner.name)} has {currency.amount(statement.balance)}")
    lines = [
        f"**{signed(line.change)}** {what_moved(line, currency)}\n-# Purse "
        f"{figure(line.balance)} · {moment(line.at)}"
        + (f" · entry {line.entry_number}" if line.entry_number else "")
        for line in statement.lines
    ]
    card.lines(lines or ["Nothing has gone in or out yet."])
    pages, character_id = [], statement.character_id
    if statement.lines and statement.has_newer:
        pages.append(button("Newer", paging(character_id, statement.lines[0].id, "newer")))
    if statement.lines and statement.has_older:
        pages.append(button("Older", paging(character_id, statement.lines[-1].id, "older")))
    if statement.namesake_id:
        pages.append(button("Retired namesake", paging(statement.namesake_id, NEWEST, "older")))
    return card.buttons(pages)
