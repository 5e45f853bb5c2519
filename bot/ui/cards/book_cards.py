"""The state of a server's economy."""

from bot.engine.admin.books import Books
from bot.games import game_named
from bot.money import Currency, figure, signed
from bot.text import counted
from bot.ui.card import Card
from bot.ui.names import bold
from bot.ui.pictures import chart


def books_card(books: Books, currency: Currency) -> Card:
    """Draws, so call it off the event loop."""
    supply = books.in_purses + books.on_tables
    card = Card(
        f"### The books\n**Money supply: {currency.amount(supply)}**\n"
        f"{figure(books.in_purses)} in purses · {figure(books.on_tables)} on the tables\n"
        f"**House take: {currency.change(books.house)}**"
    )
    lines = [
        f"**{game_named(game).title}** took {signed(take.actual)}, expected "
        f"{signed(round(take.expected))}\n-# {take.matches:,} played · "
        f"{currency.amount(take.staked)} staked"
        for game, take in books.takes.items()
    ]
    if other := books.house - sum(take.actual for take in books.takes.values()):
        lines.append(f"**Corrections, dealers' cuts and the house's open stakes** {signed(other)}")
    card.lines(lines).text("-# Expected takes assume best play, under each match's own rules.")
    if books.banks:
        banks = [
            f"{bold(name)} took {signed(bank.take)}\n"
            f"-# {bank.matches:,} banked · {currency.amount(bank.cuts_paid)} paid to dealers"
            for name, bank in books.banks
        ]
        card.divider().lines(["**Characters' banks**, apart from the house", *banks], spare=1000)
    if books.history:
        alt_text = f"Day by day, ending with {currency.amount(supply)} in members' hands."
        card.picture("books.png", chart.draw(books.history), alt_text)
    if not books.audit.faults:
        return card.text(
            f"✅ **The books balance**: {counted(books.audit.transfers, 'transfer')} audited."
        )
    return card.lines(
        ["⚠️ **The books do not balance.** Show this to the host.", *books.audit.faults]
    )
