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
        ("[1d6]*2", [4], "(1d6) × 2", 8),
        ("3d10 d1", [1, 5, 9], "3d10dl1", 14),
        ("4d6 dl2", [6, 1, 4, 3], "4d6dl2", 10),
        ("2 d6 + 2 d8", [1, 2, 3, 4], "2d6 + 2d8", 10),
        ("3w20", [1, 2, 3], "3d20", 6),
        ("W20 with adv", [3, 17], "2d20kh1", 17),
        ("1к6", [4], "1d6", 4),
        ("2Д6", [4, 5], "2d6", 9),
        ("2d6r1", [1, 1, 4], "2d6ro1", 5),
        ("2d6 r2", [1, 2, 2, 5], "2d6ro<3", 7),
        ("2d6ro2", [1, 2, 2], "2d6ro2", 3),
        ("2d6ro<3", [2, 1, 3], "2d6ro<3", 4),
        ("d6ro1ro2", [1, 2], "1d6ro1ro2", 2),
        ("2d6rr1", [1, 1, 1, 4, 2], "2d6rr1", 6),
        ("d6 ir2", [1, 2, 3], "1d6rr<3", 3),
        ("3d6r1k2", [1, 5, 2, 3], "3d6ro1kh2", 8),
        ("d20r1 adv", [1, 9, 4], "2d20ro1kh1", 9),
        ("5d10t7", [7, 6, 10, 1, 8], "5d10t7", 3),
        ("2d10 t8 ie10 + 1", [10, 8, 7], "2d10!t8 + 1", 3),
        ("3d10k1t7", [7, 8, 9], "3d10kh1t7", 1),
        ("2d6e6", [6, 6, 1, 2], "2d6!", 15),
        ("2d6 e", [6, 1, 2], "2d6!", 9),
        ("d6e5", [5, 6], "1d6e5", 11),
        ("d6 ie5", [5, 6, 1], "1d6e>4", 12),
        ("d6r1!", [1, 6, 1, 2], "1d6ro1!", 8),
    ],
)
def test_notation(typed, faces, reading, total):
    dice = Dice(*faces)
    (result,) = roll_request(typed, dice).results
    assert (result.reading, result.total, len(dice.loaded)) == (reading, total, 0)
    shown = [die for part in result.working if isinstance(part, tuple) for die in part]
    assert len(shown) == len(faces)
    assert roll_request(reading, Dice(*faces)).results[0].total == total


def test_a_repeat_rolls_afresh_each_time():
    rolled = roll_request("3#d20 adv", Dice(1, 2, 4, 3, 5, 6))
    assert [result.total for result in rolled.results] == [2, 4, 6]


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
        ("d6rr<7", "never_stops", ""),
        ("d1rr1", "never_stops", ""),
        ("d6ie1", "never_stops", ""),
        ("d2rr1rr2", "too_many_dice", ""),
        ("d2rr1!", "too_many_dice", ""),
        ("d1000000ir999999", "too_many_dice", ""),
        ("501d6r6", "too_many_dice", ""),
        ("2d6t7", "no_such_face", ""),
        ("d6ro<1", "no_such_face", ""),
        ("4dFr1", "fate_has_no_numbers", ""),
        ("5d10t7t8", "two_targets", ""),
        ("4d6к3", "roll_unreadable", ""),
        ("8d6 mi2", "roll_unreadable", ""),
        ("5d10 t8 f1", "roll_unreadable", ""),
        ("1.5d6", "roll_unreadable", "1.5d6\n ^"),
        ("d20 adv + dex", "roll_unreadable", "d20 adv + dex\n          ^"),
        ("d20 + dex", "roll_unreadable", "d20 + dex\n      ^"),
        ("d20 +5 adv dis", "roll_unreadable", "d20 +5 adv dis\n       ^"),
        ("a great many words", "roll_unreadable", "a great many…\n^"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(typed, kind, saying):
    with refused(kind, saying):
        roll_request(typed, Dice())


PIECES = [*"0123456789d%f+-*/()!# k", "kh", "dl", "adv", "dis", "d6", "2d20", "100", "999d9", "25#"]
PIECES += [*"rtew<>[]x`", "rr", "ie", " fire", " d4"]


@pytest.mark.parametrize("examples", [200, pytest.param(1500, marks=pytest.mark.slow)])
def test_any_text_gives_a_result_or_a_refusal(examples):
    @settings(max_examples=examples)
    @given(st.text(max_size=210) | st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
    def check(typed):
        try:
            rolled = roll_request(typed, Dice())
        except Refusal as refusal:
            assert len(words_of(refusal.fact)) < 600
        else:
            assert roll_card("Brynja", rolled).room >= 0

    check()


@pytest.mark.parametrize(
    "typed",
    [
        "-" * 199 + "1",
        "1+" * 99 + "1",
        "25#" + "d6+" * 39 + "d6",
        "+d99" + "".join(f"ro{face}" for face in range(10, 59)),
    ],
)
def test_the_longest_requests_work(typed):
    assert roll_card("Brynja", roll_request(typed, Dice(), "*" * 200)).room >= 0


@pytest.mark.parametrize("typed", ["d20+5 with advantage", "d20 With Adv + 5", "with advantage +5"])
def test_advantage_can_be_asked_for_in_words(typed):
    assert roll_request(typed, Dice(3, 17)).results[0].total == 22
