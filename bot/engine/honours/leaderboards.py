"""Who leads: by purse, winnings, wins or titles."""

from dataclasses import dataclass

from bot.engine.core.transaction import Transaction
from bot.engine.honours import seasons
from bot.errors import Refusal
from bot.store.queries import standings, titles
from bot.store.queries.people import people
from bot.store.records.honours import ALL_TIME, OVERALL, SEASONS
from bot.store.records.people import Person

LEADERS = 10
RICHEST, WINNINGS, WINS, TITLES = OVERALL_RANKINGS = "richest", "winnings", "wins", "titles"


@dataclass(frozen=True)
class Leaderboard:
    by: str  # one of OVERALL_RANKINGS, or a game
    leaders: list[tuple[Person, int]]
    season: str | None  # the closed one that it is of
    since: str | None  # or else the one whose closing started it afresh


def leaderboard(transaction: Transaction, by: str, season_name: str | None = None) -> Leaderboard:
    """Rank a closed season, or else the present one. Titles are otherwise of all time."""
    if by == RICHEST and season_name is not None:
        raise Refusal("richest_has_no_season")
    closed = None if season_name is None else seasons.named(transaction, season_name)
    last = None
    if by == RICHEST:
        leaders = standings.richest(transaction, LEADERS)
    elif by == TITLES:
        leaders = titles.most_titled(transaction, closed.number if closed else ALL_TIME, LEADERS)
    else:
        number = closed.number if closed else transaction.server.season
        last = None if closed else SEASONS.get(transaction, number - 1)
        if by == WINS:
            leaders = standings.most_wins(transaction, number, LEADERS)
        else:
            game = OVERALL if by == WINNINGS else by
            leaders = standings.best(transaction, number, game, LEADERS)
    cast = people(transaction, [character_id for character_id, _ in leaders])
    ranked = [(cast[character_id], figure) for character_id, figure in leaders]
    return Leaderboard(by, ranked, closed.name if closed else None, last.name if last else None)
