"""A GM adds, replaces or removes one of the server's own games."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.engine.core.catalogue import game_named
from bot.engine.core.confirmations import Asked, Plan, Question, draft, store_preview
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import log
from bot.engine.tables import closing, planning, running
from bot.errors import Refusal
from bot.facts import Fact
from bot.games import BUILT_IN, stored_game
from bot.games.game import AnyGame
from bot.games.own.definitions import game_from, renamed
from bot.store.queries.tournaments import unfinished
from bot.store.records.money import Entry
from bot.store.records.openings import OPENINGS
from bot.store.records.servers import OWN_GAMES, OwnGame
from bot.store.records.tables import TABLES, Table
from bot.text.names import find_loosely

MOST_GAMES = 50


@dataclass(frozen=True)
class NewGame(Plan):
    row: OwnGame
    rules: Any
    replaces: bool
    tables: int  # that are open for the card that it replaces
    closes_tables: bool
    tournaments: int
    game: AnyGame = field(repr=False)


def cards(transaction: Transaction) -> dict[str, str]:
    """Each of the server's cards as it was written, by name."""
    return {each.name: each.card for each in OWN_GAMES.where(transaction)}


def card_of(transaction: Transaction, game: AnyGame) -> str | None:
    """A game's card as it was written, unless that has been replaced or removed."""
    row = OWN_GAMES.get(transaction, game.name)
    return row.card if row and row.definition == game.definition else None


def _tournaments_of(transaction: Transaction, name: str) -> int:
    return sum(each.game == name for each in unfinished(transaction))


def _tables_of(transaction: Transaction, name: str) -> list[Table]:
    return TABLES.where(transaction, closed=False, game=name)


def _close_tables(transaction: Transaction, name: str) -> None:
    for table in _tables_of(transaction, name):
        # Read again, since closing one closes those in its threads.
        closing.close(transaction, TABLES.one(transaction, table.number))


def _plan(transaction: Transaction, actor: Actor, text: str, definition: str) -> NewGame:
    names = list(cards(transaction))
    old = find_loosely(name := game_from(definition).name, names)
    if old is None and len(names) >= MOST_GAMES:
        raise Refusal("too_many_games", most=MOST_GAMES)
    # Tables, statements and leaderboards know a game by its first spelling.
    row = OwnGame(transaction.server_id, old or name, renamed(definition, old or name), text)
    game = stored_game(row.name, row.definition)
    return NewGame(
        row=row,
        rules=game.rules_under(transaction.rules.of),
        replaces=old is not None,
        tables=len(_tables_of(transaction, row.name)),
        closes_tables=old is not None and game_named(transaction, old).has_bank != game.has_bank,
        tournaments=_tournaments_of(transaction, row.name),
        game=game,
    )


def _add(transaction: Transaction, actor: Actor, plan: NewGame) -> tuple[Entry, NewGame]:
    if plan.closes_tables:
        _close_tables(transaction, plan.row.name)
    OWN_GAMES.put(transaction, plan.row)
    running.review(transaction)
    done = Fact("game_replaced" if plan.replaces else "game_added", name=plan.row.name)
    return log.post(transaction, log.record(transaction, actor, "game", done, None)), plan


ADDING = Question("game", _plan, _add)


@dataclass(frozen=True)
class Removal(Plan):
    name: str
    card: str
    tables: int
    openings: int
    tournaments: int


class Removed(NamedTuple):
    entry: Entry
    plan: Removal


def _plan_removal(transaction: Transaction, actor: Actor, name: str) -> Removal:
    if name in BUILT_IN:
        raise Refusal("game_is_built_in", game=name)
    if (row := OWN_GAMES.get(transaction, name)) is None:
        raise Refusal("no_such_game", typed=name)
    tables, openings = _tables_of(transaction, name), OPENINGS.where(transaction, game=name)
    return Removal(name, row.card, len(tables), len(openings), _tournaments_of(transaction, name))


def _remove(transaction: Transaction, actor: Actor, plan: Removal) -> Removed:
    _close_tables(transaction, plan.name)
    planning.cancel_game(transaction, plan.name)
    OWN_GAMES.delete(transaction, name=plan.name)
    entry = log.record(transaction, actor, "game", Fact("game_removed", name=plan.name), None)
    return Removed(log.post(transaction, entry), plan)


REMOVING = Question("game_removal", _plan_removal, _remove)


def remove_or_ask(transaction: Transaction, actor: Actor, name: str) -> Removed | Asked[Removal]:
    """Remove a game at once, unless that would close a table or cancel an opening."""
    asked = draft(transaction, actor, REMOVING, [name])
    if asked.plan.tables or asked.plan.openings:
        return store_preview(transaction, actor, asked)
    return _remove(transaction, actor, asked.plan)
