"""The board of a `dare` card that is played against the dealer."""

from dataclasses import replace
from typing import Any

from bot.engine.matches.view import MatchView
from bot.games.game import DEALER
from bot.games.own.banked_dare import State
from bot.games.own.cards import BankedDareCard
from bot.games.own.turns import Turn
from bot.text import listed
from bot.ui.boards.games import shared_rules
from bot.ui.boards.games.base import Play
from bot.ui.boards.games.own import turns, words
from bot.ui.boards.games.own.base import (
    AGAINST_A_BANK,
    LONGEST_REMINDER,
    OwnBoard,
    bulleted,
    dice_table,
)
from bot.ui.boards.games.own.dare import DareBoard
from bot.ui.names import bold, short


def _has_all_bust(state: State) -> bool:
    return all(turn.tally.is_bust for turn in state.turns)


def _event(match: MatchView, state: State) -> tuple[str, int]:
    if not state.dealers_turn.throws:
        return "begin", 0
    if match.on_turn:
        (seat,) = match.on_turn
        return ("dealer", 0) if seat == DEALER else ("choosing", seat)
    results = {str(place.result) for place in match.players}
    if len(results) > 1:
        return "mixed", 0
    if _has_all_bust(state):
        return "bust", 0
    return "dealer_bust" if state.dealers_turn.tally.is_bust else results.pop(), 0


class BankedDareBoard(OwnBoard[BankedDareCard]):
    emoji = DareBoard.emoji
    colour = DareBoard.colour

    def _table(self, state: State, dealer: str, names: list[str], on_turn: tuple[int, ...]) -> Play:
        everyone = {DEALER: (dealer, state.dealers_turn)}
        everyone |= enumerate(zip(names, state.turns, strict=True))
        rows = [
            replace(
                turns.row(self.card, turn),
                name=name,
                stand_in="Dealer" if seat == DEALER else f"Seat {seat + 1}",
                is_lit=seat in on_turn,
            )
            for seat, (name, turn) in everyone.items()
        ]
        return dice_table(rows, [*everyone].index((*on_turn, DEALER)[0]), has_head=True)

    def _reminder(self) -> str:
        danger, stands_on = turns.danger(self.card), words.number(self.card.dealer_stands_on)
        parts = [f"Bust {danger}"] * (len(danger) <= LONGEST_REMINDER)
        return f"-# {' · '.join([*parts, f'The dealer stands on {stands_on}'])}"

    def ending(self, state: State, dealer: str, names: list[str]) -> str:
        card = self.card
        if _has_all_bust(state):
            return "Every guest is bust." if names[1:] else f"{names[0]} is bust."
        if state.dealers_turn.tally.is_bust:
            return f"{dealer} is bust."
        totals = ["a bust" if it.tally.is_bust else turns.total(card, it) for it in state.turns]
        return (
            f"{dealer} has **{turns.total(card, state.dealers_turn)}**, against {listed(totals)}."
        )

    def describe(self, match: MatchView) -> Play:
        state: State = match.view
        names, dealer = self.side_names(match), short(match.dealer)
        event, seat = _event(match, state)
        lines = [self._reminder()] if match.is_open else []
        if event == "choosing" and len(state.turns[seat].throws) > self.card.turn.start:
            lines.insert(0, f"{turns.news(self.card, state.turns[seat], bold(names[seat]))}.")
        elif self.game.outcomes(state):
            lines = [self.in_a_line(match)]
        table = self._table(state, dealer, names, match.on_turn)
        return replace(table, lines=lines, event=event, about=seat, spare=lines)

    def empty_table(self, rules: Any, dealer: str) -> Play:
        table = self._table(State((Turn(),)), dealer, ["Your seat"], ())
        return replace(table, lines=[self.in_brief()], event="open", pictured=[])

    def in_a_line(self, match: MatchView) -> str:
        names = [bold(name) for name in self.side_names(match)]
        return self.ending(match.view, bold(short(match.dealer)), names)

    def in_brief(self) -> str:
        dice, limit = words.dice_in_brief(self.card.dice), words.number(self.card.turn.limit or 0)
        return f"Roll {dice} as often as you dare, and get nearer to {limit} than the dealer."

    def label(self, move: str) -> str:
        return {"deal": "Begin", "draw": "Dealer rolls"}.get(move) or super().label(move)

    def dealers_task(self, move: str) -> str:
        return "begin" if move == "deal" else "roll"

    def rule_lines(self) -> list[str]:
        card = self.card
        dealer = (
            f"The dealer then rolls on to {words.number(card.dealer_stands_on)} or more, and can "
            "bust too. A tie returns your stake."
        )
        return [
            f"Get nearer to {words.number(card.turn.limit or 0)} than the dealer.",
            *bulleted([*turns.rules(card, "lose"), dealer]),
        ]

    def fine_print(self, rules: Any) -> str:
        lines = [
            *turns.rulings(self.card),
            "The dealer's turn follows the same rules. It opens face up when yours does, and goes "
            "on only if a guest is still standing.",
            "If the dealer busts, every guest who has not bust wins.",
        ]
        return "\n".join([*bulleted(lines), shared_rules.clock(turns.WHEN_AWAY), AGAINST_A_BANK])
