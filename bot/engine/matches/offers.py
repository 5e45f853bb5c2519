"""What a game is played for in a channel: its table's terms, or else the house rules."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.engine.matches.wagering.banked import can_risk, least_cover
from bot.engine.matches.wagering.base import BankedStakes, Stakes
from bot.engine.matches.wagering.pools import wagering_of
from bot.engine.people.members import Guest, guest_as
from bot.engine.places import table_in_force
from bot.engine.transaction import Transaction
from bot.errors import Refusal
from bot.games import GAMES, table_games
from bot.games.game import AnyGame, Rules
from bot.house_rules import HouseRules
from bot.money import Currency
from bot.store.queries import tables
from bot.store.records.people import Person
from bot.store.records.tables import Table


@dataclass(frozen=True)
class Offer:
    """What a game is played for in a channel, with or without a table."""

    game: str
    rules: Rules
    table: Table | None
    dealer: Person | None
    bank: Person | None
    currency: Currency
    turn_seconds: int
    by_post: bool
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


def works_at(transaction: Transaction, table: Table, user_id: int) -> bool:
    staff = dealer_at(transaction, table), bank_at(transaction, table)
    return any(each and each.member.user_id == user_id for each in staff)


def is_by_post(transaction: Transaction, table: Table | None, asked: str | None = None) -> bool:
    return (asked or (table and table.pace) or transaction.rules.pace) == "posts"


class Clocks(NamedTuple):
    lobby_seconds: int
    turn_seconds: int


def clocks_for(rules: HouseRules, game: AnyGame, *, by_post: bool) -> Clocks:
    if game.has_referee:
        return Clocks(rules.wager_seconds, rules.wager_seconds)
    if by_post:
        return Clocks(rules.post_turn_seconds, rules.post_turn_seconds)
    return Clocks(rules.lobby_seconds, rules.turn_seconds)


def offer_of(transaction: Transaction, game: str, table: Table | None) -> Offer:
    dealer, bank = dealer_at(transaction, table), bank_at(transaction, table)
    by_post = is_by_post(transaction, table)
    return Offer(
        game=game,
        rules=transaction.rules.of(game),
        table=table,
        dealer=dealer.person if dealer else None,
        bank=bank.person if bank else None,
        currency=transaction.currency,
        turn_seconds=clocks_for(transaction.rules, GAMES[game], by_post=by_post).turn_seconds,
        by_post=by_post,
    )


def is_broke(transaction: Transaction, table: Table, bank: Guest) -> bool:
    """Whether the bank could not take even the smallest bet."""
    stakes = offer_of(transaction, table.game, table).stakes
    return isinstance(stakes, BankedStakes) and can_risk(transaction, bank) < least_cover(stakes)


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


def check_may_play_here(transaction: Transaction, channel_id: int, game: AnyGame) -> None:
    """Under `tables_only`, a game that has no tables of its own is played beside any."""
    if not transaction.rules.tables_only:
        return
    names = [each.name for each in (table_games() if game.has_referee else [game])]
    if any(table_in_force(transaction, channel_id, name) for name in names):
        return
    found = [offer.table for offer in open_tables(transaction) if offer.game in names]
    if channels := list(dict.fromkeys(table.channel_id for table in found if table)):
        raise Refusal("no_table_here", game=game.name, channels=channels)
    raise Refusal("no_table_anywhere", game=game.name)
