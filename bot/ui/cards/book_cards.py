"""The state of a server's economy, and of one member's purses."""

from bot.engine.admin.books import Books
from bot.engine.economy.purses import Holdings
from bot.games import title_of
from bot.money import Currency, figure, signed
from bot.text import counted, listed_in_part
from bot.ui.card import Card
from bot.ui.names import bold, in_brief
from bot.ui.pictures import chart

_MOST_LISTED = 5


def books_card(books: Books, currency: Currency) -> Card:
    """Show the books. It draws a chart, so call it off the event loop."""
    supply = books.in_purses + books.on_tables
    unclaimed = f" ({figure(books.unclaimed)} unclaimed)" if books.unclaimed else ""
    card = Card(
        f"### The books\n**Money supply: {currency.amount(supply)}**\n"
        f"{figure(books.in_purses)} in purses{unclaimed} · {figure(books.on_tables)} on the "
        "tables\n"
        f"**House take: {currency.change(books.house)}**"
    )
    lines = [
        f"**{title_of(game)}** took {signed(take.actual)}, expected "
        f"{signed(round(take.expected))}\n-# {take.matches:,} played · "
        f"{currency.amount(take.staked)} staked"
        for game, take in books.takes.items()
        if take.matches
    ]
    if other := books.house - sum(take.actual for take in books.takes.values()):
        lines.append(f"**Corrections, dealers' cuts and the house's open stakes** {signed(other)}")
    if any(take.matches for take in books.takes.values()):
        lines.append("-# Expected takes assume best play, under each match's own rules.")
    card.lines(lines, spare=1500)
    if books.banks:
        banks = [
            f"{bold(name)} took {signed(bank.take)}\n"
            f"-# {bank.matches:,} banked · {currency.amount(bank.cuts_paid)} paid to dealers"
            for name, bank in books.banks
        ]
        card.divider().lines(["**Characters' banks**, apart from the house", *banks], spare=1000)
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
