"""A tournament's board: its list of entrants, and then its bracket."""

from dataclasses import replace

from bot.engine.tournaments.view import TournamentView
from bot.ui.boards import tournament_controls
from bot.ui.boards.renaming import UNNAMED_TOURNAMENT, unnamed
from bot.ui.card import Card
from bot.ui.names import named


def without_names(shown: TournamentView) -> TournamentView:
    """The same view with no user's text in it, for when AutoMod objects."""
    people = enumerate(shown.entrants.items(), 1)
    return replace(
        shown,
        name=UNNAMED_TOURNAMENT,
        game=shown.game.without_words(),
        currency=unnamed(shown.currency),
        organiser=replace(shown.organiser, name="The organiser"),
        referee=shown.referee and replace(shown.referee, name="The referee"),
        entrants={at: replace(who, name=f"Entrant {number}") for number, (at, who) in people},
    )


def render(shown: TournamentView, *, pictures: bool = True, names: bool = True) -> Card:
    shown = shown if names else without_names(shown)
    card = Card(f"### 🏆 {shown.title}").lines([named(each) for each in shown.entrants.values()])
    for row in tournament_controls.rows(shown):
        card.buttons(row)
    return card
