"""Splendarr in words."""

from bot.games.game import DEALER
from bot.games.splendarr import BARS, Draw, View
from bot.text import counted, listed
from bot.ui.stories.move import Move

_REPLAYS = {"both_fell": "Both fall", "equal_hammers": "Both survive, with equal hammers"}


def _score(view: View) -> str:
    return f"**{view.winners.count(0)}–{view.winners.count(1)}**"


def _played_out(move: Move[View]) -> str:
    rounds = list(enumerate(move.after.winners, 1))[len(move.before.winners) :]
    taken = listed([f"{move.sides[side]} takes round {number}" for number, side in rounds])
    return f"{move.who} has it played out: {taken}. {_score(move.after)}"


def _guest(move: Move[View]) -> list[str]:
    if move.after.conceded is not None:
        return [f"{move.who} concedes."]
    if move.after.winner is not None:
        return [_played_out(move)]
    if move.dealer_follows:  # the draw says who laid what
        return []
    return [f"{move.who} {'is ready' if move.after.ready[move.seat] else 'takes the bars back'}."]


def _verdict(move: Move[View], draw: Draw) -> str:
    assert draw.verdict
    winner, reason = draw.verdict
    if winner is None:
        return f"{_REPLAYS[reason]}, so the round is replayed."
    winners, victor = move.after.winners, move.sides[winner]
    hammers = BARS - draw.swords[winner], BARS - draw.swords[1 - winner]
    how = {
        "fell": f"{move.sides[1 - winner]} falls",
        "hammers": f"Both survive, and {counted(hammers[0], 'hammer')} beat {hammers[1]}",
        "toss": "The toss decides",
    }[reason]
    return f"{how}: {victor} takes round {len(winners)}. {_score(move.after)}"


def _dealer(move: Move[View]) -> list[str]:
    """Tell a run of the dealer's moves. It is within one draw, as the sides lay between draws."""
    draw, earlier, lines = move.after.draw, move.before.draw, []
    assert draw is not None
    if earlier is None or earlier.verdict:
        earlier = Draw(draw.swords)
        laid = counted(draw.swords[0], "sword")
        lines.append(f"{move.movers[0]} laid {laid}, and {move.movers[1]} {draw.swords[1]}.")
    if stones := draw.stones[len(earlier.stones) :]:
        enemies = "1 enemy" if draw.red == 1 else f"{draw.red} enemies"
        lines.append(f"{move.who} draws {', '.join(stones)}: {enemies}.")
    if tosses := draw.tosses[len(earlier.tosses) :]:
        swords = ", then ".join(f"{first}–{second}" for first, second in tosses)
        lines.append(f"The white stone calls for a toss, which falls {swords} in swords.")
    return [" ".join([*lines, _verdict(move, draw)] if draw.verdict else lines)]


def tell(move: Move[View]) -> list[str]:
    lines = _dealer(move) if move.seat == DEALER else _guest(move)
    if move.after.winner is not None:
        lines.append(f"{move.sides[move.after.winner]} reaches the treasure.")
    return lines
