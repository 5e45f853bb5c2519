import random
from collections import Counter

import pytest

from bot.games.bracket import FINAL, Bracket, bouts_after, round_of, shuffled
from tests.support.dice import Dice

SIZES = range(3, 65)


def test_five_have_three_byes_and_four_bouts():
    bracket = Bracket("abcde")
    assert [bracket.sides(bout) for bout in (4, 5, 6, 7)] == [
        ("a", None),
        ("d", "e"),
        ("b", None),
        ("c", None),
    ]
    assert bracket.to_play == [5, 3]
    played = Bracket("abcde", {5: "e", 3: "c", 2: "e", FINAL: "c"})
    assert played.places == {"c": 1, "e": 2, "a": 3, "b": 3, "d": 5}


@pytest.mark.parametrize("size", SIZES)
def test_byes_fall_in_the_first_round_and_never_meet(size):
    bracket = Bracket(range(size))
    first_round = [bout for bout in bracket.bouts if round_of(bout) == bracket.size]
    seated = [side for bout in first_round for side in bracket.sides(bout) if side is not None]
    assert sorted(seated) == list(range(size))
    assert all(bracket.sides(bout) != (None, None) for bout in first_round)
    byes = [bout for bout in bracket.bouts if bracket.is_bye(bout)]
    assert set(byes) <= set(first_round) and len(byes) == bracket.size - size < size


@pytest.mark.parametrize("size", SIZES)
def test_it_ends_with_one_place_each_through_withdrawals_and_corrections(size):
    chance, results, withdrawn = random.Random(size), {}, []
    for _ in range(20 * size):
        bracket = Bracket(range(size), results, withdrawn)
        if bracket.champion is not None:
            break
        assert bracket.to_play, "it has stuck"
        playing = [side for bout in bracket.to_play for side in bracket.sides(bout)]
        assert len(set(playing)) == len(playing) and all(map(bracket.is_still_in, playing))
        correctable = [bout for bout in results if not results.keys() & bouts_after(bout)]
        luck = chance.random()
        if luck < 0.15:
            withdrawn.append(chance.choice([*filter(bracket.is_still_in, range(size))]))
        elif luck < 0.3 and correctable:
            del results[chance.choice(correctable)]
        else:
            bout = chance.choice(bracket.to_play)
            results[bout] = chance.choice(bracket.sides(bout))
    assert sorted(bracket.places) == list(range(size))
    sharing = Counter(bracket.places.values())
    assert (sharing[1], sharing[2], sharing[3]) == (1, 1, 1 if size == 3 else 2)
    assert all(winner in bracket.sides(bout) for bout, winner in results.items())


def test_somebody_who_withdraws_while_waiting_forfeits_the_bout_that_they_have_reached():
    waiting = Bracket("abc", withdrawn="a")
    assert waiting.to_play == [3] and waiting.champion is None
    assert Bracket("abc", {3: "c"}, "a").places == {"c": 1, "a": 2, "b": 3}


def test_of_two_who_have_withdrawn_the_later_goes_through():
    assert Bracket("abcd", withdrawn="da").winner(2) == "a"


def test_every_order_is_as_likely_to_be_drawn():
    orders = [shuffled(3, Dice(first, second)) for first in (1, 2, 3) for second in (1, 2)]
    assert len({*map(tuple, orders)}) == 6
