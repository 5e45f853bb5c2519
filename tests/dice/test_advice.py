"""Each offer is taken from the sentence that a player reads, and rolled."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.rolling import roll_request
from bot.errors import Refusal
from bot.wording import SENTENCES
from tests.support.dice import Dice
from tests.support.refusals import refused, words_of

OFFERS = ("meant", "added", "joined", "at_least", "above")


def readings_offered(fact):
    written = re.findall("`([^`]+)`", words_of(fact))
    offers = [fact.values[name] for name in OFFERS if name in fact.values]
    assert set(offers) <= set(written)
    return [roll_request(offer, Dice()).reading for offer in offers]


@pytest.mark.parametrize(
    ("typed", "kind", "readings"),
    [
        ("4d6 d4", "sign_missing", ["4d6 + 1d4"]),
        ("4d6 D 4 fire", "sign_missing", ["4d6 + 1d4"]),
        ("4d6 d1 d4 d%", "sign_missing", ["4d6dl1 + 1d4 + 1d100"]),
        ("4d6k3 dF", "sign_missing", ["4d6kh3 + 1dF"]),
        ("d20 adv d4", "sign_missing", ["2d20kh1 + 1d4"]),
        ("1d20 1d4", "sign_missing", ["1d20 + 1d4"]),
        ("1d6 7", "sign_missing", ["1d6 + 7"]),
        ("4d6 d2", "spaced_die_unclear", ["4d6 + 1d2", "4d6dl2"]),
        ("8d6 [fire] d4", "spaced_die_unclear", ["8d6 + 1d4", "8d6dl4"]),
        ("1d20+5 d4", "spaced_die_unclear", ["1d20 + 5 + 1d4", "1d20 + 5d4"]),
        ("d20+4 d6k3", "space_before_die", ["1d20 + 4d6kh3"]),
        ("6 4d6", "repeat_needs_mark", ["6#4d6"]),
        ("6 4d6 k3", "repeat_needs_mark", ["6#4d6kh3"]),
        ("5d10>7", "count_unclear", ["5d10t7", "5d10t8"]),
        ("5d10>=7", "count_needs_target", ["5d10t7"]),
        ("10d6 >> 4", "count_needs_target", ["10d6t4"]),
        ("d20+5 >= 15", "cannot_compare", ["1d20 + 5"]),
        ("2d6>7", "cannot_compare", ["2d6"]),
        ("d20 stealth +5", "roll_split_by_words", ["1d20 + 5"]),
        ("d20 stealth adv", "roll_split_by_words", ["2d20kh1"]),
        ("stealth d20+5", "roll_split_by_words", ["1d20 + 5"]),
        ("2d6 fire + 1d4 cold", "roll_split_by_words", ["2d6 + 1d4"]),
    ],
)
def test_a_refusal_offers_what_was_meant(typed, kind, readings):
    with refused(kind) as caught:
        roll_request(typed, Dice())
    assert readings_offered(caught.value.fact) == readings


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        *((each, "d20+3") for each in ("mod 3", "MOD3", "mod:3", "(modifier = 3)", "mod +3")),
        *((each, "d20+3") for each in ("plus 3", "dex 3", "to hit, with a bonus of 3")),
        *((each, "d20-2") for each in ("mod -2", "minus 2", "penalty 2", "penalty -2")),
        ("str 3 prof 2", "d20+3+2"),
    ],
)
def test_a_modifier_in_words_is_offered_with_its_sign(words, meant):
    with refused("roll_split_by_words", f"`{meant}`"):
        roll_request(f"d20 {words}", Dice())


@pytest.mark.parametrize(
    ("typed", "total", "kind", "readings"),
    [
        ("+d20", 2, "plus_is_not_advantage", ["2d20kh1"]),
        ("-d20+3", 1, "minus_is_not_disadvantage", ["2d20kl1 + 3"]),
        ("3 d20+5", 11, "rolled_once", ["3#1d20 + 5"]),
        ("6x4d6k3", 36, "rolled_once", ["6#4d6kh3"]),
        ("4d6k3 x6", 36, "rolled_once", ["6#4d6kh3"]),
        ("4d6 ! fire", 8, "comment_is_not_explosion", ["4d6!"]),
        ("4d6++2", 10, "doubled_sign", []),
        ("W4", 2, "letter_is_a_die", []),
        ("d6+2к6", 6, "letter_is_a_die", []),
        ("4d6d4", 0, "every_die_dropped", []),
    ],
)
def test_a_hint_leaves_the_total_alone(typed, total, kind, readings):
    rolled = roll_request(typed, lambda sides: 2)
    (hint,) = rolled.notes
    assert (rolled.results[0].total, hint.kind, readings_offered(hint)) == (total, kind, readings)


@pytest.mark.parametrize("typed", ["3d20+5", "2*d6", "d6x100", "+d20 adv", "3 d 6", "d20+5 ! hit"])
def test_a_plain_roll_has_no_hint(typed):
    assert roll_request(typed, Dice()).notes == []


@pytest.mark.parametrize(
    "kind", ["roll_unreadable", "roll_stops_early", "modifier_among_words", "every_die_dropped"]
)
def test_the_examples_in_a_sentence_roll(kind):
    examples = re.findall(r"`([^`\n]*d\d[^`\n]*)`", SENTENCES[kind].rpartition("```")[2])
    assert examples and all(roll_request(example, Dice()).results for example in examples)


WORDS = ["4d6", "d20", "d4", "6", "+", "-", "x", ">7", "k3", "adv", "fire", "!", " ", " ", " "]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(WORDS), max_size=7).map("".join))
def test_whatever_is_offered_rolls(typed):
    try:
        facts = roll_request(typed, Dice()).notes
    except Refusal as refusal:
        facts = [refusal.fact]
    assert all(reading for fact in facts for reading in readings_offered(fact))
