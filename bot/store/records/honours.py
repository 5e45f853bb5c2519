"""Seasons, titles, and the running totals behind profiles and leaderboards."""

from dataclasses import dataclass

import sqlalchemy as sql

from bot.store.rows import Amount, DiscordId, Rows, index

ALL_TIME = 0  # in place of a season's number
OVERALL = "*"  # in place of a game
MOST_WINS, MOST_WINNINGS = "most wins", "most winnings"  # the sources of a season's titles
# A query must say these word for word to use their indexes.
IS_SEASONS = sql.text("season <> 0")
IS_SEASONS_OVERALL = sql.text("season <> 0 AND game = '*'")


@dataclass
class Season:
    """One that has closed. The present one is only a number, in its server's row."""

    server_id: DiscordId
    number: int
    name: str
    closed_at: float


@dataclass
class Title:
    server_id: DiscordId
    source_kind: str  # of the subject that it was won in, or else MOST_WINS or MOST_WINNINGS
    source_number: int
    character_id: int
    name: str  # that subject's or season's, as somebody typed it
    season: int
    at: float


@dataclass
class Standing:
    """How a character has done at one game in one season."""

    server_id: DiscordId
    character_id: int
    season: int
    game: str
    net: Amount
    wins: int
    losses: int


SEASONS = Rows("seasons", Season, "server_id number")
TITLES = Rows(
    "titles",
    Title,
    "server_id source_kind source_number character_id",
    index("titles_by_character", "character_id at"),
)
STANDINGS = Rows(
    "standings",
    Standing,
    "server_id character_id season game",
    index("best_standings", "season game net", where=IS_SEASONS.text),
    index("most_wins", "season wins", where=IS_SEASONS_OVERALL.text),
)
seasons, titles, standings = SEASONS.table, TITLES.table, STANDINGS.table
