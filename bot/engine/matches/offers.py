"""What a game is played for in a channel: its table's terms, or else the house rules."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.core.catalogue import game_named, games_of, known_game, table_games
from bot.engine.core.places import table_in_force, tavern_in, tavern_of
from bot.engine.core.transaction import Transaction
from bot.engine.matches.wagering.banked import Bank, can_cover, least_cover
from bot.engine.matches.wagering.base import BankedStakes, Stakes
from bot.engine.matches.wagering.by_game import wagering_of
from bot.engine.people.members import Guest, guest_as
from bot.errors import Refusal
from bot.games import stored_game
from bot.games.game import AnyGame, Rules
from bot.games.unknown import UnknownGame
from bot.money import Currency
from bot.settings.house_rules import HouseRules
from bot.store.queries import tables
from bot.store.queries.taverns import tavern_at
from bot.store.records.matches import MATCHES
from bot.store.records.people import Person
from bot.store.records.tables import Table
from bot.store.records.taverns import Tavern


@dataclass(frozen=True)
class Offer:
    """What a game is played for in a channel, with or without a table."""

    game: AnyGame
    channel_id: int
    rules: Rules
    table: Table | None
    dealer: Person | None
    bank: Person | None
    currency: Currency
    turn_seconds: int
    by_post: bool
    tavern: Tavern | None
    house_rules: HouseRules  # the tavern's, in one

    @property
    def is_inherited(self) -> bool:
        """Whether this is a thread, on the terms of its channel's table."""
        return self.table is not None and self.table.channel_id != self.channel_id

    @property
    def high(self) -> bool:
        return bool(self.table and self.table.high and self.game.has_high_stakes)

    @property
    def stakes(self) -> Stakes:
        return wagering_of(self.game).offer(self.game, self.rules, self.high)


def dealer_at(transaction: Transaction, table: Table | None) -> Guest | None:
    return guest_as(transaction, table.dealer_id) if table and table.dealer_id else None


def bank_at(transaction: Transaction, table: Table | None) -> Guest | None:
    return guest_as(transaction, table.bank_id) if table and table.bank_id else None


def works_at(transaction: Transaction, table: Table, user_id: int) -> bool:
    staff = dealer_at(transaction, table), bank_at(transaction, table)
    return any(each and each.member.user_id == user_id for each in staff)


class Clocks(NamedTuple):
    lobby_seconds: int
    turn_seconds: int


def clocks_for(rules: HouseRules, game: AnyGame, *, by_post: bool) -> Clocks:
    if game.has_one_clock:
        return Clocks(rules.wager_seconds, rules.wager_seconds)
    if by_post:
        return Clocks(rules.post_turn_seconds, rules.post_turn_seconds)
    return Clocks(rules.lobby_seconds, rules.turn_seconds)


def _offer(
    transaction: Transaction,
    game: AnyGame,
    channel_id: int,
    tavern: Tavern | None,
    table: Table | None = None,
) -> Offer:
    dealer, house_rules = dealer_at(transaction, table), transaction.rules_in(tavern)
    if tavern:
        bank = Person(tavern.name) if game.has_bank else None
    else:
        bank = guest.person if (guest := bank_at(transaction, table)) else None
    by_post = ((table and table.pace) or house_rules.pace) == "posts"
    return Offer(
        game=game,
        channel_id=channel_id,
        rules=game.rules_under(house_rules.of),
        table=table,
        dealer=dealer.person if dealer else None,
        bank=bank,
        currency=transaction.currency,
        turn_seconds=clocks_for(house_rules, game, by_post=by_post).turn_seconds,
        by_post=by_post,
        tavern=tavern,
        house_rules=house_rules,
    )


def without_table(
    transaction: Transaction, game: AnyGame, channel_id: int, parent_id: int | None
) -> Offer:
    return _offer(transaction, game, channel_id, tavern_at(transaction, channel_id, parent_id))


def game_of(transaction: Transaction, table: Table) -> AnyGame:
    """A closed table stays with the game of its last round, whatever becomes of that card."""
    if table.closed and table.latest_round:
        return stored_game(table.game, MATCHES.one(transaction, table.latest_round).definition)
    return game_named(transaction, table.game)


def offer_of(transaction: Transaction, table: Table) -> Offer | None:
    """The table's terms, or `None` if its game is gone."""
    game = game_of(transaction, table)
    tavern = tavern_of(transaction, table)
    return _offer(transaction, game, table.channel_id, tavern, table) if game.has_tables else None


def offer_at(
    transaction: Transaction, channel_id: int, name: str, card: int | None = None
) -> Offer:
    """The terms in force there. `card` is the number of the table whose Play was pressed."""
    game, table = known_game(transaction, name), table_in_force(transaction, channel_id, name)
    if card is not None and (table is None or table.number != card):
        raise Refusal("card_of_closed_table", game=name)
    return _offer(transaction, game, channel_id, tavern_in(transaction, channel_id), table)


def offers_at(transaction: Transaction, channel_id: int) -> list[Offer]:
    """The terms in force there for each of the server's games."""
    known = [game for game in games_of(transaction) if not isinstance(game, UnknownGame)]
    return [offer_at(transaction, channel_id, game.name) for game in known]


def open_tables(transaction: Transaction) -> list[Offer]:
    found = [table for table in tables.unclosed(transaction) if table.is_open(transaction.now)]
    return [offer for table in found if (offer := offer_of(transaction, table))]


def is_broke(transaction: Transaction, table: Table, bank: Bank) -> bool:
    """Whether the bank could not take even the smallest bet."""
    offer = offer_of(transaction, table)
    stakes = offer and offer.stakes
    if not isinstance(stakes, BankedStakes):
        return False
    return not can_cover(transaction, bank, least_cover(stakes), is_staking=False)


def check_may_play(transaction: Transaction, offer: Offer) -> None:
    """Refuse a place with no table, under `tables_only`. A game with none can be played by any."""
    game = offer.game
    if offer.table or not transaction.rules.tables_only:
        return
    names = [each.name for each in ([game] if game.has_tables else table_games(transaction))]
    if any(table_in_force(transaction, offer.channel_id, name) for name in names):
        return
    found = [each.channel_id for each in open_tables(transaction) if each.game.name in names]
    if found:
        raise Refusal("no_table_here", game=game.name, channels=[*dict.fromkeys(found)])
    raise Refusal("no_table_anywhere", game=game.name)
