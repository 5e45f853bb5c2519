"""What everybody may see of a table."""

import zlib
from dataclasses import dataclass

from bot.engine.core.catalogue import game_named
from bot.engine.core.changes import Board
from bot.engine.core.transaction import Transaction
from bot.engine.matches.offers import Offer, bank_at, is_broke, offer_of
from bot.engine.matches.view import MatchView, dealer_of, view_match
from bot.engine.matches.wagering.base import Stakes
from bot.games.game import AnyGame, Rules
from bot.store.records.people import Person
from bot.store.records.subjects import BOARDS, TABLE, BoardRow
from bot.store.records.tables import TABLES, Table

# What the next round can be waiting for.
ROUND_IN_HAND, BETS, DEALER, RESULT_TO_BE_SEEN = "round", "bets", "dealer", "result"


@dataclass(frozen=True)
class TableView:
    table: Table
    game: AnyGame
    offer: Offer | None  # None for a game that is gone
    house: Person
    latest: MatchView | None  # the round in hand, or else the last
    upcoming: MatchView | None  # the round that is taking bets
    is_bank_broke: bool = False  # looked into only between rounds, when none of its mina is held

    @property
    def in_hand(self) -> MatchView | None:
        return self.latest if self.latest and self.latest.is_open else None

    @property
    def stakes(self) -> Stakes | None:
        """The stakes of a bet placed now. A round keeps the terms of its first bet."""
        current = self.upcoming or self.offer
        return current.stakes if current else None

    @property
    def bank(self) -> Person | None:
        if self.upcoming:
            return self.upcoming.bank.person if self.upcoming.bank else None
        return self.offer.bank if self.offer else None

    @property
    def terms(self) -> int:
        """A digest for a bet's button, so that nobody bets on terms that they have not seen."""
        current = self.upcoming or self.offer
        tavern = current.tavern if current else None
        besides = filter(None, [self.next_game.definition, tavern and tavern.number])
        return _digest(self.stakes, self.next_rules, self.bank and self.bank.member_id, *besides)

    @property
    def next_game(self) -> AnyGame:
        """The game of a bet placed now. A round keeps the card of its first bet."""
        return self.upcoming.game if self.upcoming else self.game

    @property
    def next_rules(self) -> Rules | None:
        current = self.upcoming or self.offer
        return current.rules if current else None

    @property
    def can_begin(self) -> bool:
        return bool(self.upcoming) and self.table.waiting_for in (BETS, DEALER)

    @property
    def title(self) -> str:
        current = self.in_hand or self.upcoming
        return current.title if current else f"{self.game.title} table"

    @property
    def prompt(self) -> int:
        current = self.in_hand or self.upcoming
        return self.table.rounds_begun * 1000 + (current.prompt if current else 0)

    @property
    def is_open(self) -> bool:
        return not self.table.closed or self.in_hand is not None

    @property
    def awaited(self) -> tuple[int, ...]:
        if self.in_hand:
            return self.in_hand.awaited
        dealer = self.offer and self.offer.dealer
        is_awaited = self.upcoming and self.table.waiting_for == DEALER
        return (dealer.user_id,) if is_awaited and dealer and dealer.user_id else ()

    @property
    def staff(self) -> tuple[int, ...]:
        found = (self.offer.dealer, self.offer.bank) if self.offer and self.deadline else ()
        return tuple(each.user_id for each in found if each and each.user_id)

    @property
    def deadline(self) -> float | None:
        current = self.in_hand or self.upcoming
        return current.deadline if current else None


def _digest(*parts: object) -> int:
    return zlib.crc32(repr(parts).encode())


def terms_to_show(view: TableView) -> str:
    """A digest of all that its board takes from outside the table."""
    offer = view.offer
    shown = offer and (offer.rules, offer.dealer, offer.bank, offer.currency, offer.by_post)
    besides = view.game.definition, offer and offer.tavern and offer.tavern.dealer_lines
    return str(_digest(shown, view.house, *[True] * view.is_bank_broke, *filter(None, besides)))


def view_table(transaction: Transaction, table: Table, offer: Offer | None) -> TableView:
    latest, upcoming = (
        view_match(transaction, number) if number else None
        for number in (table.latest_round, table.next_round)
    )
    game = offer.game if offer else game_named(transaction, table.game)
    is_idle = offer and not upcoming and not (latest and latest.is_open)
    tavern = offer.tavern if offer else None
    bank = (tavern or bank_at(transaction, table)) if is_idle else None
    is_bank_broke = bank is not None and is_broke(transaction, table, bank)
    return TableView(
        table, game, offer, dealer_of(transaction, tavern), latest, upcoming, is_bank_broke
    )


def board_for(transaction: Transaction, table: Table, shown: TableView | None = None) -> Board:
    # A forum takes no messages, and the publisher leaves an unreachable board alone.
    row = BOARDS.get(transaction, TABLE, table.number) or BoardRow(
        *table.subject, table.channel_id, unreachable=table.in_forum
    )
    return Board(row, shown or view_table(transaction, table, offer_of(transaction, table)))


def board_of_table(transaction: Transaction, number: int) -> Board:
    return board_for(transaction, TABLES.one(transaction, number))
