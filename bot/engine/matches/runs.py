"""The run of wins or losses that each player brought to a match, for the dealer to notice.

It is a character's, at any game, in this channel alone, since another may be hidden. It is stored
as the match ends, so that no redraw has to look it up.
"""

from itertools import takewhile

from bot.engine.matches.match import Match
from bot.games.game import Outcome
from bot.store.queries import runs
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records.matches import Wager

RECALLED_SECONDS = 7 * DAY_SECONDS  # so that the search does not grow with a member's past
_STEP = {Outcome.WON.value: 1, Outcome.LOST.value: -1}  # a tie or a draw ends a run


def note(match: Match) -> None:
    """Note the runs on the wagers of a match that is ending."""
    guests, since = _guests(match), match.transaction.now - RECALLED_SECONDS
    recent = runs.recent_results(match.transaction, match.row.channel_id, guests, since)
    for wager in guests:
        wager.run_before = _run([result for who, result in recent if who == wager.character_id])


def strike_out(match: Match) -> None:
    """Drop the runs that counted a match which is being voided."""
    runs.clear_after(match.transaction, match.row, _guests(match))


def _guests(match: Match) -> list[Wager]:
    return [wager for wager in match.players if wager.character_id]


def _run(latest_first: list[str]) -> int:
    alike = takewhile(lambda result: result == latest_first[0], latest_first)
    return sum(_STEP.get(result, 0) for result in alike)
