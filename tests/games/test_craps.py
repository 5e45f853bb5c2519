from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest

from bot.games.banked import odds_of
from bot.games.craps import Craps, CrapsRules
from bot.games.game import DEALER, Outcome
from tests.support.dice import Dice, totals
from tests.support.games import started

GAME = Craps()
WAYS = Counter(map(sum, product(range(1, 7), repeat=2)))


def chance_of_winning(state):
    if outcomes := GAME.outcomes(state):
        return Fraction(outcomes[0] is Outcome.WON)
    return sum(
        Fraction(ways, 36)
        * chance_of_winning(GAME.play(state, DEALER, "roll", Dice(*totals(total))))
        for total, ways in WAYS.items()
    )


@pytest.mark.parametrize(
    ("rolls", "chance"), [(3, Fraction(165325, 419904)), (2, Fraction(689, 1944))]
)
def test_enumerating_the_real_game_gives_the_exact_odds(rolls, chance):
    rules = CrapsRules(point_rolls=rolls)
    assert chance_of_winning(started(GAME, rules, 1)) == chance
    assert GAME.odds(rules, "")[:2] == (chance, 0)


@pytest.mark.parametrize(
    ("rolls", "payout", "percent"),
    [(3, "1.5", -40.94), (3, "2.5", -1.57), (2, "1.5", -46.84), (2, "2.5", -11.39)],
)
def test_expected_gain(rolls, payout, percent):
    rules = CrapsRules(point_rolls=rolls, payout=Decimal(payout))
    assert round(float(odds_of(GAME, rules).gain) * 100, 2) == percent


@pytest.mark.parametrize("total", range(2, 13))
def test_the_first_roll(total):
    state = GAME.play(started(GAME, CrapsRules(), 2), DEALER, "roll", Dice(*totals(total)))
    expected = {7: "won", 11: "won", 2: "lost", 3: "lost", 12: "lost"}.get(total)
    assert GAME.outcomes(state) == (expected and (expected, expected))
    assert state.point == (None if expected else total)
