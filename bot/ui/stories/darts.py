"""Darts in words."""

from bot.games.darts import ROUNDS, State, ring_of
from bot.games.game import DEALER
from bot.text import listed
from bot.ui.stories.move import Move


def tell(move: Move[State]) -> list[str]:
    state = move.after
    if move.seat == DEALER:
        rolls = [" then ".join(map(str, faces)) for faces in state.order_rolls]
        order = ", ".join(f"{move.sides[seat]} {rolls[seat]}" for seat in state.order)
        return [f"{move.who} rolls for order: {order}."]
    throws = state.throws[move.seat]
    ring, score = ring_of(throws[-1]), state.score(move.seat)
    lines = [
        f"{move.who} throws {throws[-1]}: {ring.name}, +{ring.points}, for **{score}**."
        if len(throws) <= ROUNDS
        else f"{move.who} throws **{throws[-1]}** in the tie-break."
    ]
    if state.winner is not None:
        lines.append(f"{move.sides[state.winner]} wins.")
    elif len(throws) >= ROUNDS and move.seat == move.before.contenders[-1]:
        tied = listed([move.sides[seat] for seat in state.contenders])
        lines.append(f"{tied} are level, and throw again.")
    return lines
