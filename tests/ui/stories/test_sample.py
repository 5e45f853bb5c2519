from bot.games.game import Rules
from bot.games.own.reading import read_card
from bot.settings.house_rules import HouseRules
from bot.ui.stories.sample import sample_game
from tests.support.cards import card_of, game_of


def test_a_race_can_be_won_by_somebody_who_never_threw():
    game = game_of(read_card(card_of("race", "d6", "shrink: passed", "out: 1-6")))
    assert "last" in sample_game(game, Rules())[-1]


def test_a_game_against_the_bank_ends_with_what_became_of_the_stake():
    endings = set()
    for number in range(30):
        text = card_of("dare", "d6", "limit: 7", "dealer: stands on 4", name=f"Game {number}")
        game = game_of(read_card(text))
        endings.add(sample_game(game, game.rules_under(HouseRules().of))[-1])
    results = "loses", "is handed back 1x", "is handed back 2x"
    assert endings == {f"**Brynja** {result} the stake." for result in results}
