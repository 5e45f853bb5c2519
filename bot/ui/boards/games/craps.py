"""The craps board."""

from functools import partial

from bot.engine.matches.offers import Offer
from bot.engine.matches.snapshot import Terms
from bot.engine.matches.view import MatchView
from bot.games.craps import CrapsRules, State
from bot.text import counted
from bot.ui.boards.games import shared_rules
from bot.ui.boards.games.base import GameBoard, Play
from bot.ui.names import named
from bot.ui.pictures import craps as picture

_IN_A_LINE = {
    "natural": ", a winner",
    "craps": ", a loser",
    "made": ", and makes the point",
    "seven": ": a 7 before the point",
    "out_of_rolls": ", and never the point",
}


def _standing(state: State) -> tuple[str, str]:
    """The event, and the same in a sentence."""
    if not state.rolls:
        return "begin", "7 or 11 wins; 2, 3 or 12 loses."
    total, point = sum(state.rolls[-1]), state.point
    if state.ending:
        return state.ending, {
            "natural": f"{total} on the first roll wins.",
            "craps": f"{total} on the first roll loses.",
            "made": f"The point, {point}, came again: that wins.",
            "seven": f"A 7 came before the point, {point}: that loses.",
            "out_of_rolls": f"Out of rolls, and no {point}: that loses.",
        }[state.ending]
    event = "point" if len(state.rolls) == 1 else "last_roll" if state.rolls_left == 1 else "miss"
    left = counted(state.rolls_left, "roll")
    return event, f"The point, {point}, must come before a 7: {left} left."


class CrapsBoard(GameBoard):
    emoji = "🎲"
    colour = 0xC8372D
    summary = "The dealer rolls two dice. You only bet, and hope."

    def describe(self, match: MatchView) -> Play:
        state: State = match.view
        event, sentence = _standing(state)
        rolls = " → ".join(f"{one}+{other} = **{one + other}**" for one, other in state.rolls)
        # Until it has ended, the sentence says what is to come, which a void has cut short.
        lines = [sentence] if match.is_open or state.ending else []
        return Play(lines, event, 0, partial(picture.draw, state), "Two dice.", [rolls])

    def in_a_line(self, match: MatchView) -> str:
        state: State = match.view
        totals = ", ".join(f"**{sum(roll)}**" for roll in state.rolls)
        return f"{named(match.dealer)} rolls {totals}{_IN_A_LINE[state.ending or '']}."

    def empty_table(self, rules: CrapsRules, dealer: str) -> Play:
        draw = partial(picture.draw, State(0, rules.point_rolls))
        sentence = (
            "7 or 11 wins; 2, 3 or 12 loses. Any other total must come again within "
            f"{counted(rules.point_rolls, 'roll')}, and before a 7."
        )
        return Play([sentence], "open", 0, draw, "Two dice, not yet rolled.")

    def how_to_play(self, rules: CrapsRules) -> str:
        return (
            "The dealer rolls two dice.\n"
            "- On the first roll, **7 or 11 wins** and **2, 3 or 12 loses**. Any other total is "
            "the **point**.\n"
            f"- The dealer then has {counted(rules.point_rolls, 'more roll')}. The point wins, "
            "even on the last. A 7 loses, and so does running out. Other totals mean nothing."
        )

    def fine_print(self, rules: CrapsRules) -> str:
        return (
            "- With `seats`, up to six guests bet their own stakes on the same dice.\n"
            f"{shared_rules.banked(rules)}\n{shared_rules.EVERY_MATCH}"
        )

    def time_allowed(self, terms: Offer | Terms) -> str:
        return shared_rules.without_a_clock(terms)
