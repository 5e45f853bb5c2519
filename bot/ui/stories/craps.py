"""Craps in words."""

from bot.games.craps import State
from bot.ui.stories.move import Move

_ENDINGS = {
    "natural": "That wins.",
    "craps": "That loses.",
    "made": "The point is made: that wins.",
    "seven": "A 7 before the point: that loses.",
    "out_of_rolls": "The point never came: that loses.",
}


def tell(move: Move[State]) -> list[str]:
    state, told = move.after, len(move.before.rolls)
    rolls = [f"{first}+{second} = **{first + second}**" for first, second in state.rolls]
    if state.point:
        rolls[0] += " for the point"
    line = f"{move.who} rolls {', then '.join(rolls[told:])}."
    return [f"{line} {_ENDINGS[state.ending]}" if state.ending else line]
