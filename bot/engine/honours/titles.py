"""Giving a character a title, and taking it back."""

from bot.engine.core.transaction import Transaction
from bot.store.queries.people import people
from bot.store.records.honours import TITLES, Title
from bot.store.records.subjects import Subject


def award(transaction: Transaction, character_id: int, name: str, source: Subject) -> None:
    """Give a title, dated now, unless the character has been forgotten."""
    if people(transaction, [character_id])[character_id].user_id:
        season = transaction.server.season
        TITLES.put(transaction, Title(*source, character_id, name, season, transaction.now))


def take_back(transaction: Transaction, source: Subject) -> None:
    TITLES.delete(transaction, source_kind=source.kind, source_number=source.number)
