"""The board of a `dare` card that is played for a pot."""

from dataclasses import replace

from bot.games.own.cards import DareCard
from bot.games.own.dare import State
from bot.ui.boards.games.own import turns, words
from bot.ui.boards.games.own.base import LONGEST_REMINDER, bulleted
from bot.ui.boards.games.own.pot import PotBoard
from bot.ui.pictures.own import Row


class DareBoard(PotBoard[DareCard, State]):
    emoji = "🔥"
    colour = 0xD9622B
    when_away = f"{turns.WHEN_AWAY}, after your opening throws"

    def row(self, state: State, seat: int) -> Row:
        turn = state.turns[seat]
        row = turns.row(self.card, turn)
        if self.card.rounds == 1 or not turn.throws:
            return row
        gain = f"+{row.figure}".replace("+−", "−")
        note = row.note if turn.is_over(self.card.turn) else gain
        is_stale = seat != state.last_mover and not state.leaders
        return replace(row, figure=words.number(state.scores[seat]), note=note, is_stale=is_stale)

    def news(self, state: State, seat: int, who: str, before: State | None = None) -> str:
        card, turn = self.card, state.turns[seat]
        adds_up = turn.is_over(card.turn) and state.scores[seat] != turn.tally.score(card.turn)
        in_all = f" Score: **{words.number(state.scores[seat])}**." * adds_up
        return f"{turns.news(card, turn, who)}.{in_all}"

    def next_up(self, state: State) -> list[str]:
        card, seat, danger = self.card, state.roller, turns.danger(self.card)
        parts = [f"**Round {state.round + 1} of {card.rounds}**"] * (card.rounds > 1)
        rivals = state.order[: state.turns_done]
        if scores := [state.scores[each] for each in rivals if each != seat]:
            parts.append(f"To beat: {words.number(max(scores))}")
        parts += [f"Bust {danger}"] * (0 < len(danger) <= LONGEST_REMINDER)
        return [" · ".join(parts)] if parts else []

    def event(self, state: State, seat: int) -> tuple[str, int]:
        turn = state.turns[seat]
        if not turn.is_over(self.card.turn):
            return "choosing", seat
        return "bust" if turn.tally.is_bust else "stood", seat

    def how_won(self, state: State, seat: int) -> str:
        nearest = max(state.scores[:seat] + state.scores[seat + 1 :])
        score = words.number(state.scores[seat])
        return f"has the highest score: {score} against {words.number(nearest)}"

    def in_brief(self) -> str:
        limit, dice = self.card.turn.limit, words.dice_in_brief(self.card.dice)
        within = f", up to {words.number(limit)}" if limit is not None else ""
        return f"Roll {dice} as often as you dare{within}. The highest score takes the pot."

    def rule_lines(self) -> list[str]:
        rounds = self.card.rounds
        opening = (
            f"Take {rounds} turns each, which add up." if rounds > 1 else "Take one turn each."
        )
        return [
            f"{opening} The **highest score** takes the pot.",
            *bulleted(turns.rules(self.card, "that turn scores 0")),
            self.players_and_ties(),
        ]

    def rulings(self) -> list[str]:
        return turns.rulings(self.card)
