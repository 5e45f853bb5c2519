"""What the boards of the kinds that play for a pot share: the order, the tie-break and the end."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any, Generic

from bot.engine.matches.view import MatchView
from bot.games.game import DEALER
from bot.games.own.cards import TIE_BREAK_SIDES
from bot.games.own.dice import Dice
from bot.games.own.pot import ORDER, PotCardT, PotGame, PotStateT
from bot.ui.boards.games import shared_rules
from bot.ui.boards.games.base import Play
from bot.ui.boards.games.own import words
from bot.ui.boards.games.own.base import OwnBoard, bulleted, dice_table
from bot.ui.names import bold
from bot.ui.pictures.own import Row

_TIE_BREAKER = Dice(1, TIE_BREAK_SIDES)


class PotBoard(OwnBoard[PotCardT], Generic[PotCardT, PotStateT]):
    """Words a game for its board and its teller. `names` and `who` must be ready to print."""

    game: PotGame[PotCardT, PotStateT]
    bets_close_at = "the first throw"
    when_away = "the bot throws for you"  # finishes "If your clock runs out,"

    @abstractmethod
    def row(self, state: PotStateT, seat: int) -> Row: ...

    @abstractmethod
    def news(self, state: PotStateT, seat: int, who: str, before: PotStateT | None = None) -> str:
        """Say what a seat's latest move came to."""

    @abstractmethod
    def next_up(self, state: PotStateT) -> list[str]:
        """Say which round it is, and what is needed."""

    @abstractmethod
    def event(self, state: PotStateT, seat: int) -> tuple[str, int]:
        """The event that this seat's move has made, and the seat that it is about."""

    @abstractmethod
    def how_won(self, state: PotStateT, seat: int) -> str:
        """Finish the sentence that begins with an outright winner's name."""

    @abstractmethod
    def rulings(self) -> list[str]:
        """This kind's own fine print."""

    def last_round(self, state: PotStateT, names: list[str]) -> list[str]:
        """Say what the latest round to be judged has decided."""
        return []

    def is_mid_round(self, state: PotStateT) -> bool:
        """Whether somebody has thrown since the latest round was judged."""
        return False

    def tie_break(self, state: PotStateT, names: list[str]) -> str:
        thrown = min(len(state.tie_breaks[seat]) for seat in state.leaders)
        so_far = [face for seat in state.leaders for face in state.tie_breaks[seat][thrown:]]
        tied = words.listed_briefly([names[seat] for seat in state.leaders])
        leads = f": {max(so_far)} leads" if so_far else ""
        again = " again" * bool(thrown)
        return f"Tie-break: {tied} are level{again}. The highest d{TIE_BREAK_SIDES} wins{leads}."

    def ending(self, state: PotStateT, names: list[str]) -> str:
        winner, *others = state.leaders
        if len(state.leaders) == len(names):
            return f"{'All' if names[2:] else 'Both'} finish level."
        if others:
            return f"{words.listed_briefly([names[seat] for seat in state.leaders])} share the win."
        if not (won_with := state.tie_breaks[winner]):
            return f"{names[winner]} {self.how_won(state, winner)}."
        rivals = (faces for seat, faces in enumerate(state.tie_breaks) if seat != winner)
        beaten = max(faces[-1] for faces in rivals if len(faces) == len(won_with))
        return f"{names[winner]} takes the tie-break: {won_with[-1]} beats {beaten}."

    def _since_a_guest_moved(self, state: PotStateT, names: list[str]) -> list[str]:
        if (mover := state.last_mover) is None or any(state.tie_breaks):
            return []
        latest, verdict = self.news(state, mover, names[mover]), self.last_round(state, names)
        if mover != state.house_seat:
            return [latest] if self.is_mid_round(state) else [latest, *verdict]
        guest = 1 - mover  # the house plays only against one
        own = [self.news(state, guest, names[guest])] if state.hands[guest] else []
        return [*own, *verdict, latest] if self.is_mid_round(state) else [*own, latest, *verdict]

    def _latest(self, match: MatchView, names: list[str]) -> tuple[str, int, list[str]]:
        """The event, the seat that it is about, and the same in sentences."""
        state: PotStateT = match.view
        mover, lines = state.last_mover, self._since_a_guest_moved(state, names)
        if self.game.outcomes(state):
            guest = min(state.leaders, key=lambda seat: seat == state.house_seat)
            event = "shared" if state.leaders[1:] else "winner"
            return event, guest, [*lines, self.ending(state, names)]
        if not match.is_open:
            return "called_off", 0, lines
        if DEALER in match.on_turn:
            return "begin", 0, ["First, a die picks who starts."]
        if state.leaders:
            return "tie_break", state.leaders[0], [*lines, self.tie_break(state, names)]
        lines += self.next_up(state)
        if mover is not None:
            return *self.event(state, mover), lines
        if state.first is None:
            return "begin", 0, lines
        return "order", state.first, [f"{names[state.first]} goes first.", *lines]

    def _row(self, match: MatchView, seat: int, name: str) -> Row:
        state: PotStateT = match.view
        row, is_over = self.row(state, seat), bool(self.game.outcomes(state))
        if any(state.tie_breaks) and seat in state.level:
            is_behind = len(state.tie_breaks[seat]) < max(map(len, state.tie_breaks))
            faces = state.tie_breaks[seat][-1:]
            note = "tie-break"
            row = Row(
                dice=_TIE_BREAKER, faces=faces, figure=row.figure, note=note, is_stale=is_behind
            )
        elif any(state.tie_breaks):
            row = replace(row, is_stale=True)
        is_lit = seat in (state.leaders if is_over else match.on_turn)
        return replace(row, name=name, stand_in=f"Player {seat + 1}", is_lit=is_lit)

    def describe(self, match: MatchView) -> Play:
        state: PotStateT = match.view
        names = self.side_names(match)
        event, about, lines = self._latest(match, [bold(name) for name in names])
        rows = [self._row(match, seat, name) for seat, name in enumerate(names)]
        latest = state.order[0] if state.last_mover is None else state.last_mover
        latest = state.leaders[0] if self.game.outcomes(state) else latest
        # The picture says as much as all but the last.
        return replace(
            dice_table(rows, latest), lines=lines, event=event, about=about, spare=lines[:-1]
        )

    def in_a_line(self, match: MatchView) -> str:
        return self.ending(match.view, [bold(name) for name in self.side_names(match)])

    def label(self, move: str) -> str:
        return "Roll for order" if move == ORDER else super().label(move)

    def odds(self) -> str:
        if self.game.has_order:
            return "A die picks who goes first, so every seat starts with the same chance."
        return super().odds()

    def players_and_ties(self) -> str:
        """The line that ends `rule_lines`."""
        tie = (
            "Winners who tie share the pot."
            if self.card.tie == "split"
            else f"A tie for the win goes to the highest d{TIE_BREAK_SIDES}."
        )
        return f"- Two to eight players stake the same. {tie}"

    def fine_print(self, rules: Any) -> str:
        lines = self.rulings()
        if self.game.has_order:
            lines.append("A die picks who goes first, and play goes round in seat order.")
        lines.append(
            "If everybody ties, every stake comes back."
            if self.card.tie == "split"
            else "Those still tied for the highest in a tie-break throw again."
        )
        if self.card.rake_percent:
            lines.append(f"The rake, {self.card.rake_percent}% of a pot that is won, rounds down.")
        lines.append(
            "Alone? Stake 0, and press **Play the dealer**."
            if self.game.has_choices
            else shared_rules.alone(self.game)
        )
        return "\n".join(
            [
                *bulleted(lines),
                shared_rules.clock(self.when_away),
                "- **The crowd** can back a player from when two are in until the first throw.",
                shared_rules.CROWD,
                shared_rules.EVERY_MATCH,
            ]
        )
