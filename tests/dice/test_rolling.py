import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.rolling import roll_request
from bot.errors import Refusal
from bot.ui.cards.dice_cards import roll_card
from tests.support.dice import Dice
from tests.support.refusals import refused, words_of


@pytest.mark.parametrize(
    ("typed", "faces", "reading", "total"),
    [
        ("2d6+3", [2, 5], "2d6 + 3", 10),
        (" D 20 ", [7], "1d20", 7),
        ("d%", [100], "1d100", 100),
        ("4dF", [1, 2, 3, 3], "4dF", 1),
        ("4d6k3", [6, 1, 4, 3], "4d6kh3", 13),
        ("4d6KL", [6, 1, 4, 3], "4d6kl1", 1),
        ("4d6d1", [6, 1, 4, 3], "4d6dl1", 13),
        ("4d6dh2", [6, 1, 4, 3], "4d6dh2", 4),
        ("5d6dl1dh1", [6, 1, 4, 3, 3], "5d6dl1dh1", 10),
        ("2d6!", [6, 6, 1, 2], "2d6!", 15),
        ("2d6!k2", [6, 1, 2], "2d6!kh2", 8),
        ("d20+5 adv", [3, 17], "2d20kh1 + 5", 22),
        ("1d20 dis + 5", [3, 17], "2d20kl1 + 5", 8),
        ("d20disadvantage", [3, 17], "2d20kl1", 3),
        ("1d4+1d20adv", [2, 3, 17], "1d4 + 2d20kh1", 19),
        ("adv", [3, 17], "2d20kh1", 17),
        ("ADV+2", [3, 17], "2d20kh1 + 2", 19),
        ("adv d8", [3, 7], "2d8kh1", 7),
        ("2+3*4", [], "2 + 3 × 4", 14),
        ("(1d4 – 3) × 2", [1], "(1d4 − 3) × 2", -4),
        ("10−3—2", [], "10 − 3 − 2", 5),
        ("-d4 x 7÷2", [1], "−1d4 × 7 ÷ 2", -4),
        ("２ｄ６", [1, 1], "2d6", 2),
    ],
)
def test_notation(typed, faces, reading, total):
    dice = Dice(*faces)
    (result,) = roll_request(typed, dice)
    assert (result.reading, result.total, len(dice.loaded)) == (reading, total, 0)


def test_a_repeat_rolls_afresh_each_time():
    assert [result.total for result in roll_request("3#d20 adv", Dice(1, 2, 4, 3, 5, 6))] == [
        2,
        4,
        6,
    ]


@pytest.mark.parametrize(
    ("typed", "kind", "saying"),
    [
        ("1d1!", "cannot_explode", ""),
        ("9999999d999999999", "dice_out_of_range", ""),
        ("9999999d6", "too_many_dice", "more than 1,000 dice"),
        ("2#501d6", "too_many_dice", "more than 1,000 dice"),
        ("900d2!", "too_many_dice", "more than 1,000 dice"),
        ("(" * 500 + "1" + ")" * 500, "roll_too_long", "200 characters"),
        ("(" * 90 + "1" + ")" * 90, "brackets_too_deep", "20 deep"),
        ("1/(d1-1)", "divides_by_zero", ""),
        ("9" * 30, "total_too_large", "18 digits"),
        ("2d6k3", "too_few_to_select", "needs 3 dice"),
        ("2d6 adv", "advantage_needs_one_die", ""),
        ("d6+d8 adv", "advantage_needs_one_die", ""),
        ("d20adv5", "roll_unreadable", ""),
        ("0d6", "dice_out_of_range", ""),
        ("99#d6", "repeats_out_of_range", "1–25 times"),
        ("2d6+", "roll_stops_early", ""),
        ("", "roll_stops_early", ""),
        ("1d6 7", "roll_unreadable", "1d6 7\n    ^"),
        ("1.5d6", "roll_unreadable", "1.5d6\n ^"),
        ("1d8+2 [fire]", "roll_unreadable", "1d8+2 [fire]\n      ^"),
        ("d20 adv + 5 hit", "roll_unreadable", "d20 adv + 5 hit\n            ^"),
        ("d20 +5 adv dis", "roll_unreadable", "d20 +5 adv dis\n       ^"),
        ("d6 and a great many words", "roll_unreadable", "d6 and a great …\n   ^"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(typed, kind, saying):
    with refused(kind, saying):
        roll_request(typed, Dice())


PIECES = [*"0123456789d%f+-*/()!# k", "kh", "dl", "adv", "dis", "d6", "2d20", "100", "999d9", "25#"]


@settings(max_examples=1500)
@given(st.text(max_size=210) | st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_gives_a_result_or_a_refusal(typed):
    try:
        results = roll_request(typed, Dice())
    except Refusal as refusal:
        assert len(words_of(refusal.fact)) < 300
    else:
        assert roll_card("Brynja", "", results).room >= 0


@pytest.mark.parametrize("typed", ["-" * 199 + "1", "1+" * 99 + "1", "25#" + "d6+" * 39 + "d6"])
def test_the_longest_requests_work(typed):
    assert roll_card("Brynja", "*" * 200, roll_request(typed, Dice())).room >= 0


@pytest.mark.parametrize("typed", ["d20+5 with advantage", "d20 With Adv + 5", "with advantage +5"])
def test_advantage_can_be_asked_for_in_words(typed):
    assert roll_request(typed, Dice(3, 17))[0].total == 22
