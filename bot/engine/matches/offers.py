"""What a game is played for in a channel: its table's terms, or else the house rules."""

from dataclasses import dataclass, replace

from bot.engine.matches.wagering.base import Stakes
from bot.engine.matches.wagering.pools import wagering_of
from bot.engine.people.members import Guest, guest_as
from bot.engine.places import table_in_force
from bot.engine.transaction import Transaction
from bot.errors import Refusal
from bot.games import GAMES
from bot.games.game import Rules
from bot.money import Currency
from bot.store.queries import tables
from bot.store.records import Person, Table


@dataclass(frozen=True)
class Offer:
    """What a game is played for in a channel, with or without a table."""

    game: str
    rules: Rules
    table: Table | None
    dealer: Person | None
    bank: Person | None
    currency: Currency
    by_post: bool = False
    is_inherited: bool = False  # by a thread, from its channel's table

    @property
    def high(self) -> bool:
        return bool(self.table and self.table.high)

    @property
    def stakes(self) -> Stakes:
        return wagering_of(GAMES[self.game]).offer(self.rules, self.high)


def dealer_at(transaction: Transaction, table: Table | None) -> Guest | None:
    return guest_as(transaction, table.dealer_id) if table and table.dealer_id else None


def bank_at(transaction: Transaction, table: Table | None) -> Guest | None:
    return guest_as(transaction, table.bank_id) if table and table.bank_id else None


def is_by_post(transaction: Transaction, table: Table | None, asked: str | None = None) -> bool:
    return (asked or (table and table.pace) or transaction.rules.pace) == "posts"


def offer_of(transaction: Transaction, game: str, table: Table | None) -> Offer:
    dealer, bank = dealer_at(transaction, table), bank_at(transaction, table)
    return Offer(
        game=game,
        rules=transaction.rules.of(game),
        table=table,
        dealer=dealer.person if dealer else None,
        bank=bank.person if bank else None,
        currency=transaction.currency,
        by_post=is_by_post(transaction, table),
    )


def offer_at(transaction: Transaction, channel_id: int, game: str) -> Offer:
    table = table_in_force(transaction, channel_id, game)
    offer = offer_of(transaction, game, table)
    return replace(offer, is_inherited=True) if table and table.channel_id != channel_id else offer


def offer_on_card(transaction: Transaction, channel_id: int, game: str, table_number: int) -> Offer:
    offer = offer_at(transaction, channel_id, game)
    if offer.table is None or offer.table.number != table_number:
        raise Refusal("card_of_closed_table", game=game)
    return offer


def open_tables(transaction: Transaction) -> list[Offer]:
    return [
        offer_of(transaction, table.game, table)
        for table in tables.unclosed(transaction)
        if table.is_open(transaction.now) and table.game in GAMES
    ]


def no_table_here(transaction: Transaction, game: str) -> Refusal:
    found = [offer.table for offer in open_tables(transaction) if offer.game == game]
    if channels := [table.channel_id for table in found if table]:
        return Refusal("no_table_here", game=game, channels=channels)
    return Refusal("no_table_anywhere", game=game)
