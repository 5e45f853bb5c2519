"""The darts board."""

from functools import partial

from bot.engine.matches.view import MatchView
from bot.games.darts import AVERAGE_POINTS, RINGS, ROUNDS, State, ring_of
from bot.games.game import Rules
from bot.text import counted
from bot.ui.boards.games.base import GameBoard, Play
from bot.ui.names import bold
from bot.ui.pictures import darts as picture

_MOST_TIES_SHOWN = 6


def _rolls(faces: tuple[int, ...]) -> str:
    return "… " * (len(faces) > _MOST_TIES_SHOWN) + ", ".join(map(str, faces[-_MOST_TIES_SHOWN:]))


def _score_line(state: State, place: int, seat: int, name: str) -> str:
    throws = state.throws[seat]
    line = f"`{place}` {bold(name)}: **{state.score(seat)}**"
    if throws:
        line += "\n-# Rolled " + ", ".join(
            f"{face} (+{ring_of(face).points})" for face in throws[:ROUNDS]
        )
    return line + (f" · tie-break {_rolls(throws[ROUNDS:])}" if throws[ROUNDS:] else "")


def _latest(state: State, names: list[str]) -> tuple[str, int, str]:
    """The event, the seat that it is about, and the same in a sentence."""
    if state.last_thrower is None:
        return "order", state.order[0], f"{bold(names[state.order[0]])} throws first."
    seat = state.last_thrower
    throws = state.throws[seat]
    ring = ring_of(throws[-1])
    sentence = f"{bold(names[seat])} rolled {throws[-1]}"
    if len(throws) <= ROUNDS:
        sentence += f": {ring.name}, {counted(ring.points, 'point')}"
    if state.winner is not None:
        return "won", state.winner, f"{sentence}. {bold(names[state.winner])} wins."
    if state.thrower is not None and len(state.throws[state.thrower]) >= ROUNDS:
        return (
            "tie_break",
            seat,
            f"{sentence}. Tie-break: the higher number wins, whatever the ring.",
        )
    return ring.name.replace(" ", "_"), seat, f"{sentence}."


class DartsBoard(GameBoard):
    emoji = "🎯"
    colour = 0x3B7FB8
    summary = "Three darts each, for two to eight players. The best score takes the pot."

    def label(self, move: str) -> str:
        return "Roll for order" if move == "order" else super().label(move)

    def describe(self, match: MatchView) -> Play:
        state: State = match.view
        names = self.side_names(match)
        draw = partial(picture.draw, state, names)
        if not state.order:
            return Play(
                ["First, a d20 each for the order."], "begin", 0, draw, "An empty dart board."
            )
        event, seat, sentence = _latest(state, names)
        lines = [sentence]
        if state.thrower is not None and (thrown := len(state.throws[state.thrower])) < ROUNDS:
            lines.append(f"**Round {thrown + 1} of {ROUNDS}**")
        lines += [
            _score_line(state, place, each, names[each])
            for place, each in enumerate(state.order, 1)
        ]
        order = " · ".join(
            _rolls(state.order_rolls[each]).replace(", ", " then ") for each in state.order
        )
        lines.append(f"-# Rolls for order: {order}")
        darts = "; ".join(
            f"{name}: {ring_of(throws[-1]).name}"
            for name, throws in zip(names, state.throws, strict=True)
            if throws
        )
        return Play(lines, event, seat, draw, f"A dart board. Latest darts: {darts or 'none'}.")

    def how_to_play(self, rules: Rules) -> str:
        rings = "; ".join(
            f"{'–'.join(map(str, sorted({ring.faces[0], ring.faces[-1]})))} {ring.name} "
            f"(**{ring.points}**)"
            for ring in RINGS
        )
        return (
            "Two to eight players put the same stake in the pot, and the winner takes it all.\n"
            "- Each rolls a d20 for order. Then there are three rounds: "
            "press **Throw** on your turn.\n"
            f"- A dart is a d20: {rings}.\n"
            "- Players tied for the top score throw again, and the higher number wins.\n"
            "- If your clock runs out, the dealer throws for you. Alone? Press **Play the dealer**."
        )

    def odds(self) -> str:
        return f"A dart averages {float(AVERAGE_POINTS):g} points. {super().odds()}"
