"""Looking at purses: balances and statements."""

from dataclasses import dataclass, replace

from bot.engine.core.transaction import Transaction, User
from bot.engine.people import members
from bot.engine.people.members import characters_of, display_name, find_member
from bot.errors import Refusal
from bot.store import ledger
from bot.store.queries import statements
from bot.store.queries.matches import open_wagers
from bot.store.queries.people import people
from bot.store.records.matches import MATCHES
from bot.store.records.money import StatementLine
from bot.store.records.people import CHARACTERS, FORGOTTEN_NAME, KEPT_CHARACTERS, Character, Person
from bot.text.names import name_key

LINES_PER_PAGE = 10
NEWEST = statements.NEWEST  # the cursor of a statement's first page


@dataclass(frozen=True)
class Purse:
    name: str
    balance: int
    portrait: bytes | None = None
    is_active: bool = True
    kept_in: tuple[int, ...] = ()  # channels
    is_hidden: bool = False


@dataclass(frozen=True)
class OpenStake:
    name: str
    game: str
    match_number: int
    amount: int


@dataclass(frozen=True)
class Holdings:
    in_use: Purse  # kept here, or else active
    others: list[Purse]
    on_tables: list[OpenStake]


@dataclass(frozen=True)
class Statement:
    character_id: int
    owner: Person
    balance: int
    lines: list[StatementLine]  # newest first
    has_newer: bool
    has_older: bool
    namesake_id: int | None  # the next of that member's retired, whom the name cannot reach


def holdings(
    transaction: Transaction, user: User, in_full: bool = True, *, as_stored: bool = False
) -> Holdings:
    """A user's purses and open stakes. `as_stored` ignores a display name that has changed.

    Unless `in_full`, it is for another member: without hidden characters, or stakes elsewhere.
    """
    member = find_member(transaction, user.id)
    if member is None or member.active_character_id is None:
        # Looking at somebody stores nothing about them.
        start = members.starting_purse(transaction, user.id)
        return Holdings(Purse(display_name(user), start), [], [])
    characters = characters_of(transaction, member)
    if not as_stored and (stale := members.out_of_date(characters, user)):
        stale.name = display_name(user)  # shown, but not stored
    playing = members.pick_here(transaction, member, characters, None)
    characters = [each for each in characters if in_full or not each.hidden]
    if not characters:
        raise Refusal("purses_hidden", name=user.name)
    balances = transaction.purses([character.id for character in characters])
    kept = KEPT_CHARACTERS.where(transaction, member_id=member.id)
    purses = {
        character.id: Purse(
            character.name,
            balance,
            character.portrait,
            character.id == member.active_character_id,
            tuple(each.channel_id for each in kept if each.character_id == character.id),
            character.hidden,
        )
        for character, balance in zip(characters, balances, strict=True)
    }
    on_tables = []
    for wager in open_wagers(transaction, member.id):
        match = MATCHES.one(transaction, wager.match_number)
        if wager.character_id in purses and (in_full or match.channel_id == transaction.channel_id):
            name = purses[wager.character_id].name
            on_tables.append(OpenStake(name, match.game, match.number, wager.stake))
    # Another takes the place of one who is hidden, with nothing to show it.
    in_use = purses.pop(playing.id, None) or replace(purses.pop(characters[0].id), is_active=True)
    return Holdings(in_use, list(purses.values()), on_tables)


def statement(transaction: Transaction, user: User, character_name: str | None) -> Statement:
    member = find_member(transaction, user.id)
    if member is None or member.active_character_id is None:
        raise Refusal("no_statement", name=user.name)
    characters = characters_of(transaction, member)
    if character_name and not members.named(characters, character_name):
        characters += reversed(characters_of(transaction, member, retired=True))
    character = members.pick_here(transaction, member, characters, character_name)
    return statement_page(transaction, character.id, NEWEST, older=True)


def statement_page(
    transaction: Transaction, character_id: int, cursor: int, older: bool
) -> Statement:
    if (character := CHARACTERS.get(transaction, character_id)) is None:
        raise Refusal("statement_gone")
    purse, count = ledger.purse(character_id), LINES_PER_PAGE + 1
    found = statements.lines(transaction, purse, count=count, cursor=cursor, older=older)
    lines, has_more = found[:LINES_PER_PAGE], len(found) > LINES_PER_PAGE
    return Statement(
        character_id=character_id,
        owner=people(transaction, [character_id])[character_id],
        balance=transaction.purse(character_id),
        lines=lines if older else lines[::-1],
        has_newer=cursor != NEWEST if older else has_more,
        has_older=has_more if older else True,
        namesake_id=_retired_namesake(transaction, character),
    )


def _retired_namesake(transaction: Transaction, character: Character) -> int | None:
    if character.name == FORGOTTEN_NAME:
        return None
    retired = CHARACTERS.where(transaction, member_id=character.member_id, retired=True)
    earlier = [each for each in retired if not character.retired or each.id < character.id]
    key = name_key(character.name)
    namesakes = (each.id for each in reversed(earlier) if name_key(each.name) == key)
    return next(
        (it for it in namesakes if statements.lines(transaction, ledger.purse(it), count=1)), None
    )
