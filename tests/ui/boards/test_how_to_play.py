import re
from decimal import Decimal

import pytest

from bot.games import BUILT_IN
from bot.ui.boards.games import game_board

RULINGS = {
    "craps": ["even on the last", "Other totals mean nothing", "without rounding: 5 pays 7.5"],
    "blackjack": [
        "always draws two",
        "even if the dealer busts too",
        "blackjack or 22 ends the round",
        "hit on 10 or less",
        "without rounding: 5 pays 7.5",
    ],
    "darts": ["tied for a place roll again", "15 beats 10", "Miss two running"],
    "splendarr": [
        "tied toss is tossed again",
        "not one of the seven",
        "unless it has four wins",
        "round down to the hundredth",
        "only one side is backed",
    ],
}


def rules_of(game, **settings):
    rules = BUILT_IN[game].rules_type(**settings)
    return game_board(BUILT_IN[game]).how_to_play(rules) + game_board(BUILT_IN[game]).fine_print(
        rules
    )


@pytest.mark.parametrize("game", RULINGS)
def test_the_rules_have_each_ruling_but_not_the_currency_or_the_houses_bars(game):
    words = rules_of(game)
    assert [ruling for ruling in [*RULINGS[game], "walking away"] if ruling not in words] == []
    assert not re.search(r"\bmina\b|(3|three) swords", words, re.IGNORECASE)


@pytest.mark.parametrize(
    ("game", "settings", "usually", "instead"),
    [
        ("craps", {"point_rolls": 1}, "3 more rolls", "1 more roll."),
        ("craps", {"payout": Decimal("2.25"), "min_stake": 3}, "5 pays 7.5", "3 pays 6.75"),
        ("blackjack", {"ties": "dealer"}, "returns your stake", "goes to the dealer"),
        ("blackjack", {"dealer_shows": "one"}, "lie face up", "stays hidden"),
        ("splendarr", {"stop_when_decided": True}, "All seven", "first side to take four"),
        ("splendarr", {"black_stones": "caves"}, "boulders", "caves"),
    ],
)
def test_the_rules_follow_the_house_rules(game, settings, usually, instead):
    usual, changed = rules_of(game), rules_of(game, **settings)
    assert usually in usual and instead not in usual
    assert instead in changed and usually not in changed


def test_an_empty_craps_table_says_how_many_rolls_the_point_has():
    play = game_board(BUILT_IN["craps"]).empty_table(
        BUILT_IN["craps"].rules_type(point_rolls=2), "Wren"
    )
    assert "within 2 rolls" in play.lines[0]
