"""What a game is played for in a channel: its table's terms, or else the house rules."""

from dataclasses import dataclass

from bot.engine.matches.wagering.base import Stakes
from bot.engine.matches.wagering.pools import wagering_of
from bot.engine.people.members import Guest, guest_at
from bot.engine.transaction import Transaction
from bot.errors import Refusal
from bot.games import GAMES
from bot.games.game import Rules
from bot.money import Currency
from bot.store.records import Person, Table
from bot.store.rows import TABLES


@dataclass(frozen=True)
class Offer:
    """What a game is played for in a channel, with or without a table."""

    game: str
    rules: Rules
    table: Table | None
    dealer: Person | None
    currency: Currency

    @property
    def high(self) -> bool:
        return bool(self.table and self.table.high)

    @property
    def stakes(self) -> Stakes:
        return wagering_of(GAMES[self.game]).offer(self.rules, self.high)


def table_at(transaction: Transaction, channel_id: int, game: str) -> Table | None:
    table = TABLES.get(transaction, channel_id, game)
    return table if table and table.is_open(transaction.now) else None


def dealer_at(transaction: Transaction, table: Table | None) -> Guest | None:
    """A human dealer deals as whichever of their characters is active."""
    return (
        guest_at(transaction, table.dealer_member_id) if table and table.dealer_member_id else None
    )


def offer_of(transaction: Transaction, game: str, table: Table | None) -> Offer:
    dealer = dealer_at(transaction, table)
    return Offer(
        game,
        transaction.rules.of(game),
        table,
        dealer.person if dealer else None,
        transaction.currency,
    )


def offer_at(transaction: Transaction, channel_id: int, game: str) -> Offer:
    return offer_of(transaction, game, table_at(transaction, channel_id, game))


def offer_on_card(transaction: Transaction, channel_id: int, game: str, table_number: int) -> Offer:
    offer = offer_at(transaction, channel_id, game)
    if offer.table is None or offer.table.number != table_number:
        raise Refusal("card_of_closed_table", game=game)
    return offer


def open_tables(transaction: Transaction) -> list[Offer]:
    tables = TABLES.where(transaction)
    return [
        offer_of(transaction, table.game, table)
        for table in tables
        if table.is_open(transaction.now) and table.game in GAMES
    ]


def no_table_here(transaction: Transaction, game: str) -> Refusal:
    tables = [offer.table for offer in open_tables(transaction) if offer.game == game]
    if channels := [table.channel_id for table in tables if table]:
        return Refusal("no_table_here", game=game, channels=channels)
    return Refusal("no_table_anywhere", game=game)
