"""The line that a move leaves in a scene played by post."""

from bot.engine.matches.scene import SceneLine
from bot.engine.matches.view import MatchView
from bot.games.game import DEALER
from bot.money import signed
from bot.store.records.matches import Status
from bot.text import counted, listed
from bot.ui.boards.frame import ending_of
from bot.ui.boards.renaming import told_apart, without_names
from bot.ui.card import LONGEST_CONTENT, length
from bot.ui.names import named, with_ping
from bot.ui.stories.telling import tell


def _what_now(match: MatchView, users: tuple[int, ...]) -> str:
    """Give the winnings, or say who is next, in words that will still be true next year."""
    if match.status == Status.FINISHED:
        stakers = [place for place in match.players if place.stake]
        return " · ".join(f"{named(place.person)} {signed(place.gain)}" for place in stakers)
    people = [match.dealer] * (DEALER in match.on_turn) + [each.person for each in match.players]
    names = [
        with_ping(each) if each.user_id in users else named(each)
        for each in people
        if each.user_id in match.awaited
    ]
    return f"Over to {listed(names)}." if users else ""


def _without_middle(lines: list[str], room: int) -> str:
    """Join the lines, leaving out as few from the middle as will make them fit."""
    told, kept = "\n".join(lines), len(lines)
    while length(told) > room and kept:
        kept -= 1
        gap = f"…{counted(len(lines) - kept, 'line')} left out: `/match` has it all…"
        told = "\n".join([*lines[: kept // 2], gap, *lines[len(lines) - (kept + 1) // 2 :]])
    return told


def text_of(line: SceneLine, *, names: bool = True) -> str:
    """Word the line. It opens with the match's name, to make sense alone on a lock screen."""
    match = told_apart(line.match) if names else without_names(line.match)
    head, tail = f"{match.title}: ", _what_now(match, line.called)
    lines = tell(match, line.turns) or [ending_of(match) or "the match begins."]
    told = _without_middle(lines, LONGEST_CONTENT - length(head + tail) - 1)
    return f"{head}{told}\n{tail}".strip()
