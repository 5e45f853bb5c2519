"""The board of a `contest` card: everybody's throw, round by round."""

from bot.engine.matches.view import MatchView
from bot.games.own.cards import ContestCard
from bot.games.own.conditions import needs_total, patterns_in
from bot.games.own.contest import State, goes_by_hands, score_of
from bot.games.own.dice import Pattern, Throw, best_pattern, can_contain, rank
from bot.text import counted, listed
from bot.ui.boards.games.base import Picker
from bot.ui.boards.games.own import words
from bot.ui.boards.games.own.base import about_patterns, bulleted
from bot.ui.boards.games.own.pot import PotBoard
from bot.ui.pictures.own import Row


def _points(count: int) -> str:
    return counted(count, "point").replace("-", "−")


class ContestBoard(PotBoard[ContestCard, State]):
    emoji = "🍻"
    colour = 0xD9AB4E
    when_away = "the bot throws for you, and keeps what comes"

    def _hand(self, hand: Throw) -> str:
        """Name a hand so that like ones can be told apart: `two pair (6 and 2)`."""
        dice, found = self.card.dice, best_pattern(hand)
        high = f"{words.face(dice, max(hand))} high"
        if found is None:
            return high
        matched = listed([words.face(dice, face) for face in rank(hand)[1 : 1 + len(found.sets)]])
        return f"{words.pattern(found)} ({matched or high})"

    def _throw(self, hand: Throw) -> str:
        card = self.card
        if goes_by_hands(card):
            faces = words.thrown(card.dice, hand, added=False)
            return f"{faces}: {self._hand(hand)}" if hand[1:] else faces
        is_added = not card.points or needs_total(card.scoring)
        faces = words.thrown(card.dice, hand, added=is_added)
        return f"{faces}: {_points(score_of(card, hand))}" if card.points else faces

    def row(self, state: State, seat: int) -> Row:
        card, hand = self.card, state.hands[seat]
        is_choosing = state.is_choosing(seat)
        is_waiting = state.rounds_done[seat] == state.round and not is_choosing
        is_stale = is_waiting and self.is_mid_round(state)
        figure, note = words.number(state.scores[seat]), ""
        if card.winner == "best hand":
            figure = ""
            if not is_choosing:  # it is their best that counts
                hand, is_stale = state.best_hands[seat], False
        if hand and goes_by_hands(card):
            note = found.value if (found := best_pattern(hand)) else ""
        elif hand and (is_choosing or card.rounds > 1) and (hand[1:] or card.points):
            note = f"{'scores' if card.points else 'total'} {words.number(score_of(card, hand))}"
        return Row(
            dice=card.dice, faces=hand, figure=figure if hand else "", note=note, is_stale=is_stale
        )

    def news(self, state: State, seat: int, who: str, before: State | None = None) -> str:
        card, hand = self.card, state.hands[seat]
        is_choosing = state.is_choosing(seat)
        does = "throws"
        if before and before.rerolls_left:
            # A last reroll that changes nothing looks just like standing.
            is_same = hand == before.hands[seat] and not is_choosing
            does = "stays on" if is_same else "rerolls, and has"
        elif card.rerolls and not before:
            does = "has"
        adds_up = card.winner.endswith("total") and state.rounds_done[seat] > 1 and not is_choosing
        in_all = f", for **{words.number(state.scores[seat])}** in all" * adds_up
        return f"{who} {does} {self._throw(hand)}{in_all}."

    def last_round(self, state: State, names: list[str]) -> list[str]:
        if self.card.winner != "most rounds" or not state.round or self.card.rounds == 1:
            return []
        if state.round_winner is None:
            return [f"Round {state.round} is level, and goes to nobody."]
        return [f"Round {state.round} goes to {names[state.round_winner]}."]

    def is_mid_round(self, state: State) -> bool:
        return bool(state.rerolls_left) or max(state.rounds_done) > state.round

    def _to_beat(self, state: State) -> str:
        card = self.card
        done = [seat for seat in state.seats if state.rounds_done[seat] > state.round]
        if card.winner == "best hand":
            hands = [*filter(None, state.best_hands)]
        else:
            hands = [state.hands[seat] for seat in done]
        if not hands:
            return ""
        if goes_by_hands(card):
            best = max(hands, key=rank)
            return self._hand(best) if best[1:] else words.face(card.dice, best[0])
        if card.winner == "most rounds":
            score = max(score_of(card, hand) for hand in hands)
        elif state.round + 1 == card.rounds:
            score = (min if card.winner == "lowest total" else max)(state.scores[s] for s in done)
        else:
            return ""
        return _points(score) if card.points else words.number(score)

    def next_up(self, state: State) -> list[str]:
        card, to_beat = self.card, self._to_beat(state)
        parts = [f"**Round {state.round + 1} of {card.rounds}**"] * (card.rounds > 1)
        if to_beat:
            parts.append(f"To beat: {to_beat}")
        elif state.last_mover is None and card.winner != "most rounds":
            parts.append(f"The {self._aim()} wins")
        parts += [f"{counted(state.rerolls_left, 'reroll')} left"] * bool(state.rerolls_left)
        return [" · ".join(parts)] if parts else []

    def _aim(self) -> str:
        winner = self.card.winner
        return winner.replace("total", "score") if self.card.points else winner

    def event(self, state: State, seat: int) -> tuple[str, int]:
        if state.rerolls_left:
            return "choosing", seat
        if state.round_winner is not None and not self.is_mid_round(state):
            return "round_won", state.round_winner
        return "thrown", seat

    def how_won(self, state: State, seat: int) -> str:
        card, others = self.card, state.scores[:seat] + state.scores[seat + 1 :]
        if card.winner == "best hand":
            return f"has the best hand: {self._hand(state.best_hands[seat])}"
        if card.winner == "most rounds":
            return f"wins by {counted(state.scores[seat], 'round')} to {max(others)}"
        nearest = words.number((min if card.winner == "lowest total" else max)(others))
        return f"has the {self._aim()}: {words.number(state.scores[seat])} against {nearest}"

    def picker(self, match: MatchView) -> Picker | None:
        state: State = match.view
        if not state.rerolls_left or state.last_mover is None:
            return None
        hand = enumerate(state.hands[state.last_mover], 1)
        labels = [f"Die {place}: {words.face(self.card.dice, face)}" for place, face in hand]
        return Picker("Pick dice to throw again…", labels)

    def in_brief(self) -> str:
        card = self.card
        rounds = f", for {card.rounds} rounds" * (card.rounds > 1)
        aim = "Whoever wins the most" if card.winner == "most rounds" else f"The {self._aim()}"
        return f"Everybody throws {words.dice_in_brief(card.dice)}{rounds}. {aim} takes the pot."

    def _patterns(self) -> list[Pattern]:
        """Those that these dice can make, from the lowest."""
        return [each for each in Pattern if can_contain(self.card.dice, each)]

    def _who_wins(self) -> str:
        card, is_long = self.card, self.card.rounds > 1
        if card.winner == "most rounds":
            best = "best hand" if goes_by_hands(card) else "highest total"
            best = "highest score" if card.points else best
            return f"The {best} wins a round, and whoever wins **most rounds** takes the pot."
        over = " of any round" if card.winner == "best hand" else " over all the rounds"
        return f"The **{self._aim()}**{over * is_long} takes the pot."

    def rule_lines(self) -> list[str]:
        card, lines = self.card, []
        at_most = "up to " * (card.winner == "most rounds" and card.rounds > 2)
        rounds = f", once a round for {at_most}{card.rounds} rounds" * (card.rounds > 1)
        if card.rerolls:
            times = "once" if card.rerolls == 1 else "up to twice"
            lines.append(f"After your throw, **Stand**, or pick any dice to throw again, {times}.")
        if goes_by_hands(card) and (patterns := self._patterns()):
            ranks = listed([*(words.pattern(each) for each in reversed(patterns)), "high dice"])
            lines.append(f"Hands, from the best: {ranks}.")
        elif goes_by_hands(card) and card.dice.words:
            lines.append("A face beats those listed before it.")
        points = [
            words.sentence(
                f"{words.condition(card.dice, line.condition)} scores {words.number(line.points)}"
            )
            for line in card.points
        ]
        if points:
            lines += ["A throw scores the highest of these that it meets, or else 0:"]
        opening = f"Everybody throws {words.dice_in_full(card.dice)}{rounds}. {self._who_wins()}"
        scoring = [f"  - {line}" for line in points]
        return [opening, *bulleted(lines), *scoring, self.players_and_ties()]

    def rulings(self) -> list[str]:
        card, lines = self.card, []
        patterns = patterns_in(card.scoring)
        if goes_by_hands(card):
            patterns = set(self._patterns())
            later = " A face beats those that the card lists before it." * bool(card.dice.words)
            lines.append(f"Like hands rank by their matched dice, and then by the rest.{later}")
        if card.winner == "most rounds":
            lines.append(
                "A round that is level at the top goes to nobody. The match ends once the leader "
                "cannot be caught."
            )
        return [*lines, *about_patterns(card.dice, patterns)]
