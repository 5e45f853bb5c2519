from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from bot.games import splendarr
from bot.games.game import CONCEDE, DEALER, PLAY_OUT
from bot.games.splendarr import Draw, Splendarr, SplendarrRules
from tests.support.dice import Dice, reds, stones, toss
from tests.support.games import started

GAME = Splendarr()


def fresh(one_by_one=False, **rules):
    return started(GAME, SplendarrRules(**rules), 2, one_by_one=one_by_one)


def laid(state, first, second):
    return GAME.play(GAME.play(state, 0, str(first), Dice()), 1, str(second), Dice())


def drawn(state, first, second, faces):
    state, dice = laid(state, first, second), Dice(*faces)
    while dice.loaded:
        state = GAME.play(state, DEALER, GAME.idle_move(state, DEALER), dice)
    return state


@pytest.mark.parametrize(
    ("swords", "red", "verdict"),
    [
        ((3, 5), 3, (0, "hammers")),
        ((3, 5), 4, (1, "fell")),
        ((3, 5), 6, (None, "both_fell")),
        ((4, 4), 2, (None, "equal_hammers")),
    ],
)
def test_worked_examples(swords, red, verdict):
    assert drawn(fresh(), *swords, reds(red)).draw.verdict == verdict


def test_every_pair_of_splits_against_every_count_of_red_stones():
    for first, second, red in product(range(8), repeat=3):
        hammers = {side: 7 - swords for side, swords in enumerate((first, second)) if swords >= red}
        best = [side for side in hammers if hammers[side] == max(hammers.values())]
        state = drawn(fresh(), first, second, reds(red))
        assert (state.winners, state.replays) == ((tuple(best), 0) if len(best) == 1 else ((), 1))
        assert state.laid == (None, None)


def test_the_white_stone_comes_in_7_draws_of_19():
    """Tries every face of every die, merging the draws that leave the same bag."""
    bags = {(): (laid(fresh(one_by_one=True), 3, 3), Fraction(1))}
    for left in range(19, 12, -1):
        following = {}
        for (state, chance), face in product(bags.values(), range(1, left + 1)):
            after = GAME.play(state, DEALER, "stone", {left: face}.__getitem__)
            bag = tuple(sorted(after.draw.stones))
            following[bag] = (after, following.get(bag, (0, 0))[1] + chance / left)
        bags = following
    white = sum(chance for bag, (_, chance) in bags.items() if "white" in bag)
    assert white == splendarr.WHITE_CHANCE == Fraction(7, 19)
    assert Fraction(429, 2048) == splendarr.TIED_TOSS_CHANCE


def test_the_white_stone_discounts_all_else_and_a_tied_toss_is_tossed_again():
    state = drawn(fresh(), 7, 0, stones("rrwrrrr") + toss(4, 4) + toss(2, 3))
    assert (state.draw.tosses, state.winners, state.replays) == (((4, 4), (2, 3)), (1,), 0)


@pytest.mark.parametrize(("stop", "rounds"), [(False, 7), (True, 4)])
def test_all_seven_rounds_are_played_unless_the_house_rule_says_stop(stop, rounds):
    state = drawn(fresh(stop_when_decided=stop), 4, 4, reds(0))
    for _ in range(rounds):
        assert GAME.outcomes(state) is None
        state = drawn(state, 3, 5, reds(3))
    assert GAME.outcomes(state) == ("won", "lost")


def test_the_idle_move_is_four_swords_and_then_the_previous_split():
    assert GAME.idle_move(fresh(), 0) == "4"
    assert [GAME.idle_move(drawn(fresh(), 0, 6, reds(1)), side) for side in (0, 1)] == ["0", "6"]


def test_laying_is_final_but_a_side_can_still_concede():
    state = GAME.play(fresh(), 0, "2", Dice())
    assert GAME.moves(state, 0) == (CONCEDE,)
    assert GAME.outcomes(GAME.play(state, 0, CONCEDE, Dice())) == ("lost", "won")


@pytest.mark.parametrize(("leader", "swords"), [(0, (3, 5)), (1, (5, 3))])
def test_a_side_with_four_wins_cannot_concede(leader, swords):
    state = fresh()
    for _ in range(4):
        assert CONCEDE in GAME.moves(state, leader)
        state = drawn(state, *swords, reds(3))
    assert GAME.moves(state, leader) == (*"01234567", PLAY_OUT)
    state = laid(state, 3, 3)
    assert [GAME.moves(state, each) for each in (leader, 1 - leader)] == [
        (PLAY_OUT,),
        (CONCEDE, PLAY_OUT),
    ]


def test_a_decided_game_is_played_out_with_any_bars_that_are_laid_and_then_the_same_again():
    state = fresh()
    for _ in range(4):
        assert PLAY_OUT not in GAME.moves(state, 0) + GAME.moves(state, 1)
        state = drawn(state, 3, 5, reds(3))
    state = GAME.play(state, 0, "2", Dice())
    state = GAME.play(state, 1, PLAY_OUT, Dice(*reds(3), *reds(6), *reds(2), *reds(4)))
    assert (state.winners, state.replays, state.draw.swords) == ((0, 0, 0, 0, 1, 0, 1), 1, (2, 5))
    assert GAME.outcomes(state) == ("won", "lost")


@pytest.mark.parametrize("viewer", [None, 1, DEALER])
def test_one_sides_secret_changes_nobody_elses_view(viewer):
    for before in (fresh(), drawn(fresh(), 3, 5, reds(3))):
        assert len({GAME.view(laid(before, swords, 4), viewer) for swords in range(8)}) == 1
        assert len({GAME.view(laid(before, swords, 4), 0) for swords in range(8)}) == 8


def test_the_house_lays_three_for_money_and_varies_in_friendly_games():
    def choices(friendly, guest_swords):
        state = started(GAME, SplendarrRules(), 2, house_seat=1, friendly=friendly)
        state = GAME.play(state, 0, str(guest_swords), Dice())
        return [GAME.idle_move(replace(state, replays=count), 1) for count in range(30)]

    assert set(choices(False, 2)) == {"3"}
    assert len(set(choices(True, 2))) > 2
    assert all(choices(True, swords) == choices(True, 0) for swords in range(8))


def test_no_split_beats_the_houses_on_average():
    for swords in range(8):
        lead = 0
        for red in range(8):
            colours = ("red",) * red + ("black",) * (7 - red)
            winner, _ = Draw((swords, splendarr.EQUILIBRIUM_SWORDS), colours).verdict
            lead += comb(9, red) * comb(9, 7 - red) * {0: 1, 1: -1, None: 0}[winner]
        assert lead <= 0
