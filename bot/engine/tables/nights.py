"""An opening's time comes: its table opens for the night, and calls a role to it."""

from typing import NamedTuple

from bot.engine.core import timers
from bot.engine.core.catalogue import game_named, known_game
from bot.engine.core.places import table_at
from bot.engine.core.transaction import Transaction
from bot.engine.economy import log
from bot.engine.people.members import guest_at
from bot.engine.tables import opening as tables
from bot.engine.tables import planning
from bot.facts import Fact
from bot.store.records.openings import OPENINGS, Opening
from bot.store.records.tables import TABLES, Table
from bot.text.times import WEEK


class Invitation(NamedTuple):
    table: Table
    title: str
    role_id: int


def come(transaction: Transaction, number: int, *, again: bool = False) -> None:
    """Open the table, unless its hours have passed in an outage, and go on to the next week.

    `again` is for a night that a restore has undone: it was not missed, and its role was called.
    """
    opening = OPENINGS.one(transaction, number)
    while opening.opens_at <= transaction.now + timers.EARLY_SECONDS:
        if opening.closes_at and opening.closes_at <= transaction.now:
            missed = Fact(
                "opening_missed", game=opening.game, channel=opening.channel_id, at=opening.opens_at
            )
            if not again:
                log.post(transaction, log.record_for(transaction, None, "table", missed))
        elif transaction.server.removed_at is None:
            _open(transaction, opening, None if again else opening.role_id)
        if not opening.weekly:
            planning.drop(transaction, opening)
            return
        planning.move_to(opening, opening.wall + WEEK)
    planning.store(transaction, opening)


def _open(transaction: Transaction, opening: Opening, role_id: int | None) -> None:
    """Open it, or give its terms to the one that is open, whose dealer stays unless it has one."""
    channel_id, dealer_id = opening.channel_id, opening.dealer_member_id
    game = known_game(transaction, opening.game)  # its card may have changed kind since
    high, cut = opening.high and game.has_high_stakes, opening.dealer_cut if game.has_bank else None
    detail = tables.opened(opening.game, channel_id, high=high, threads=opening.covers_threads)
    entry = log.record_for(transaction, None, "table", detail, dealer_member_id=dealer_id)
    table = table_at(transaction, channel_id, opening.game) or tables.new_table(
        transaction, channel_id, opening.parent_id, opening.game, entry, by_staff=False
    )
    table.covers_threads, table.in_forum = opening.covers_threads, opening.in_forum
    table.terms_from = None
    if not opening.in_forum:
        table.recap_from = table.recap_from or transaction.now
    if dealer_id:
        dealer = guest_at(transaction, dealer_id, channel_id)
        if table.dealing_id != dealer.character.id:
            tables.seat_dealer(transaction, table, dealer)
        table.dealer_is_staff = False
    tables.set_terms(transaction, table, high, opening.pace, cut, opening.closes_at)
    log.post(transaction, entry)
    tables.invite(transaction, table, role_id)


def read_invitation(transaction: Transaction, number: int, role: int) -> Invitation | None:
    table = TABLES.one(transaction, number)
    if not table.is_open(transaction.now):
        return None
    return Invitation(table, game_named(transaction, table.game).title, role)
