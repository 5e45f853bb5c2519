"""What cards mean, however they were typed."""

import random
from decimal import Decimal

import pytest

from bot.games.own.cards import (
    Ace,
    BankedDareCard,
    Bet,
    ContestCard,
    DareCard,
    HouseCard,
    Need,
    Payout,
    Points,
    RaceCard,
    TurnRules,
)
from bot.games.own.conditions import AgainstDealer, Contains, Parity, Showing, Total
from bot.games.own.definitions import definition_of, game_from
from bot.games.own.dice import Dice, Pattern
from bot.games.own.reading import read_card, tidied
from bot.games.own.reading.sheet import EXAMPLES
from bot.money import Currency
from bot.text.decoding import decode
from tests.support.random_cards import random_card

CLEAN = """name: Over and Under
kind: house
dice: 2d6
bet Under: 2-6 pays 2
bet Seven: 7 pays 5
bet Over: 8-12 pays 2"""


def card(lines):
    return read_card("name: A\nkind: " + lines.replace(" | ", "\n"))


def paying(multiple, *clauses):
    return Payout(clauses, Decimal(multiple))


def test_a_house_card():
    assert read_card(CLEAN) == HouseCard(
        name="Over and Under",
        dice=Dice(2, 6),
        bets=(
            Bet("Under", (paying(2, Total(2, 6)),)),
            Bet("Seven", (paying(5, Total(7, 7)),)),
            Bet("Over", (paying(2, Total(8, 12)),)),
        ),
    )


@pytest.mark.parametrize(
    ("lines", "card_type", "fields"),
    [
        (
            "house | dice: d12 | dealer: d12 | bet: higher pays 2, level pays 1 | stakes: 1-50",
            HouseCard,
            {
                "dice": Dice(1, 12),
                "dealers_dice": Dice(1, 12),
                "stakes": (1, 50),
                "bets": (
                    Bet(
                        "", (paying(2, AgainstDealer("higher")), paying(1, AgainstDealer("level")))
                    ),
                ),
            },
        ),
        (
            "contest | dice: d20 | rounds: 3 | winner: most rounds",
            ContestCard,
            {"dice": Dice(1, 20), "rounds": 3, "winner": "most rounds"},
        ),
        (
            "contest | dice: d20 | points: 1 = 0, 2-9 = 1, 20 = 5 | rerolls: 2 | tie: split",
            ContestCard,
            {
                "dice": Dice(1, 20),
                "points": (
                    Points((Total(1, 1),), 0),
                    Points((Total(2, 9),), 1),
                    Points((Total(20, 20),), 5),
                ),
                "rerolls": 2,
                "tie": "split",
            },
        ),
        (
            "contest | dice: 2d3 | faces: Sun, 👑, sun",
            ContestCard,
            {"dice": Dice(2, 3, (1, 2, 1), ("Sun", "👑")), "winner": "best hand"},
        ),
        (
            "contest | dice: d2 | faces: Sun, Moon | points: moon = 1",
            ContestCard,
            {"dice": Dice(1, 2, (1, 2), ("Sun", "Moon")), "points": (Points((Showing(1, 2),), 1),)},
        ),
        (
            "dare | dice: d6 | start: 3 | limit: 21 | rake: 5 %",
            DareCard,
            {"dice": Dice(1, 6), "turn": TurnRules(3, 21), "rake_percent": 5},
        ),
        (
            "dare | dice: d6 | limit: 21 | ace: 11 or 1 | bust: 2 | dealer: stands on 17",
            BankedDareCard,
            {
                "dice": Dice(1, 6),
                "turn": TurnRules(1, 21, (Total(2, 2),), Ace(1, 11)),
                "dealer_stands_on": 17,
            },
        ),
        (
            "race | dice: d1000 | shrink: passed | out: 1",
            RaceCard,
            {"dice": Dice(1, 1000), "shrink": "passed", "out": (Total(1, 1),)},
        ),
        (
            "race | dice: d20 | need: 8 rising 2 | lives: 3 | goal: 1,000 | wins: 20",
            RaceCard,
            {
                "dice": Dice(1, 20),
                "need": Need(8, 2),
                "lives": 3,
                "goal": 1000,
                "wins": (Total(20, 20),),
            },
        ),
    ],
)
def test_each_kind(lines, card_type, fields):
    assert card(lines) == card_type(name="A", **fields)


@pytest.mark.parametrize(
    "text",
    [
        f"```\n{CLEAN}\n```",
        f"\n```yaml\n{CLEAN}```\n\n",
        f"```{CLEAN}```",
        "\ufeff" + CLEAN.replace("\n", " \r\n"),
        "> ```yaml\n> " + CLEAN.replace("\n", "\n> ") + "\n> ```",
        ">>> " + CLEAN.replace(" ", "\xa0").replace("2d6", "2d\x006\u200b"),
    ],
)
def test_what_surrounds_a_card_is_not_kept(text):
    assert tidied(text) == CLEAN
    assert read_card(text) == read_card(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_card_from_notepad_reads_like_a_clean_one(encoding):
    saved = CLEAN.replace("-", "–").replace("\n", "\r\n").encode(encoding)
    assert read_card(decode(saved)[0]) == read_card(CLEAN)


@pytest.mark.parametrize("text", ["a ```` b", "``\u200b`", "a ``\u1fef b", "> ``` > ```x"])
def test_no_fence_survives_tidying(text):
    assert "```" not in tidied(text) and tidied(tidied(text)) == tidied(text)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("name: Over and Under", "**Name:** “Over and Under”."),
        ("name: Over and Under", "- *name: Over and Under*"),
        ("kind: house", "__KIND__ ： House."),
        ("dice: 2d6", "`dice: 2 D 6`"),
        ("kind: house\ndice", "Type: house\nDie"),
        ("7 pays 5", "on a natural 7 pays 5"),
        ("2d6", "２×d６"),
        ("2-6 pays 2", "2 to 6 Pays 2x"),
        ("2-6 pays 2", "2 — 6 pays ×2."),
        ("2-6 pays 2", "under 7 pays 1:1"),
        ("2-6 pays 2", "6 or less pays 2,00"),
        ("bet Seven: 7 pays 5", "Bet ‘Seven’:7pays4 to 1"),
    ],
)
def test_what_is_plainly_meant_is_read(clean, typed):
    assert read_card(CLEAN.replace(clean, typed)) == read_card(CLEAN)


@pytest.mark.parametrize(
    ("typed", "clauses"),
    [
        ("7 or 11", [Total(7, 7), Total(11, 11)]),
        ("7, 11, or 20+", [Total(7, 7), Total(11, 11), Total(20, None)]),
        ("8 or more or odd", [Total(8, None), Parity(True)]),
        ("even", [Parity(False)]),
        ("three of a kind or 2 pairs", [Contains(Pattern.THREE_ALIKE), Contains(Pattern.TWO_PAIR)]),
        ("a Full House or a straight", [Contains(Pattern.FULL_HOUSE), Contains(Pattern.RUN)]),
        ("two showing 6 or 2 showing 5 or 7", [Showing(2, 6), Showing(2, 5), Total(7, 7)]),
    ],
)
def test_throws(typed, clauses):
    assert card(f"race | dice: 5d6 | wins: {typed}").wins == tuple(clauses)


HOUSE, CONTEST = "house | dice: 3d6 | bet: ", "contest | dice: d6 | "
SKULLS = "race | dice: 3d3 | faces: skull, cross, ten | out: "


@pytest.mark.parametrize(
    ("opening", "typed", "meant"),
    [
        (HOUSE, "7 pays double, 8 pays evens", "7 pays 2, 8 pays 2"),
        (HOUSE, "7 pays triple, 8 pays three to two", "7 pays 3, 8 pays 2.5"),
        (HOUSE, "double 6 or triple ones pays 2", "2 showing 6 or 3 showing 1 pays 2"),
        (HOUSE, "two sixes or a pair of 5s pays 2", "2 showing 6 or 2 showing 5 pays 2"),
        (HOUSE, "any 7 pays 2", "7 pays 2"),
        (HOUSE, "7 pays 2 | stakes: 1 to 20 mina", "7 pays 2 | stakes: 1-20"),
        (SKULLS, "3 skulls or two crosses", "3 showing skull or 2 showing cross"),
        (SKULLS, "any skull or double ten", "1 showing skull or 2 showing ten"),
        (CONTEST, "rounds: three | rerolls: none", "rounds: 3"),
        (CONTEST, "rounds: 3 rounds | rerolls: one reroll", "rounds: 3 | rerolls: 1"),
        (CONTEST, "winner: the lowest wins | ties: split", "winner: lowest total | tie: split"),
        (CONTEST, "winner: highest wins | Description: Old. | Older.", "about: Old. Older."),
        ("race | dice: d6 | ", "out: any 6 | lives: 3 lives", "out: 1 showing 6 | lives: 3"),
    ],
)
def test_plain_phrasing_with_one_meaning_is_read(opening, typed, meant):
    assert card(opening + typed) == card(opening + meant)


def test_stakes_can_name_the_servers_currency():
    text = f"{CLEAN}\nstakes: 1 crown to 20 Crowns"
    assert read_card(text, Currency("crown", "crowns")).stakes == (1, 20)


@pytest.mark.parametrize(
    ("typed", "multiples"),
    [
        ("7 pays 3 to 2, 8 pays 3:2", ["2.5", "2.5"]),
        ("7 pays 2,5, 8 pays 2.00", ["2.5", "2"]),
        ("7 pays 2,8 pays 100; 9 pays 10,000", ["2", "100", "10000"]),
    ],
)
def test_payouts_are_stored_in_their_shortest_form(typed, multiples):
    (bet,) = card(f"house | dice: 2d6 | bet: {typed}").bets
    assert [str(each.multiple) for each in bet.payouts] == multiples


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("0-9", range(10)),
        ("1-10, 10, 10, 10", [*range(1, 11), 10, 10, 10]),
        ("−1, 0, +1", [-1, 0, 1]),
        ("-3--1", [-3, -2, -1]),
    ],
)
def test_faces(typed, faces):
    assert card(f"contest | dice: d{len(faces)} | faces: {typed}").dice.faces == tuple(faces)


def test_each_different_face_gets_a_bet():
    lines = "house | dice: 2d3 | faces: -1, 4, 4 | bet each face: 1 showing pays 2, pair pays 3"
    assert card(lines).bets == tuple(
        Bet(name, (paying(2, Showing(1, face)), paying(3, Contains(Pattern.PAIR))))
        for name, face in (("−1", -1), ("4", 4))
    )


@pytest.mark.parametrize(("dealers", "dice"), [("d2", Dice(1, 2, (0, 5))), ("d3", Dice(1, 3))])
def test_the_dealers_dice_have_the_cards_faces_if_they_fit(dealers, dice):
    lines = f"house | dice: 2d2 | faces: 0, 5 | dealer: {dealers} | bet: higher pays 2"
    assert card(lines).dealers_dice == dice


def test_about_runs_on_until_the_next_rule():
    read = card("contest | about: Motto: *win*. | Sailors love it. |  | So do we. | dice: d6")
    assert read.about == "Motto: *win*. Sailors love it. So do we."


def test_random_cards_are_valid_use_every_key_and_can_be_stored():
    texts = [random_card(random.Random(seed)) for seed in range(300)]
    for each in map(read_card, texts):
        assert game_from(definition_of(each, {})).card == each
    keys = {line.split()[0].rstrip(":") for text in texts for line in text.split("\n")}
    assert keys == EXAMPLES.keys()
