"""How a match ended, in a line for the scene."""

from bot.engine.matches.results import Result
from bot.engine.matches.view import MatchView, Place
from bot.money import signed
from bot.store.records.matches import Status
from bot.text import listed
from bot.ui.boards.frame import caption_of, ending_of
from bot.ui.boards.games import game_board
from bot.ui.boards.renaming import told_apart, without_names
from bot.ui.card import GREY, Card, link
from bot.ui.names import NO_BREAK, named, with_ping
from bot.ui.stories.telling import tell


def _players(match: MatchView, users: tuple[int, ...]) -> str:
    """Each player's gain, or that their stake has gone back."""

    def name(place: Place) -> str:
        return with_ping(place.person) if place.person.user_id in users else named(place.person)

    places = [each for each in match.players if each.stake or each.person.user_id in users]
    if any(place.gain for place in places):
        return " · ".join(f"{name(place)}{NO_BREAK}{signed(place.gain)}" for place in places)
    if any(place.stake for place in places):
        return f"Stakes back to {listed([name(place) for place in places])}."
    return " ".join(f"<@{place.person.user_id}>" for place in places)


def _crowd(match: MatchView, users: tuple[int, ...]) -> str:
    backers = [each.person.user_id for each in match.crowd if each.person.user_id in users]
    return f"The crowd: {' '.join(f'<@{each}>' for each in backers)}" if backers else ""


def _how(match: MatchView, result: Result) -> str:
    if match.status != Status.FINISHED:
        return ending_of(match)
    return game_board(match.game).in_a_line(match) or "".join(tell(match, result.turns)[-1:])


def text_of(result: Result, *, names: bool = True) -> str:
    """Word a result. It opens with the match's name, to make sense alone on a lock screen."""
    match = told_apart(result.match) if names else without_names(result.match)
    title = " ".join(filter(None, [game_board(match.game).emoji, match.title, caption_of(match)]))
    parts = [f"{title}:"]
    if not result.is_continued:
        parts += [_how(match, result), _players(match, result.called)]
    parts.append(_crowd(match, result.called))
    if board := result.board:
        parts.append(f"[The board]({link(board.server_id, board.channel_id, board.message_id)})")
    return " ".join(filter(None, parts))


def left_behind(results: list[Result], *, names: bool) -> Card:
    """What a table's old message becomes, once its board has moved on."""
    return Card(colour=GREY).lines([text_of(result, names=names) for result in results])
