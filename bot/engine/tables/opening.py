"""Opening and closing tables."""

from bot.engine.economy import log
from bot.engine.matches.offers import Offer, offer_of, table_at
from bot.engine.people.members import guest_for
from bot.engine.transaction import Actor, Transaction, User
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.records import Entry, Table
from bot.store.rows import TABLES

LONGEST_MINUTES = 366 * 24 * 60


def open_table(
    transaction: Transaction,
    actor: Actor,
    game: str,
    stakes: str | None = None,
    minutes: int | None = None,
    dealer: User | None = None,
    reason: str | None = None,
) -> tuple[Offer, Table | None, Entry]:
    """Also gives the table that this one replaces, if there was one."""
    has_limits = offer_of(transaction, game, None).stakes.limits is not None
    if stakes == "high" and not has_limits:
        raise Refusal("no_limits_to_raise", game=game)
    if minutes is not None and not 1 <= minutes <= LONGEST_MINUTES:
        raise Refusal("minutes_out_of_range", most=LONGEST_MINUTES)
    high = has_limits and stakes != "standard"
    replaced = table_at(transaction, actor.channel_id, game)
    detail = Fact(
        "high_table_opened" if high else "table_opened", game=game, channel=actor.channel_id
    )
    relieved = [replaced.dealer_member_id] if replaced and replaced.dealer_member_id else []
    dealer_id = guest_for(transaction, dealer).member.id if dealer else None
    entry = log.record(
        transaction, actor, "table", detail, reason, relieved, dealer_member_id=dealer_id
    )
    table = Table(
        server_id=transaction.server_id,
        channel_id=actor.channel_id,
        game=game,
        number=entry.number,
        high=high,
        closes_at=transaction.now + minutes * 60 if minutes else None,
        dealer_member_id=dealer_id,
    )
    TABLES.put(transaction, table)
    return offer_of(transaction, game, table), replaced, entry


def close_table(
    transaction: Transaction, actor: Actor, game: str, reason: str | None
) -> tuple[Table, Entry]:
    table = table_at(transaction, actor.channel_id, game)
    if table is None:
        raise Refusal("no_table_to_close", game=game)
    TABLES.delete(
        transaction,
        channel_id=table.channel_id,
        game=game,
    )
    detail = Fact("table_closed", game=game, channel=actor.channel_id)
    return table, log.record(
        transaction, actor, "table", detail, reason, dealer_member_id=table.dealer_member_id
    )


def remember_card(transaction: Transaction, table: Table, message_id: int) -> None:
    current = table_at(transaction, table.channel_id, table.game)
    if current and current.number == table.number:
        current.message_id = message_id
        TABLES.update(transaction, current)
