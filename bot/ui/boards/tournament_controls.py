"""A tournament's buttons."""

from collections.abc import Sequence

from bot.engine.tournaments.view import TournamentView
from bot.games.bracket import round_of
from bot.ui import button_ids as ids
from bot.ui.boards.rounds import round_name
from bot.ui.boards.tournament_words import cut_names
from bot.ui.card import PRIMARY, SUCCESS, Control, Menu, button, in_menus, menu
from bot.ui.names import LONGEST_SHOWN_NAME, in_label


def rows(shown: TournamentView) -> list[Sequence[Control]]:
    """Lay them out so that a second tap on Start lands on something harmless."""
    number = shown.number
    draw, cancel = (
        button("The draw", ids.ShowDraw(number)),
        button("Cancel", ids.AskToCallOff(number)),
    )
    withdraw = button("Withdraw", ids.Withdraw(number))
    if not shown.is_open:
        return [[draw]] if shown.bracket else []
    if shown.bracket is None:
        enter = button(
            "Enter", ids.Enter(number), SUCCESS, enabled=len(shown.entrants) < shown.seats
        )
        start = button("Start", ids.MakeDraw(number), PRIMARY, enabled=shown.can_start)
        return [[enter, withdraw], [start, draw, cancel]]
    come = button("My bout" if shown.game.has_referee else "Ready", ids.ComeToBout(number), SUCCESS)
    return [*([each] for each in _bouts(shown)), [come, withdraw], [draw, cancel]]


def _bouts(shown: TournamentView) -> list[Menu]:
    assert shown.bracket is not None
    bracket, to_play = shown.bracket, shown.bracket.to_play
    names = cut_names(shown, LONGEST_SHOWN_NAME - 2)  # a label's isolates take the rest

    def label(bout: int) -> str:
        sides = [in_label(names[side]) for side in bracket.sides(bout) if side is not None]
        return f"{' v '.join(sides)} · {round_name(round_of(bout))}"

    return [
        menu(
            ids.WatchBout(shown.number, index),
            "More bouts" if index else "Watch or back a bout",
            [*map(label, part)],
            values=[*map(str, part)],
        )
        for index, part in enumerate(in_menus(to_play))
    ]
