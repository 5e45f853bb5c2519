from fractions import Fraction

from bot.games.darts import AVERAGE_POINTS, Darts, ring_of
from bot.games.game import DEALER, Rules
from tests.support.dice import Dice
from tests.support.games import started

GAME = Darts()


def played(seats, order, throws=()):
    dice = Dice(*order)
    state = GAME.play(started(GAME, Rules(), seats), DEALER, "order", dice)
    assert not dice.loaded
    for face in throws:
        state = GAME.play(state, state.thrower, "throw", Dice(face))
    return state


def test_every_face_scores_as_the_rules_say():
    assert [ring_of(face).points for face in range(1, 21)] == [0] + [1] * 8 + [2] * 6 + [3] * 4 + [
        5
    ]
    assert Fraction(37, 20) == AVERAGE_POINTS


def test_ties_for_order_are_rolled_again_the_higher_tie_first():
    state = played(5, [5, 18, 5, 18, 10, *(7, 7), *(2, 9), *(12, 3)])
    assert state.order == (3, 1, 4, 0, 2)
    assert state.order_rolls[3] == (18, 7, 9)


def test_three_rounds_keep_the_same_order():
    state = played(2, [3, 17], [11, 20, 1, 2, 16])
    assert (state.throws, state.thrower) == (((20, 2), (11, 1, 16)), 0)
    assert GAME.outcomes(GAME.play(state, 0, "throw", Dice(1))) == ("won", "lost")


def test_a_tie_break_goes_by_the_number_and_not_the_ring():
    assert GAME.outcomes(played(2, [20, 1], [5] * 6 + [10, 15])) == ("lost", "won")


def test_only_those_still_tied_for_highest_throw_again():
    state = played(4, [20, 15, 10, 5], [9, 9, 9, 1] * 3 + [12, 4, 12])
    assert (state.contenders, state.thrower) == ((0, 2), 0)
    state = GAME.play(GAME.play(state, 0, "throw", Dice(1)), 2, "throw", Dice(2))
    assert GAME.outcomes(state) == ("lost", "lost", "won", "lost")


def test_darts_are_listed_as_they_were_thrown():
    faces = [9, 2, 8, 7, 1, 6, 5, 3, 4, 12, 12, 20]
    darts = played(3, [5, 10, 15], faces).darts
    assert [dart.face for dart in darts] == faces
    assert [dart.seat for dart in darts if dart.breaks_tie] == [2, 0, 2]
