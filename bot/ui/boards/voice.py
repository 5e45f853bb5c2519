"""What the dealer says on a board."""

from bot.engine.matches.view import MatchView
from bot.engine.tables.view import TableView
from bot.ui.boards.games import game_board
from bot.ui.boards.games.base import Play
from bot.ui.names import in_brief, named, short
from bot.ui.narration import Narrator


def of_match(match: MatchView, play: Play, narrator: Narrator) -> str:
    board, dealer = game_board(match.game), named(match.dealer)
    if match.dealer.member_id:
        return f"{dealer} {board.dealer_does}."  # a person's character speaks for itself
    event, is_lobby = play.event, match.view is None
    if any(place.is_house for place in match.at(play.about)):
        event = "house_plays" if match.is_open else "house_won"
    name = short(match.players[0].person) if is_lobby else board.side_name(match, play.about)
    line = narrator.line(match.game.family, event, in_brief(name), match.number + match.prompt)
    return f"{dealer}: “{line}”" if line else ""


def of_table(shown: TableView, play: Play, narrator: Narrator) -> str:
    """`play` is that of the table's latest round, if it has one."""
    if shown.offer is None or shown.offer.dealer or not shown.is_open:
        return ""  # a person's character speaks for itself
    if shown.latest and not shown.latest.dealer.member_id:
        return of_match(shown.latest, play, narrator)
    line = narrator.line(shown.game.family, "open", "friend", shown.table.number)
    return f"{named(shown.house)}: “{line}”"
