"""Tables: a GM's terms for one game in one channel."""

from dataclasses import dataclass

from bot.engine.economy import log
from bot.engine.people.members import Guest, guest_at, guest_for
from bot.engine.transaction import Actor, Transaction, User
from bot.errors import Refusal
from bot.games import GAMES
from bot.games.game import BankedRules, Rules
from bot.store.records import Entry, Person, Table
from bot.store.rows import TABLES
from bot.text import listed

LONGEST_MINUTES = 366 * 24 * 60


@dataclass(frozen=True)
class Offer:
    """What a game is played for in a channel, with or without a table."""

    game: str
    rules: Rules
    table: Table | None
    dealer: Person | None

    @property
    def high(self) -> bool:
        return bool(self.table and self.table.high)

    @property
    def limits(self) -> tuple[int, int] | None:
        return self.rules.limits(self.high) if isinstance(self.rules, BankedRules) else None


def _is_open(transaction: Transaction, table: Table) -> bool:
    return table.closes_at is None or transaction.now < table.closes_at


def table_at(transaction: Transaction, channel_id: int, game: str) -> Table | None:
    table = TABLES.get(transaction, channel_id, game)
    return table if table and _is_open(transaction, table) else None


def dealer_at(transaction: Transaction, table: Table | None) -> Guest | None:
    """A human dealer deals as whichever of their characters is active."""
    return (
        guest_at(transaction, table.dealer_member_id) if table and table.dealer_member_id else None
    )


def _offer(transaction: Transaction, game: str, table: Table | None) -> Offer:
    dealer = dealer_at(transaction, table)
    return Offer(game, transaction.rules.of(game), table, dealer.person if dealer else None)


def offer_at(transaction: Transaction, channel_id: int, game: str) -> Offer:
    return _offer(transaction, game, table_at(transaction, channel_id, game))


def offer_on_card(transaction: Transaction, channel_id: int, game: str, table_number: int) -> Offer:
    offer = offer_at(transaction, channel_id, game)
    if offer.table is None or offer.table.number != table_number:
        raise Refusal(f"That table has closed. `/rules {game}` shows the terms here now.")
    return offer


def open_tables(transaction: Transaction) -> list[Offer]:
    tables = TABLES.where(transaction)
    return [
        _offer(transaction, table.game, table) for table in tables if _is_open(transaction, table)
    ]


def no_table_here(transaction: Transaction, game: str) -> Refusal:
    places = [
        f"<#{o.table.channel_id}>" for o in open_tables(transaction) if o.table and o.game == game
    ]
    advice = f"Try {listed(places[:5], 'or')}." if places else "Ask a GM to open one."
    return Refusal(f"This server plays only at tables, and there is no {game} table here. {advice}")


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
    is_banked = GAMES[game].is_banked
    if stakes == "high" and not is_banked:
        raise Refusal(f"Players agree their own stakes at {game}, so leave out `stakes`.")
    if minutes is not None and not 1 <= minutes <= LONGEST_MINUTES:
        raise Refusal(f"Give `minutes` from 1 to {LONGEST_MINUTES:,}, or leave it out.")
    high = is_banked and stakes != "standard"
    replaced = table_at(transaction, actor.channel_id, game)
    detail = f"Opened a {'high-stakes ' * high}{game} table in <#{actor.channel_id}>"
    dealer_id = guest_for(transaction, dealer).member.id if dealer else None
    entry = log.record(transaction, actor, "table", detail, reason, dealer_member_id=dealer_id)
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
    return _offer(transaction, game, table), replaced, entry


def close_table(
    transaction: Transaction, actor: Actor, game: str, reason: str | None
) -> tuple[Table, Entry]:
    table = table_at(transaction, actor.channel_id, game)
    if table is None:
        raise Refusal(f"No {game} table is open here. `/gm table list` shows where they are.")
    TABLES.delete(
        transaction,
        channel_id=table.channel_id,
        game=game,
    )
    detail = f"Closed the {game} table in <#{actor.channel_id}>"
    return table, log.record(
        transaction, actor, "table", detail, reason, dealer_member_id=table.dealer_member_id
    )


def remember_card(transaction: Transaction, table: Table, message_id: int) -> None:
    current = table_at(transaction, table.channel_id, table.game)
    if current and current.number == table.number:
        current.message_id = message_id
        TABLES.update(transaction, current)
