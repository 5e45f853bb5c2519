"""How close each game says that it was."""

import pytest

from bot.games import BUILT_IN, blackjack, craps, darts, splendarr
from bot.money import Currency
from bot.wording import say


def rolled(*totals):
    return BUILT_IN["craps"].finish(craps.State(1, 3, tuple((total - 1, 1) for total in totals)))


def dealt(*hands, dealer, ties_push=True):
    return BUILT_IN["blackjack"].finish(blackjack.State(hands, ties_push, False, dealer))


def thrown(*throws):
    """The first seat has won."""
    return BUILT_IN["darts"].finish(darts.State(throws, (), tuple(range(len(throws))), (0,)))


def drawn(*winners, conceded=None):
    state = splendarr.State(False, False, None, None, winners=winners, conceded=conceded)
    return BUILT_IN["splendarr"].finish(state)


CLOSEST_FIRST = [
    (thrown((2, 2, 2, 9), (2, 2, 2, 3)), "on a tie-break after 3 points each"),
    (dealt((10, 11), dealer=(10, 5, 6)), "with only a blackjack between two 21s"),
    (dealt((10, 9), dealer=(10, 9), ties_push=False), "on a tie at 19"),
    (drawn(0, 1, 0, 1, 0, 1, 1), "4 rounds to 3"),
    (thrown((2, 2, 10), (1, 1, 1), (2, 2, 2)), "4 to 3"),
    (rolled(4, 5, 6, 4), "making the point of 4 on the very last roll"),
    (dealt((10, 2), (10, 9), (10, 10), dealer=(10, 10)), "19 to 20"),
    (rolled(4, 6, 6, 5), "needing 4 from the last roll and getting 5"),
    (rolled(4, 5, 4), "making the point of 4 with 1 roll to spare"),
    (drawn(*[0] * 7), "7 rounds to 0"),
]


@pytest.mark.parametrize(("finish", "words"), CLOSEST_FIRST)
def test_each_finish_says_how_it_went(finish, words):
    assert say(finish.how, Currency()) == words


def test_gaps_compare_across_games():
    gaps = [finish.gap for finish, _ in CLOSEST_FIRST]
    assert gaps == sorted(gaps)


def test_the_runner_up_at_darts_lasted_longest_in_the_tie_break():
    assert thrown((2, 2, 2, 9, 5), (2, 2, 2, 8), (2, 2, 2, 9, 4)).rivals == (2,)


def test_some_endings_are_not_close_at_all():
    busts = dealt((11, 11), dealer=(10, 10)), dealt((10, 11), dealer=(11, 11))
    tie, concession = dealt((10, 9), dealer=(10, 9)), drawn(0, 1, conceded=0)
    assert {rolled(7), rolled(4, 7), *busts, tie, concession} == {None}
