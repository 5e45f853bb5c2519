"""The board of a `race` card: lives, and the way to the goal."""

from bot.games.own.cards import MOST_RACE_ROUNDS, RaceCard
from bot.games.own.conditions import meets, needs_total, patterns_in
from bot.games.own.dice import read
from bot.games.own.race import State, needed
from bot.text import listed
from bot.ui.boards.games.own import words
from bot.ui.boards.games.own.base import LONGEST_REMINDER, about_patterns, bulleted
from bot.ui.boards.games.own.pot import PotBoard
from bot.ui.pictures.own import Row


class RaceBoard(PotBoard[RaceCard, State]):
    emoji = "🏁"
    colour = 0x7A5BB5

    @property
    def _is_added(self) -> bool:
        card = self.card
        return bool(card.goal or card.need) or needs_total(card.wins + card.out)

    @property
    def _is_deadly(self) -> bool:
        return bool(self.card.out or self.card.need)

    def row(self, state: State, seat: int) -> Row:
        card, hand, lives = self.card, state.hands[seat], state.lives[seat]
        figure = words.number(sum(hand)) if hand[1:] and self._is_added else ""
        is_shrinking = card.shrink == "own" and not state.leaders
        return Row(
            dice=card.dice,
            faces=hand,
            figure=words.number(state.scores[seat]) if card.goal else figure,
            note=f"next d{state.sides[seat]}" * is_shrinking if lives else "out",
            lives=lives if self._is_deadly and card.lives > 1 else 0,
            progress=state.scores[seat] / card.goal if card.goal else None,
            is_stale=bool(state.thrown) and seat not in state.thrown,
            is_out=not lives,
        )

    def news(self, state: State, seat: int, who: str, before: State | None = None) -> str:
        card = self.card
        line = f"{who} throws {words.thrown(card.dice, state.hands[seat], added=self._is_added)}"
        if card.shrink and before:
            line += f" on a d{before.sides[seat]}"
        if card.goal:
            line += f", for **{words.number(state.scores[seat])}** of {words.number(card.goal)}"
        if card.shrink == "passed" and seat in state.hurt:
            line += ", and loses a life" if state.lives[seat] else ", and is out"
        return f"{line}."

    def last_round(self, state: State, names: list[str]) -> list[str]:
        if self.card.shrink == "passed":
            return []  # each throw is judged by itself
        parts = []
        if hurt := [names[seat] for seat in state.hurt if state.lives[seat]]:
            parts.append(f"{words.listed_briefly(hurt)} {'lose' if hurt[1:] else 'loses'} a life")
        if out := [names[seat] for seat in state.hurt if not state.lives[seat]]:
            parts.append(f"{words.listed_briefly(out)} {'are' if out[1:] else 'is'} out")
        return [f"{part}." for part in parts]

    def is_mid_round(self, state: State) -> bool:
        return bool(state.thrown)

    def next_up(self, state: State) -> list[str]:
        card, parts = self.card, [f"**Round {state.round + 1}**"]
        if card.shrink == "passed":
            parts.append(f"The die is a **d{state.sides[0]}**")
        if card.goal:
            parts.append(f"First to {words.number(card.goal)}")
        if (need := needed(card, state.round)) is not None:
            parts.append(f"You need {words.number(need)} or more")
        for verb, asked in (("Win on", card.wins), ("Avoid", card.out)):
            if asked and len(throw := words.condition(card.dice, asked)) <= LONGEST_REMINDER:
                parts.append(f"{verb} {throw}")
        return [" · ".join(parts)]

    def event(self, state: State, seat: int) -> tuple[str, int]:
        if self.card.shrink == "passed":
            hurt = [seat] if seat in state.hurt else []
        else:
            hurt = [] if state.thrown else [*state.hurt]
        if not hurt:
            return "thrown", seat
        worst = min(hurt, key=lambda each: state.lives[each])
        return ("life_lost" if state.lives[worst] else "out"), worst

    def how_won(self, state: State, seat: int) -> str:
        card, reading = self.card, read(state.hands[seat])
        if len(state.still_in) == 1:
            return "is the last one in"
        if met := [clause for clause in card.wins if meets(reading, (clause,))]:
            return f"wins with {words.condition(card.dice, (met[0],))}"
        return f"is home, with {words.number(state.scores[seat])}"

    def _winners(self) -> str:
        card = self.card
        ways = [f"first to {words.number(card.goal)}"] if card.goal else []
        ways += ["first with a winning throw"] * bool(card.wins)
        return listed([f"the {way}" for way in ways + ["last one in"] * self._is_deadly], "or")

    def in_brief(self) -> str:
        takes = words.sentence(f"{self._winners()} takes the pot")
        return f"Throw {words.dice_in_brief(self.card.dice)}, round after round. {takes}"

    def _dangers(self) -> list[str]:
        card, ways = self.card, []
        if card.out:
            ways.append(f"on {words.condition(card.dice, card.out)}")
        if card.need:
            noun = "total" if card.dice.count > 1 else "throw"
            ways.append(f"on a {noun} below {words.number(card.need.total)}")
        line = (
            f"You have {card.lives} lives, and **lose one** {', or '.join(ways)}."
            if card.lives > 1
            else f"You are **out** {', or '.join(ways)}."
        )
        if card.need and (step := card.need.rising):
            line += f" That mark rises by {step:,} each round."
        return [line] if ways else []

    def rule_lines(self) -> list[str]:
        card, lines = self.card, []
        if card.shrink == "own":
            lines.append("Your die **shrinks**: what you throw is the top number of your next.")
        elif card.shrink:
            loss = "a life is lost" if card.lives > 1 else "somebody is out"
            afresh = f" It starts afresh when {loss}." * self._is_deadly
            lines.append(
                f"The die **shrinks**: what you throw is the next player's top number.{afresh}"
            )
        if card.goal:
            lines.append(f"Your throws add up. Reach **{words.number(card.goal)}** to win.")
        if card.wins:
            lines.append(f"You **win** on {words.condition(card.dice, card.wins)}.")
        when = "in turn" if card.shrink == "passed" else "once a round"
        takes = words.sentence(f"{self._winners()} takes the pot")
        return [
            f"Everybody throws {words.dice_in_full(card.dice)}, {when}. {takes}",
            *bulleted([*lines, *self._dangers()]),
            self.players_and_ties(),
        ]

    def rulings(self) -> list[str]:
        card = self.card
        if card.shrink == "passed":
            lines = ["Each throw is judged at once."]
        else:
            lines = ["A round is finished before it is judged, and several who win in it tie."]
            lines += ["Of several who reach the goal, only the highest wins."] * bool(card.goal)
            lines += ["If the last players all go out together, they tie."] * self._is_deadly
        if self._is_deadly and (card.goal or card.wins):
            lines.append("Lives are lost first, so a player who is out cannot win on that throw.")
        lines.append(f"After {MOST_RACE_ROUNDS} rounds, those still in tie.")
        return [" ".join(lines), *about_patterns(card.dice, patterns_in(card.wins + card.out))]
