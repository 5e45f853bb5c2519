"""What a GM is told about a card that cannot be used."""

import tomllib
from pathlib import Path

import pytest

from bot import wording
from bot.engine.honours.leaderboards import OVERALL_RANKINGS
from bot.errors import Refusal
from bot.games.own.reading import read_card
from bot.money import Currency
from bot.ui.card import length

HOUSE, CONTEST = "house | dice: 2d6 | ", "contest | dice: 2d6 | "
DARE, RACE = "dare | dice: d6 | ", "race | dice: d6 | "
BANKED = DARE + "limit: 21 | dealer: stands on 17 | "
WORDS = " | dice: 2d2 | faces: Sun, Moon | "
# By the kind of fault: cards that have it alone, and on their last line if on any.
FAULTS = {
    "too_long": [CONTEST + "about: " + "a" * 2000, CONTEST + " " * 10_000 + "rounds: 2"],
    "misspelt": [
        "contest | dcie: d6",
        HOUSE + "bets Low: 2 pays 2",
        CONTEST + "winner: hihgest total",
        RACE + "out: od",
        RACE + "out: 1 shwoing 2",
        "race" + WORDS + "out: 2 showing moons",
    ],
    "key_unknown": [CONTEST + "author: Hob", CONTEST + "about: Old. | They say: beware"],
    "sets_no_players": [CONTEST + "players: 2-6"],
    "key_repeated": [CONTEST + "Dice: 2d6"],
    "value_missing": ["contest | dice:", HOUSE + "bet:"],
    "colon_missing": [
        "contest | dice d6",
        HOUSE + "about: Old. | Seven 7 pays 5",
        CONTEST + "about: Old. | roudns = 3",
    ],
    "line_stray": [CONTEST + "Sailors love it"],
    "key_missing": ["contest", "house | dice: d6", DARE + "bust: 1 | dealer: 17"],
    "key_unused": [CONTEST + "limit: 21", RACE + "out: 1 | bet: 1 pays 2"],
    "about_too_long": [CONTEST + "about: " + "a" * 401],
    "number_wanted": [
        *(
            CONTEST + each
            for each in (
                "rounds: 21",
                "rounds: 1.5",
                "rerolls: 3",
                "rounds: 3 lives",
                "rounds: twenty one",
                "rake: 26%",
            )
        ),
        *(RACE + each for each in ("goal: 0", "out: 1 | lives: 0", "out: 1 | lives: 21")),
        *(BANKED + each for each in ("start: 11", "stakes: 0-5", "stakes: 1-10000000001")),
        *(DARE + each for each in ("limit: 1000001", "dealer: 17 | limit: 1001")),
        DARE + "limit: 21 | dealer: stands on 22",
        BANKED + "ace: 1 or 0",
        "contest | dice: d2 | faces: 1, 1000001",
        "contest | dice: d2 | faces: 0.5, 1.5",
    ],
    "choice_wanted": [CONTEST + "tie: oldest wins"],
    "kind_unknown": ["slots"],
    "range_backwards": [RACE + "out: 3-1", BANKED + "stakes: 9-2", CONTEST + "faces: 6-1"],
    "thousands_unclear": [BANKED + "pays: 2.125", "race | dice: d1000 | out: 1,000"],
    "pays_unreadable": [BANKED + "pays: half", HOUSE + "bet: 7 pays"],
    "odds_or_fraction": [BANKED + "pays: 3/2"],
    "stakes_unreadable": [BANKED + f"stakes: {each}" for each in ("1 to 20 thousand", "5 max")],
    "any_unclear": [HOUSE + "bet: any 6 pays 2"],
    "limit_wanted": [DARE + "bust: over 20"],
    "goal_wanted": [RACE + "wins: 50+"],
    "pays_out_of_range": [BANKED + f"pays: {each}" for each in ("0.5", "10001", "1:3", "1:0")],
    "amount_missing": [HOUSE + "bet: 7", CONTEST + "points: 7"],
    "comma_missing": [HOUSE + "bet: 7 pays 2 8 pays 3", HOUSE + "bet: 7 pays 2,5,8 pays 3"],
    "too_many_parts": [CONTEST + "points: " + "7 = 1, " * 21],
    "name_too_long": [
        HOUSE + f"bet {'a' * 21}: 7 pays 2",
        f"contest | dice: d2 | faces: a, {'b' * 17}",
    ],
    "name_unseen": [HOUSE + "bet \u3164: 7 pays 2"],
    "name_has_mark": [HOUSE + "bet @here: 7 pays 2", "contest | dice: d2 | faces: :sun:, moon"],
    "name_has_backtick": [HOUSE + "bet a`b: 7 pays 2"],
    "dice_unreadable": ["contest | dice: 2d6+1", HOUSE + "bet: higher pays 2 | dealer: 17"],
    "dice_out_of_range": [f"contest | dice: {each}" for each in ("0d6", "11d6", "d1", "d1001")],
    "faces_mixed": [CONTEST + "faces: 9, 10, J, Q, K, A"],
    "faces_miscounted": [CONTEST + "faces: 0-6", CONTEST + "faces: a, b"],
    "throw_unreadable": [RACE + "out: snake eyes", RACE + "out: 1 2"],
    "throw_missing": [HOUSE + "bet: pays 2"],
    "total_or_face": [
        HOUSE + f"bet: {each} pays 2"
        for each in ("6-6", "5,6", "1 showing 5 or 6", "double 5 or 6")
    ],
    "higher_unclear": [HOUSE + "dealer: 2d6 | bet: 8 or higher pays 2"],
    "face_missing": [HOUSE + "bet: 1 showing pays 2"],
    "count_missing": ["race" + WORDS + "out: moon"],
    "face_unknown": [RACE + "out: 1 showing 7", "race" + WORDS + "out: 1 showing 1"],
    "total_impossible": [
        HOUSE + "bet: 13 pays 2",
        HOUSE + "bet: 7 or 13+ pays 2",
        "house | dice: 2d3 | faces: 1, 10, 100 | bet: 29 pays 2",
        "race | dice: 10d1000 | out: 9",
    ],
    "throw_impossible": [
        *(RACE + f"out: {each}" for each in ("pair", "run", "2 showing 1", "0 showing 1")),
        "race | dice: 3d3 | faces: 2, 4, 6 | out: run",
        "race | dice: 3d3 | faces: 2, 4, 6 | out: odd",
        "house | dice: d2 | dealer: 2d6 | bet: higher pays 2",
        "house | dice: d2 | dealer: 3d6 | bet: level pays 2",
    ],
    "throw_has_no_total": ["race" + WORDS + "out: 2", "race" + WORDS + "out: odd"],
    "dealer_wanted": [HOUSE + "bet: higher pays 2", BANKED + "bust: level"],
    "key_has_no_total": [
        "race" + WORDS + "goal: 5",
        "race" + WORDS + "need: 2",
        "house" + WORDS + "bet: pair pays 2 | dealer: d2",
    ],
    "bet_needs_name": [HOUSE + "bet Low: 2 pays 2 | bet: 7 pays 5"],
    "bet_repeated": [HOUSE + "bet Low: 2 pays 2 | bet LОW: 3 pays 2"],
    "too_many_bets": ["house | dice: d25 | bet each face: 1 showing pays 2 | bet Low: 1 pays 2"],
    "too_many_faces": ["house | dice: d26 | bet each face: 1 showing pays 2"],
    "never_pays": [HOUSE + "bet: 7 pays 1"],
    "points_with_hands": [CONTEST + "winner: best hand | points: 7 = 1"],
    "winner_has_no_total": ["contest" + WORDS + "winner: lowest total"],
    "dare_has_no_risk": [DARE + "start: 2"],
    "dare_has_no_total": [DARE + "limit: 9 | faces: a, b, c, d, e, f"],
    "faces_below_one": [BANKED + "faces: 0-5"],
    "limit_always_passed": [DARE + "start: 3 | limit: 2"],
    "ace_unreadable": [BANKED + "ace: 1", BANKED + "ace: 1 or 1"],
    "ace_is_no_face": [BANKED + "ace: 7 or 11"],
    "dealer_unreadable": [DARE + "limit: 21 | dealer: d6"],
    "key_needs_dealer": [DARE + "bust: 1 | pays: 2", DARE + "bust: 1 | stakes: 1-5"],
    "key_needs_pot": [BANKED + each for each in ("rounds: 2", "tie: split", "rake: 5%")],
    "race_has_no_end": [RACE + "tie: split"],
    "lives_never_lost": [RACE + "goal: 9 | lives: 2"],
    "cannot_shrink": [
        RACE + "out: 1 | faces: 0-5 | shrink: own",
        "race | dice: 2d6 | out: 2 | shrink: own",
    ],
    "goal_too_far": [RACE + "goal: 601"],
    "need_too_high": [RACE + "need: 7"],
    "need_unreadable": [RACE + "need: 3 falling 1"],
}


def refusal_of(text):
    with pytest.raises(Refusal) as caught:
        read_card(text.replace(" | ", "\n"))
    return caught.value.fact


def said(text):
    return wording.say(refusal_of(text), Currency())


@pytest.mark.parametrize(
    ("kind", "lines"),
    [(kind, lines) for kind in FAULTS for lines in FAULTS[kind]],
    ids=lambda each: each[-40:],
)
def test_each_fault(kind, lines):
    text = "name: A | kind: " + lines + " | dice: d6" * (lines == "slots")
    (fault,) = refusal_of(text).values["faults"]
    if fault.kind == "card_line_fault":
        assert fault.values["number"] == lines.count("|") + 2
        fault = fault.values["why"]
    assert fault.kind == f"card_{kind}"
    assert length(wording.say(fault, Currency())) < 150


def test_no_fault_goes_untested():
    file = Path(wording.__file__).with_name("cards.toml")
    kinds = {kind.removeprefix("card_") for kind in tomllib.loads(file.read_text("utf-8"))}
    assert kinds - FAULTS.keys() == {"has_faults", "line_fault", "kind_missing", "name_taken"}


@pytest.mark.parametrize(
    "name", ["Black Jack", "Сraps!", "DÁRTS", "T.i.t.l.e.s", *OVERALL_RANKINGS]
)
def test_a_name_cannot_pass_for_a_built_in_game_or_a_leaderboard(name):
    assert "a name that I already use" in said(f"name: {name} | kind: contest | dice: d6")


@pytest.mark.parametrize("name", ["a#1", "a/b", "a: b", "<@1>", "1. a", "-a", "a*b", "a" * 33])
def test_a_name_needs_no_escaping(name):
    assert "Line 1" in said(f"name: {name} | kind: contest | dice: d6")


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        (DARE + "bust: over 20", "`limit: 20`"),
        (DARE + "bust: 22+", "`limit: 21`"),
        (RACE + "wins: 50 or more", "`goal: 50`"),
        (BANKED + "pays: 3/2", "`3 to 2`"),
        (HOUSE + "bet: any six pays 2", "`1 showing 6`"),
    ],
)
def test_a_refusal_gives_the_line_that_was_meant(lines, advice):
    assert advice in said(f"name: A | kind: {lines}")


def test_an_empty_card_is_told_what_to_add():
    assert said("").split("\n")[1:] == [
        "- Add a line for `name`, such as `name: Bones`.",
        "- Add a line for `kind`, which is `house` (one throw, against the bank), `contest` (best "
        "throw wins), `dare` (roll again or stand) or `race` (first home, or last one in).",
        "- Add a line for `dice`, such as `dice: 2d6`.",
    ]


def test_faults_come_together_and_in_the_order_of_the_tidied_lines():
    assert said("``` |  | kind: house | bet: 13 pays 2 | dice: 2d6 | stkes: 1-5 | ```") == (
        "I cannot use that card yet.\n"
        "- Line 2, `bet: 13 pays 2`: These dice never total `13`. Use a total from 2 to 12 that "
        "they can make, or a face, as in `1 showing 1`.\n"
        "- Line 4, `stkes: 1-5`: I do not know `stkes`. Did you mean `stakes`?\n"
        "- Add a line for `name`, such as `name: Bones`."
    )


def test_five_faults_at_most_are_told_and_they_fit():
    text = "name: A | kind: house | dice: 2d6" + f" | bet {'🎲' * 20}: {'🎲' * 40} pays 2" * 9
    assert len(refusal_of(text).values["faults"]) == 5 and length(said(text)) < 1200
