"""Blackjack on a d11: no soft aces, no splitting, and Double draws two cards."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Annotated, Literal

from pydantic import Field

from bot.facts import Fact
from bot.games.banked import BankedGame, BankedRules, Odds
from bot.games.game import DEALER, Finish, Options, Outcome, Roll, Setup
from bot.settings.field_types import ANY_CASE

CARDS = range(1, 12)
BEST = 21
DEALER_STANDS = 17
SAFE_TO_HIT = BEST - max(CARDS)  # no card can bust it
DRAWS = {"hit": 1, "double": 2, "stand": 0}

Hand = tuple[int, ...]
Chances = tuple[Fraction, Fraction]  # of a win, and of a tie


@dataclass(frozen=True)
class BlackjackRules(BankedRules):
    ties: Annotated[
        Literal["push", "dealer"],
        ANY_CASE,
        Field(description="A tie returns the stake (push) or goes to the dealer"),
    ] = "push"
    dealer_shows: Annotated[
        Literal["both", "one"],
        ANY_CASE,
        Field(description="How many of the dealer's cards lie face up"),
    ] = "both"


@dataclass(frozen=True)
class State:
    hands: tuple[Hand, ...]
    ties_push: bool
    face_down: bool
    dealer: Hand = ()
    stood: tuple[int, ...] = ()


@dataclass(frozen=True)
class View:
    hands: tuple[Hand, ...]
    dealer: Hand  # only the cards that lie face up
    face_down: bool
    stood: tuple[int, ...]


def is_blackjack(hand: Hand) -> bool:
    return len(hand) == 2 and sum(hand) == BEST


def rank(hand: Hand) -> tuple[int, bool]:
    """A key by which to compare hands that are not bust."""
    return sum(hand), is_blackjack(hand)


def _ends_at_deal(dealer: Hand) -> bool:
    return sum(dealer[:2]) >= BEST


def _turn(state: State) -> int | None:
    if not state.dealer:
        return DEALER
    if _ends_at_deal(state.dealer):
        return None
    for seat, hand in enumerate(state.hands):
        if seat not in state.stood and sum(hand) < BEST:
            return seat
    anyone_standing = any(sum(hand) <= BEST and not is_blackjack(hand) for hand in state.hands)
    dealer_has_work = state.face_down or sum(state.dealer) < DEALER_STANDS
    return DEALER if anyone_standing and dealer_has_work else None


def _outcome(hand: Hand, dealer: Hand, ties_push: bool) -> Outcome:
    if sum(hand) > BEST:
        return Outcome.LOST
    if sum(dealer) > BEST:
        return Outcome.WON
    ours, theirs = rank(hand), rank(dealer)
    if ours == theirs and ties_push:
        return Outcome.TIED
    return Outcome.WON if ours > theirs else Outcome.LOST


class Blackjack(BankedGame[BlackjackRules, State, View]):
    name = "blackjack"
    rules_type = BlackjackRules
    state_type = State
    seats = range(1, 7)
    guest_buttons = tuple((move,) for move in DRAWS)
    dealer_buttons = (("deal", "reveal", "draw"),)

    def start(self, rules: BlackjackRules, options: Options, setup: Setup) -> State:
        return State(((),) * setup.seats, rules.ties == "push", rules.dealer_shows == "one")

    def moves(self, state: State, seat: int) -> tuple[str, ...]:
        if seat != _turn(state):
            return ()
        if seat != DEALER:
            return tuple(DRAWS)
        return ("deal" if not state.dealer else "reveal" if state.face_down else "draw",)

    def idle_move(self, state: State, seat: int) -> str:
        if seat == DEALER:
            return super().idle_move(state, seat)
        return "hit" if sum(state.hands[seat]) <= SAFE_TO_HIT else "stand"

    def play(self, state: State, seat: int, move: str, roll: Roll) -> State:
        def cards(count: int) -> Hand:
            return tuple(roll(len(CARDS)) for _ in range(count))

        match move:
            case "deal":
                return replace(state, hands=tuple(cards(2) for _ in state.hands), dealer=cards(2))
            case "reveal":
                return replace(state, face_down=False)
            case "draw":
                return replace(state, dealer=state.dealer + cards(1))
            case "stand":
                return replace(state, stood=(*state.stood, seat))
        hands = list(state.hands)
        hands[seat] += cards(DRAWS[move])
        return replace(state, hands=tuple(hands))

    def view(self, state: State, seat: int | None) -> View:
        hidden = state.face_down and bool(state.dealer) and _turn(state) is not None
        return View(state.hands, state.dealer[:1] if hidden else state.dealer, hidden, state.stood)

    def outcomes(self, state: State) -> tuple[Outcome, ...] | None:
        if _turn(state) is not None:
            return None
        return tuple(_outcome(hand, state.dealer, state.ties_push) for hand in state.hands)

    def finish(self, state: State) -> Finish | None:
        """The nearest hand that was won or lost on its total, and not by a bust."""
        theirs = sum(state.dealer)
        compared = [
            (abs(sum(hand) - theirs), seat)
            for seat, hand in enumerate(state.hands)
            if max(sum(hand), theirs) <= BEST
            and _outcome(hand, state.dealer, state.ties_push) is not Outcome.TIED
        ]
        if not compared:
            return None
        points, seat = min(compared)
        hand = state.hands[seat]
        if points:
            how = Fact("finish_score", score=sum(hand), against=theirs)
        elif rank(hand) == rank(state.dealer):
            how = Fact("finish_tie_to_dealer", score=theirs)
        else:
            how = Fact("finish_blackjack")
        return Finish(max(points, 0.5) / 8, (seat,), (DEALER,), how)

    def odds(self, rules: BlackjackRules, bet: str) -> Odds:
        ties_push, face_down = rules.ties == "push", rules.dealer_shows == "one"
        return Odds.paying(rules.payout, *_chances(ties_push, face_down, Fraction(rules.payout)))


def _mean(cases: list[Chances]) -> Chances:
    wins, ties = zip(*cases, strict=True)
    return sum(wins, Fraction(0)) / len(cases), sum(ties, Fraction(0)) / len(cases)


@lru_cache(maxsize=256)
def _chances(ties_push: bool, face_down: bool, payout: Fraction) -> Chances:
    @cache
    def standing(total: int, dealer: int) -> Chances:
        if dealer < DEALER_STANDS:
            return _mean([standing(total, dealer + card) for card in CARDS])
        return Fraction(dealer > BEST or total > dealer), Fraction(ties_push and total == dealer)

    @cache
    def best_play(total: int, possible_dealers: tuple[int, ...]) -> Chances:
        if total > BEST:
            return Fraction(0), Fraction(0)
        stand = _mean([standing(total, dealer) for dealer in possible_dealers])
        # Double is two hits with no choice between them, so it is never the better move.
        hit = _mean([best_play(total + card, possible_dealers) for card in CARDS])
        return max(stand, hit, key=lambda chances: chances[0] * payout + chances[1])

    def dealt(hand: Hand, dealer: Hand) -> Chances:
        if _ends_at_deal(dealer) or sum(hand) >= BEST:
            outcome = _outcome(hand, dealer, ties_push)
            return Fraction(outcome is Outcome.WON), Fraction(outcome is Outcome.TIED)
        seconds = CARDS if face_down else dealer[1:]
        possible = tuple(dealer[0] + card for card in seconds if dealer[0] + card < BEST)
        return best_play(sum(hand), possible)

    pairs = [(first, second) for first in CARDS for second in CARDS]
    return _mean([dealt(hand, dealer) for hand in pairs for dealer in pairs])
