"""The darts board."""

from functools import partial

from bot.dice.terms import span
from bot.engine.matches.view import MatchView
from bot.games.darts import AVERAGE_POINTS, RINGS, ROUNDS, Dart, State, ring_of
from bot.games.game import Rules
from bot.text import listed
from bot.ui.boards.games import shared_rules
from bot.ui.boards.games.base import GameBoard, Play, picture_key
from bot.ui.names import bold
from bot.ui.pictures import darts as picture

_MOST_TIES_SHOWN = 6


def _rolls(faces: tuple[int, ...], joint: str = ", ") -> str:
    shown = joint.join(map(str, faces[-_MOST_TIES_SHOWN:]))
    return f"… {shown}" if len(faces) > _MOST_TIES_SHOWN else shown


def _score_line(state: State, seat: int, name: str) -> str:
    throws = state.throws[seat]
    line = f"`{state.order.index(seat) + 1}` {bold(name)}: **{state.score(seat)}**"
    if throws:
        line += f" · rolled {_rolls(throws[:ROUNDS])}"
    return f"{line}, then {_rolls(throws[ROUNDS:])}" if throws[ROUNDS:] else line


def _news(match: MatchView) -> list[Dart]:
    """The darts to announce: the last, and a guest's last if the bot has thrown since."""
    state: State = match.view
    by_bot = {*match.timed_out, *(place.seat for place in match.players if place.is_house)}
    darts = state.darts
    by_guests = [dart for dart in darts if dart.seat not in by_bot]
    return list(dict.fromkeys(by_guests[-1:] + darts[-1:]))


def _announce(dart: Dart, names: list[str]) -> str:
    rolled, ring = f"{bold(names[dart.seat])} rolled {dart.face}", ring_of(dart.face)
    return rolled if dart.breaks_tie else f"{rolled}: {ring.name}, +{ring.points}"


def _tie_break(state: State, names: list[str]) -> str:
    thrown, first = min(len(state.throws[seat]) for seat in state.contenders), state.contenders[0]
    last_face = state.throws[first][thrown - 1]
    level = f"tied on {state.score(first)}" if thrown == ROUNDS else f"tied again, on {last_face}"
    tied = listed([bold(names[seat]) for seat in state.contenders])
    so_far = [face for seat in state.contenders for face in state.throws[seat][thrown:]]
    to_beat = f": {max(so_far)} leads" if so_far else ""
    return f"Tie-break: {tied} {level}. Highest roll wins{to_beat}."


def _tie_broken(state: State, winner: int, names: list[str]) -> str:
    won_with = state.throws[winner]
    beaten = [
        state.throws[seat][-1]
        for seat in state.order
        if seat != winner and len(state.throws[seat]) == len(won_with)
    ]
    return f"{bold(names[winner])} took the tie-break: {won_with[-1]} beats {max(beaten)}."


def _latest(match: MatchView, names: list[str]) -> tuple[str, int, list[str]]:
    """The event, the seat that it is about, and the same in sentences."""
    state: State = match.view
    news, winner, thrower = _news(match), state.winner, state.thrower
    lines = [_announce(dart, names) for dart in news]
    if winner is not None:
        if news[-1].breaks_tie:
            return "won", winner, [_tie_broken(state, winner, names)]
        return "won", winner, lines
    if thrower is None or not match.is_open:
        return "called_off", 0, lines
    thrown = len(state.throws[thrower])
    if thrown >= ROUNDS:
        return "tie_break", news[0].seat, [*lines, _tie_break(state, names)]
    this_round = f"**Round {thrown + 1} of {ROUNDS}**"
    if not news:
        return "order", thrower, [f"{bold(names[thrower])} throws first.", this_round]
    return ring_of(news[0].face).name.replace(" ", "_"), news[0].seat, [*lines, this_round]


class DartsBoard(GameBoard):
    emoji = "🎯"
    colour = 0x3B7FB8
    summary = "Three darts each, for two to eight players. The best score takes the pot."
    bets_close_at = "the first dart"

    def label(self, move: str) -> str:
        return "Roll for order" if move == "order" else super().label(move)

    def describe(self, match: MatchView) -> Play:
        state: State = match.view
        names = self.side_names(match)
        draw = partial(picture.draw, state, names)
        in_order = [names[seat] for seat in state.order] or names
        key = picture_key(in_order, [picture.stand_in(place) for place in range(len(names))])
        if not state.order:
            lines = ["First, a d20 each for the order."] if match.is_open else []
            players = [listed([bold(name) for name in names])]
            return Play(lines, "begin", 0, draw, "An empty dart board.", players, key)
        event, seat, lines = _latest(match, names)
        scores = [_score_line(state, each, names[each]) for each in state.order]
        if not all(state.throws):  # after the first round, they are old news
            order = " · ".join(_rolls(state.order_rolls[each], " then ") for each in state.order)
            lines.append(f"-# Rolls for order: {order}")
        spare = lines if event == "order" else []  # the picture and the clock say as much
        return Play(lines, event, seat, draw, "A dart board, and the scores.", scores, key, spare)

    def how_to_play(self, rules: Rules) -> str:
        rings = "\n".join(f"- {span(ring.faces)} {ring.name} (**{ring.points}**)" for ring in RINGS)
        return (
            "Two to eight players stake the same, and take turns to **Throw** three darts each. "
            f"The best score takes the pot. {shared_rules.alone(self.game)}\n"
            f"A dart is a d20, for these points:\n{rings}"
        )

    def fine_print(self, rules: Rules) -> str:
        return (
            "- Each rolls a d20 for order, highest first. Those tied for a place roll again.\n"
            "- Players tied for the top score throw once more. The higher number wins, whatever "
            "the ring: 15 beats 10. Those still tied for highest go again.\n"
            f"{shared_rules.clock('the bot throws for you')}\n"
            "- **The crowd** can back a player from when two are in until the first dart.\n"
            f"{shared_rules.CROWD}\n{shared_rules.EVERY_MATCH}"
        )

    def odds(self) -> str:
        return f"A dart averages {float(AVERAGE_POINTS):g} points. {super().odds()}"
