"""The bracket shows everybody who is still in, with no plaque on another and no name confused."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from bot.games.bracket import Bracket
from bot.ui.pictures import bracket as picture
from bot.ui.pictures.marks import WIDTH


@pytest.mark.parametrize("count", [3, 5, 9, 16, 17, 33, 64])
def test_every_open_bout_and_survivor_has_a_place_of_its_own(count):
    bracket, dice = Bracket(range(count)), random.Random(count)
    while bracket.to_play:
        plan = picture.plan_for(bracket)
        width, height, _ = plan.plaque
        assert set(bracket.to_play) <= plan.bouts.keys()
        seen = {side for bout in plan.bouts for side in bracket.sides(bout)}
        assert set(filter(bracket.is_still_in, range(count))) <= seen
        for x, y in plan.bouts.values():
            assert width / 2 < x < WIDTH - width / 2
            assert height / 2 < y < plan.height - height / 2
        for (x, y), (other_x, other_y) in combinations(plan.bouts.values(), 2):
            assert abs(x - other_x) > width or abs(y - other_y) > height
        bout = dice.choice(bracket.to_play)
        bracket = replace(bracket, results={**bracket.results, bout: bracket.sides(bout)[0]})


def test_names_are_cut_where_they_differ_or_else_left_to_the_key():
    names = ["Brynja Ironhand", "Reginald the Bold", "Reginald the Red", "Wren", "Wren 🐉", "שרה"]
    plaque = picture.plan_for(Bracket(range(64))).plaque
    assert picture.labels(dict(enumerate(names)), plaque) == {
        0: "Brynja",
        1: "...Bold",
        2: "...Red",
    }


def test_a_forfeit_is_not_drawn_as_a_defeat():
    beaten, withdrawn = Bracket(range(4), {2: 0}), Bracket(range(4), {}, [3])
    plan, names = picture.plan_for(beaten), dict(enumerate("ABCD"))
    one, other = (picture.draw(it, plan, names, {4: "", 2: ""}) for it in (beaten, withdrawn))
    assert one != other
