"""Each kind plays by its rules. Dice are loaded, and moves are given as `seat:move`."""

from decimal import Decimal

import pytest

from bot.games.game import DEALER, Setup, picking
from bot.games.own.dice import rank
from bot.games.own.reading import read_card
from bot.settings.house_rules import HouseRules
from tests.support.cards import card_of, game_of
from tests.support.dice import Dice

WON, LOST, TIED = "won", "lost", "tied"


class Played:
    def __init__(self, kind, dice, *lines, seats=2, bets=None):
        self.game = game_of(read_card(card_of(kind, dice, *lines)))
        self.rules, self.seats = self.game.rules_under(HouseRules().of), len(bets or "") or seats
        setup = Setup(self.seats, None, False, len, bets or ("",) * seats)
        self.state = self.game.start(self.rules, self.game.options_type(), setup)

    @property
    def on_turn(self):
        return self.game.on_turn(self.state, self.seats)

    @property
    def outcomes(self):
        return self.game.outcomes(self.state)

    @property
    def multiples(self):
        return [self.game.multiple(self.rules, self.state, seat) for seat in range(self.seats)]

    def move(self, move, *faces):
        """By the first seat on turn, which must use exactly these faces."""
        dice, seat = Dice(*faces, None), self.on_turn[0]
        assert move in self.game.moves(self.state, seat)
        self.state = self.game.play(self.state, seat, move, dice)
        assert list(dice.loaded) == [None]
        return self

    def throws(self, *faces, move="throw"):
        for each in faces:
            self.move(move, *(each if isinstance(each, tuple) else [each]))
        return self


def test_hands_rank_by_pattern_then_matched_dice_then_the_rest():
    hands = ["13456", "11234", "11235", "22134", "11226", "33221", "11123", "12345", "23456"]
    hands += ["11166", "22211", "11112", "11116", "22221", "11111"]
    ranks = [rank(tuple(map(int, hand))) for hand in hands]
    assert ranks == sorted(set(ranks))


def test_guests_share_a_throw_and_each_is_paid_the_best_line_of_their_own_bet():
    lines = [
        "bet Low: 2-6 pays 2, pair pays 3 to 2, 2 pays 1",
        "bet Odd: odd pays 1",
        "bet Big: 8+ pays 2",
    ]
    played = Played("house", "2d6", *lines, bets=("Low", "Odd", "Big")).move("roll", 1, 1)
    assert played.multiples == [Decimal("2.5"), 0, 0]
    played = Played("house", "2d6", *lines, bets=("Low", "Odd", "Big")).move("roll", 4, 5)
    assert (played.multiples, played.outcomes) == ([0, 1, 2], (LOST, TIED, WON))


@pytest.mark.parametrize(("dealers", "paid"), [(4, 2), (5, 1), (6, 0)])
def test_the_dealer_throws_after_the_guests(dealers, paid):
    played = Played("house", "d12", "dealer: d12", "bet: higher pays 2, level pays 1", seats=1)
    assert played.move("roll", 5).outcomes is None
    assert played.move("roll", dealers).multiples == [paid]


def test_a_level_round_goes_to_nobody_and_most_rounds_ends_once_it_is_decided():
    played = Played("contest", "d20", "rounds: 5", "winner: most rounds")
    assert played.on_turn == (0, 1)
    assert played.throws(9, 9, 3, 4, 3, 4).outcomes is None
    assert played.throws(3, 4).outcomes == (LOST, WON) and played.state.scores == (0, 3)


def test_points_go_by_the_best_line_and_lowest_can_win():
    played = Played("contest", "d20", "rounds: 2", "points: 2-9 = 1, even = 2, 20 = 5")
    assert played.throws(4, 20, 11, 1).state.scores == (2, 5)
    assert Played("contest", "d20", "winner: lowest total").throws(4, 5).outcomes == (WON, LOST)


def test_rerolls_go_in_turn_from_a_seat_that_a_die_picks():
    played = Played("contest", "3d6", "winner: best hand", "rerolls: 2")
    assert played.on_turn == (DEALER,) and played.move("order", 2).on_turn == (1,)
    played.throws((1, 5, 2)).move(picking([0, 2]), 5, 3).move(picking([2]), 5)
    assert played.state.hands[1] == (5, 5, 5) and played.on_turn == (0,)
    assert played.throws((1, 2, 3)).move("stand").outcomes == (WON, LOST)


def test_only_those_who_tie_roll_again_until_one_is_highest():
    played = Played("contest", "d6", seats=4).throws(6, 2, 6, 6)
    assert played.on_turn == (0, 2, 3) and played.throws(15, 10, 15).on_turn == (0, 3)
    assert played.throws(1, 20).outcomes == (LOST, LOST, LOST, WON)


def test_a_split_is_shared_or_where_all_are_level_a_draw():
    assert Played("contest", "d6", "tie: split", seats=3).throws(6, 2, 6).outcomes == (
        WON,
        LOST,
        WON,
    )
    assert Played("contest", "d6", "tie: split").throws(3, 3).outcomes == (TIED, TIED)


def test_a_dare_scores_nothing_past_its_limit_or_on_its_bust_and_turns_add_up():
    played = Played("dare", "d6", "start: 2", "limit: 11", "bust: 1", "rounds: 2").move("order", 1)
    played.move("roll", 1).move("roll", 5, 6)  # the second stands by itself, on the limit
    played.move("roll", 4, 4).move("stand").move("roll", 4, 4).move("roll", 4)
    assert (played.state.scores, played.outcomes) == ((8, 11), (LOST, WON))


def test_an_ace_counts_as_whichever_is_better():
    played = Played("dare", "d10", "start: 2", "limit: 21", "ace: 1 or 11").move("order", 1)
    played.move("roll", 1, 1).move("stand").move("roll", 1, 5).move("roll", 9).move("stand")
    assert played.state.scores == (12, 15)


def test_a_turn_stands_after_thirty_throws():
    played = Played("dare", "d6", "bust: 1").move("order", 1).throws(*[2] * 30, move="roll")
    assert (played.state.scores, played.on_turn) == ((60, 0), (1,))


def test_a_dealers_bust_opening_decides_nothing_until_the_guests_have_played():
    lines = "start: 2", "limit: 10", "dealer: stands on 7", "pays: 3"
    played = Played("dare", "d6", *lines).move("deal", 1, 1, 4, 4, 6, 6)
    assert played.on_turn == (0,) and played.move("stand").move("roll", 3).multiples == [3, 0]
    played = Played("dare", "d6", *lines).move("deal", 3, 4, 4, 4, 1, 2).move("stand").move("stand")
    assert played.move("draw", 4).multiples == [1, 3]


def test_a_race_is_judged_once_its_round_is_finished_and_lives_go_first():
    played = Played("race", "d6", "goal: 5", "out: 6", seats=3)
    assert played.throws(6, 5).outcomes is None
    assert played.throws(4).outcomes == (LOST, WON, LOST)
    assert Played("race", "d6", "goal: 5").throws(5, 6).outcomes == (LOST, WON)


def test_what_is_needed_rises_and_the_last_to_go_together_tie():
    played = Played("race", "d20", "need: 8 rising 2", "tie: split", seats=3).throws(7, 8, 8)
    assert played.on_turn == (1, 2) and played.throws(9, 9).outcomes == (LOST, WON, WON)


def test_a_passed_die_shrinks_at_each_throw_and_starts_afresh_with_a_lost_life():
    played = Played("race", "d1000", "shrink: passed", "out: 1", "lives: 2").move("order", 2)
    assert played.throws(40).state.sides == (40, 40) and played.on_turn == (0,)
    assert played.throws(1).state.sides == (1000, 1000)
    assert played.throws(7, 1).outcomes == (LOST, WON)


def test_ones_own_die_shrinks_alone():
    assert Played("race", "d100", "shrink: own", "out: 1").throws(40, 9).state.sides == (40, 9)


def test_those_still_in_after_a_hundred_rounds_tie():
    played = Played("race", "d6", "wins: 6", "tie: split").throws(*[2] * 199)
    assert played.outcomes is None and played.throws(2).outcomes == (TIED, TIED)
