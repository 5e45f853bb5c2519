from bot.games.game import Rules
from bot.games.own.reading import read_card
from bot.ui.stories.sample import sample_game
from tests.support.cards import card_of, game_of


def test_a_race_can_be_won_by_somebody_who_never_threw():
    game = game_of(read_card(card_of("race", "d6", "shrink: passed", "out: 1-6")))
    assert "last" in sample_game(game, Rules())[-1]
