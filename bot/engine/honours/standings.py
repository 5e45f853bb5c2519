"""Keeping each character's totals: winnings, wins and losses, by game and season."""

from collections.abc import Iterable

from bot.engine.core.transaction import Transaction
from bot.engine.honours import seasons
from bot.store.queries import standings
from bot.store.queries.people import people
from bot.store.queries.standings import Change


def add(transaction: Transaction, game_name: str, changes: Iterable[Change], season: int) -> None:
    """Add to a season's totals, and a closed one's titles follow. Leave out the forgotten."""
    standings.add(transaction, season, game_name, changes)
    if season != transaction.server.season:
        transaction.before_commit(seasons.decide_titles, season)


def add_gains(
    transaction: Transaction, game_name: str, gains: Iterable[tuple[int, int]], at: float
) -> None:
    """Add to characters' net winnings alone, in the season that `at` fell in."""
    changes = [Change(*each) for each in gains]
    cast = people(transaction, [each.character_id for each in changes])
    remembered = [each for each in changes if cast[each.character_id].user_id]
    season = standings.closed_season_at(transaction, at) or transaction.server.season
    add(transaction, game_name, remembered, season)
