"""The board of a `house` card: one throw, and the bets that it wins."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from bot.engine.matches.offers import Offer
from bot.engine.matches.snapshot import Terms
from bot.engine.matches.view import MatchView
from bot.games.game import DEALER
from bot.games.own.cards import Bet, HouseCard, Payout
from bot.games.own.conditions import Clause, meets, needs_total, patterns_in
from bot.games.own.dice import read
from bot.games.own.house import State, best_payout
from bot.store.records.matches import Status
from bot.text import isolated
from bot.ui.boards.games import shared_rules
from bot.ui.boards.games.base import Play
from bot.ui.boards.games.own import words
from bot.ui.boards.games.own.base import (
    AGAINST_A_BANK,
    LONGEST_REMINDER,
    OwnBoard,
    about_patterns,
    bulleted,
    dice_table,
)
from bot.ui.names import bold, short
from bot.ui.pictures.own import MOST_CHIPS, Chip, Row

_ROOM_FOR_BETS = 220  # letters, on a board


class HouseBoard(OwnBoard[HouseCard]):
    emoji = "🏺"
    colour = 0xB5762F

    @property
    def _clauses(self) -> list[Clause]:
        return [clause for bet in self.card.bets for clause in bet.condition]

    def is_over(self, state: State) -> bool:
        return not self.game.moves(state, DEALER)

    def throws(self, state: State, dealer: str, before: State | None = None) -> str:
        """Say what the dealer has thrown, or has thrown since `before`."""
        card, parts = self.card, []
        if not (before and before.throw):
            throw = words.thrown(card.dice, state.throw, added=needs_total(self._clauses))
            parts.append(f"{throw} for the guests" if card.dealers_dice else throw)
        if card.dealers_dice and state.dealers_throw:
            throw = words.thrown(card.dealers_dice, state.dealers_throw, added=True)
            parts.append(f"{throw} against them")
        return f"{dealer} throws {', and '.join(parts)}."

    def _paid(self, state: State, bet: Bet) -> Payout | None:
        """The line that pays, cut down to the first of its throws that was met."""
        if not self.is_over(state):
            return None
        reading = read(state.throw)
        if (line := best_payout(bet, reading, state.lead)) is None:
            return None
        met = next(clause for clause in line.condition if meets(reading, (clause,), state.lead))
        return replace(line, condition=(met,))

    def _placed(self, state: State) -> list[Bet]:
        return [self.card.bets[place] for place in sorted(set(state.bets))]

    def verdicts(self, state: State) -> list[str]:
        """Say why each bet that was placed is paid, and then which have lost."""
        paid = {bet: self._paid(state, bet) for bet in self._placed(state)}
        lines = [words.bet(self.card.dice, Bet(bet.name, (by,))) for bet, by in paid.items() if by]
        lost = [bet for bet, by in paid.items() if not by]
        return [*lines, self._loss(lost)] if lost else lines

    def _loss(self, lost: list[Bet]) -> str:
        if lost[1:]:
            return f"{words.listed_briefly([*map(words.bet_name, lost)])} lose."
        (bet,) = lost
        needed = words.condition(self.card.dice, bet.condition)
        why = f": it needed {needed}" if len(needed) <= LONGEST_REMINDER else ""
        return f"{words.bet_name(bet) if bet.name else 'The bet'} loses{why}."

    def _chip(self, state: State, bet: Bet) -> Chip:
        paid, multiples = self._paid(state, bet), {line.multiple for line in bet.payouts}
        least = min(multiples - {Decimal(1)} or multiples)
        pays = words.times(paid.multiple if paid else least)
        pays += "+" if not paid and max(multiples) > least else ""
        return Chip(bet.name, f"Bet {self.card.bets.index(bet) + 1}", pays, bool(paid))

    def _table(self, state: State, dealer: str) -> Play:
        card, is_added = self.card, needs_total(self._clauses)
        has_total = state.throw and is_added and (card.dice.count > 1 or card.dealers_dice)
        total = words.number(sum(state.throw)) if has_total else ""
        rows = [Row(dice=card.dice, faces=state.throw, figure=total)]
        if dice := card.dealers_dice:
            total = words.number(sum(state.dealers_throw)) if state.dealers_throw else ""
            rows = [
                replace(rows[0], name="Guests"),
                Row(
                    name=dealer,
                    stand_in="Dealer",
                    dice=dice,
                    faces=state.dealers_throw,
                    figure=total,
                ),
            ]
        bets = card.bets if len(card.bets) <= MOST_CHIPS else self._placed(state)
        chips = [self._chip(state, bet) for bet in bets if bet.name]
        told = [self.throws(state, bold(dealer))] if state.throw else []
        return replace(dice_table(rows, bool(state.dealers_throw), chips), pictured=told)

    def _on_offer(self, lines: list[str]) -> list[str]:
        fits = len("".join(lines)) <= _ROOM_FOR_BETS
        return lines if fits else ["Press **Rules** to see what wins, and what it pays."]

    def describe(self, match: MatchView) -> Play:
        state: State = match.view
        table = self._table(state, short(match.dealer))
        if not self.is_over(state):
            placed = [words.bet(self.card.dice, bet) for bet in self._placed(state)]
            lines = self._on_offer(placed) if match.is_open else []
            event = "dealer" if state.throw else "begin"
            return replace(table, lines=lines, event=event, spare=lines)
        results, lines = {str(place.result) for place in match.players}, self.verdicts(state)
        if match.status != Status.FINISHED:
            lines = []  # a void has undone them
        event = results.pop() if len(results) == 1 else "mixed"
        return replace(table, lines=lines, event=event, spare=lines if lines[1:] else ())

    def empty_table(self, rules: Any, dealer: str) -> Play:
        lines = self._on_offer(words.bets(self.card))
        return replace(self._table(State(()), dealer), lines=lines, event="open", spare=lines)

    def in_a_line(self, match: MatchView) -> str:
        return self.throws(match.view, bold(short(match.dealer)))

    def in_brief(self) -> str:
        against = ", against the dealer's" * bool(self.card.dealers_dice)
        return f"Bet on one throw of {words.dice_in_brief(self.card.dice)}{against}."

    def rule_lines(self) -> list[str]:
        card = self.card
        throws = f"The dealer throws {words.dice_in_full(card.dice)}"
        if card.dealers_dice:
            throws += f" for the guests, then {words.dice_in_full(card.dealers_dice)} against them"
        best = " Only the best payout that a throw meets is paid."
        best *= any(bet.payouts[1:] for bet in card.bets)
        choose = "Choose one bet. " * bool(card.bets[1:])
        return [f"{choose}{throws}.{best}", *bulleted([*words.bets(card), "Anything else loses."])]

    def fine_print(self, rules: Any) -> str:
        lines = about_patterns(self.card.dice, patterns_in(self._clauses))
        lines.append("Every guest at the table shares the one throw, with one bet each.")
        return "\n".join([*bulleted(lines), AGAINST_A_BANK])

    def time_allowed(self, terms: Offer | Terms) -> str:
        return shared_rules.without_a_clock(terms)

    def example(self, offer: Offer) -> str:
        name = self.card.bets[0].name
        return super().example(offer) + (f" bet:{isolated(name)}" if self.card.bets[1:] else "")
