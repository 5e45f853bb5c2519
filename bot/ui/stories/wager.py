"""A wager in words."""

from bot.games.wager import State
from bot.ui.stories.move import Move


def tell(move: Move[State]) -> list[str]:
    state = move.after
    if state.winner is None:
        return [f"{move.who} declares a draw."]
    if state.conceded_by is None:
        return [f"{move.who} rules that {move.sides[state.winner]} wins."]
    return [f"{move.who} concedes, so {move.sides[state.winner]} wins."]
