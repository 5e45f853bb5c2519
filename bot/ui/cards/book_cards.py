"""The state of a server's economy, and of one member's purses."""

from bot.engine.admin.books import Books
from bot.engine.admin.livelihood import RECENT_DAYS, Cause
from bot.engine.economy.purses import Holdings
from bot.engine.economy.wages import USUAL_DAYS, terms
from bot.games import title_of
from bot.money import Currency, figure, signed
from bot.text import counted, listed_in_part
from bot.text.pages import nearest_page, on_page, page_count
from bot.ui import button_ids as ids
from bot.ui.card import Card, button
from bot.ui.names import bold, in_brief
from bot.ui.pictures import chart
from bot.wording import say

_MOST_LISTED = 5
_TILLS_PER_PAGE = 25
_BETS_IN_A_WAGE = 8  # docs/taverns.md has the reason
_CAUSES = {
    Cause.STARTING_PURSES: "starting purses",
    Cause.STIPENDS: "stipends",
    Cause.MINT_WAGES: "wages from the mint",
    Cause.TILL_WAGES: "wages from tills",
    Cause.GRANTS: "granted by GMs",
    Cause.TAKES: "taken by GMs",
    Cause.HOUSE_GAMES: "playing the house",
    Cause.TILL_GAMES: "playing in taverns",
    Cause.OPEN_STAKES: "stakes on the tables",
    Cause.CUTS: "dealers' cuts",
    Cause.MENU: "the menu",
    Cause.TILL_PAYMENTS: "paid to and from tills",
    Cause.TOURNAMENTS: "tournaments",
    Cause.IMPORTS: "imports",
    Cause.CORRECTIONS: "voids and undos",
    Cause.FORGOTTEN: "forgotten members' purses",
    Cause.OTHER: "anything else",
}


def _week(books: Books, currency: Currency) -> list[str]:
    week = books.livelihood.week
    lines = [f"{signed(gain)} {_CAUSES[cause]}" for cause, gain in week.items()]
    heading = f"**Purses in the last 7 days: {currency.change(sum(week.values()))}**"
    return [heading, *lines] if week else []


def _hardship(books: Books, currency: Currency) -> str:
    """How many cannot bet, and the wage that would mend it."""
    found = books.livelihood
    if not found.players:
        return ""
    text = (
        f"**{found.broke:,} of {counted(found.players, 'player')}** in the last {RECENT_DAYS} days "
        f"cannot afford the smallest bet, {currency.amount(found.smallest_bet)}."
    )
    if not found.broke:
        return text
    paid = next((wage for wage in books.wages if wage.role_id == wage.server_id), None)
    amount = paid.amount + found.smallest_bet if paid else _BETS_IN_A_WAGE * found.smallest_bet
    days = f" days:{paid.days}" if paid and paid.days != USUAL_DAYS else ""
    command = f"`/gm wage role:@everyone amount:{figure(amount).replace(',', '')}{days}`"
    return f"{text} To {'raise their wage' if paid else 'pay them each week'}: {command}"


def _till_lines(tills: list[tuple[str, int]], currency: Currency) -> list[str]:
    return [f"{in_brief(name)}: {currency.amount(balance)}" for name, balance in tills]


def _first_few(heading: str, lines: list[str]) -> list[str]:
    more = [f"…and {len(lines) - _MOST_LISTED} more."] if lines[_MOST_LISTED:] else []
    return [heading, *lines[:_MOST_LISTED], *more] if lines else []


def tills_card(tills: list[tuple[str, int]], page: int, currency: Currency) -> Card:
    count = page_count(tills, _TILLS_PER_PAGE)
    page = nearest_page(page, count)
    lines = _till_lines(on_page(tills, page, _TILLS_PER_PAGE), currency)
    return Card("### Tills").lines(lines or ["None is open."]).pages(ids.TillsPage, page, count)


def books_card(books: Books, currency: Currency) -> Card:
    """Show the books. It draws a chart, so call it off the event loop."""
    supply = books.in_purses + books.in_tills + books.on_tables
    in_tills = f" · {figure(books.in_tills)} in tills" if books.tills else ""
    unclaimed = f" ({figure(books.unclaimed)} unclaimed)" if books.unclaimed else ""
    card = Card(
        f"### The books\n**Money supply: {currency.amount(supply)}**\n"
        f"{figure(books.in_purses)} in purses{unclaimed}{in_tills} · "
        f"{figure(books.on_tables)} on the tables"
    )
    if week := _week(books, currency):
        card.divider().lines(week)
    card.text(_hardship(books, currency))
    wages = [say(terms(wage), currency) for wage in books.wages]
    if wages or books.tills:
        card.divider()
    card.lines(_first_few("**Wages from the mint**", wages))
    card.lines(_first_few("**Tills**", _till_lines(books.tills, currency)))
    more = [button("Wages", ids.MintWages())] if wages else []
    more += [button("Every till", ids.TillsPage(0))] if books.tills[_MOST_LISTED:] else []
    card.buttons(more).divider().text(f"**House take: {currency.change(books.house)}**")
    lines = [
        f"**{title_of(game)}** took {signed(take.actual)}, expected "
        f"{signed(round(take.expected))}\n-# {take.matches:,} played · "
        f"{currency.amount(take.staked)} staked"
        for game, take in books.takes.items()
        if take.actual or take.expected
    ]
    if other := books.house - sum(take.actual for take in books.takes.values()):
        lines.append(f"**Corrections, dealers' cuts and the house's open stakes** {signed(other)}")
    if any(take.expected for take in books.takes.values()):
        lines.append("-# Expected takes assume best play, under each match's own rules.")
    card.lines(lines, spare=1000)
    if books.banks:
        banks = [
            f"{bold(name)} took {signed(bank.take)}\n"
            f"-# {bank.matches:,} banked · {currency.amount(bank.cuts_paid)} paid to dealers"
            for name, bank in books.banks
        ]
        card.divider().lines(["**Characters' banks**, apart from the house", *banks], spare=500)
    if books.history:
        alt_text = f"Day by day, ending with a money supply of {currency.amount(supply)}."
        card.picture("books.png", chart.draw(books.history), alt_text)
    if faults := books.audit.faults:
        return card.lines(["⚠️ **The books do not balance.** Show this to the host.", *faults])
    audited = counted(books.audit.transfers, "transfer")
    return card.text(f"✅ **The books balance**: {audited} audited.")


def elsewhere(holdings: Holdings, shown: str, currency: Currency) -> str:
    """Where else a member has mina, for a GM who is reading the statement of `shown`."""
    stakes = [
        f"{currency.amount(stake.amount)} in {title_of(stake.game)} #{stake.match_number}"
        + ("" if stake.name == shown else f" ({in_brief(stake.name)})")
        for stake in holdings.on_tables
    ]
    others = [
        f"{in_brief(purse.name)} ({currency.amount(purse.balance)})"
        for purse in (holdings.in_use, *holdings.others)
        if purse.name != shown
    ]
    lists = [("Still staked", stakes), ("Their other characters", others)]
    lines = [f"**{title}**: {listed_in_part(each, _MOST_LISTED)}" for title, each in lists if each]
    return "\n".join(lines)
