"""What a member has yet to hear: characters that wait for them, and answers to their claims."""

from typing import NamedTuple

from bot.engine.core.transaction import Transaction, User
from bot.engine.people.members import find_member, rows_waiting_for
from bot.engine.people.unclaimed import waiting_for
from bot.store.records.claims import (
    ANSWERED_CLAIMS,
    CLAIMS,
    SHEET_ROWS,
    AnsweredClaim,
    SheetRow,
    Unclaimed,
)
from bot.store.records.people import CHARACTERS, FORGOTTEN_NAME, Member


class Granted(NamedTuple):
    name: str
    balance: int
    is_active: bool
    advance_returned: int


class News(NamedTuple):
    waiting: list[Unclaimed]
    granted: list[Granted]
    denied: list[str | None]  # None for one who has been removed


def _untold_rows(transaction: Transaction, user: User) -> list[SheetRow]:
    return [row for row in rows_waiting_for(transaction, user) if not row.told]


def _answers(transaction: Transaction, member: Member | None) -> list[AnsweredClaim]:
    return ANSWERED_CLAIMS.where(transaction, member_id=member.id) if member else []


def has_news(transaction: Transaction, user: User) -> bool:
    member = find_member(transaction, user.id)
    return bool(_untold_rows(transaction, user) or _answers(transaction, member))


def tell(transaction: Transaction, user: User) -> News:
    """Gather the news and mark it told. A character is described as they stand now."""
    untold, member = _untold_rows(transaction, user), find_member(transaction, user.id)
    for row in untold:
        row.told = True
    SHEET_ROWS.update(transaction, *untold)
    claims = CLAIMS.where(transaction, member_id=member.id) if member else []
    asked_for = {claim.character_id for claim in claims}
    waiting = waiting_for(transaction, user) if untold else []
    news = News([each for each in waiting if each.character_id not in asked_for], [], [])
    for answer in _answers(transaction, member):
        number = answer.character_id
        ANSWERED_CLAIMS.delete(transaction, member_id=answer.member_id, character_id=number)
        character = CHARACTERS.one(transaction, number)
        if member and character.member_id == member.id:
            is_active, balance = member.active_character_id == number, transaction.purse(number)
            granted = Granted(character.name, balance, is_active, answer.advance_returned)
            news.granted.append(granted)
        else:
            news.denied.append(None if character.name == FORGOTTEN_NAME else character.name)
    return news
