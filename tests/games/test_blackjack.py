from decimal import Decimal

import pytest

from bot.games.banked import odds_of
from bot.games.blackjack import Blackjack, BlackjackRules
from bot.games.game import DEALER
from tests.support.dice import Dice
from tests.support.games import started

GAME = Blackjack()


def deal(*faces, seats=1, **rules):
    return GAME.play(started(GAME, BlackjackRules(**rules), seats), DEALER, "deal", Dice(*faces))


@pytest.mark.parametrize(
    ("shows", "ties", "payout", "percent"),
    [
        ("both", "push", "1.5", -26.23),
        ("both", "push", "2.5", 17.14),
        ("one", "push", "1.5", -29.12),
        ("one", "push", "2.5", 12.13),
        ("both", "dealer", "1.5", -33.83),
        ("both", "dealer", "2.5", 10.29),
    ],
)
def test_expected_gain_with_best_play(shows, ties, payout, percent):
    rules = BlackjackRules(dealer_shows=shows, ties=ties, payout=Decimal(payout))
    assert round(float(odds_of(GAME, rules).gain) * 100, 2) == percent


@pytest.mark.parametrize(
    ("cards", "ties", "outcome"),
    [
        ((10, 11, 11, 10), "push", "tied"),
        ((10, 11, 11, 10), "dealer", "lost"),
        ((10, 10, 11, 10), "push", "lost"),
        ((1, 1, 11, 11), "push", "won"),
        ((10, 11, 2, 2), "push", "won"),
        ((11, 11, 2, 2), "push", "lost"),
    ],
)
def test_rounds_that_end_at_the_deal(cards, ties, outcome):
    assert GAME.outcomes(deal(*cards, ties=ties)) == (outcome,)


def test_guests_are_dealt_first_and_play_in_order_skipping_finished_hands():
    state = deal(10, 11, 2, 3, 4, 5, 6, 7, seats=3)
    assert (state.hands, state.dealer) == (((10, 11), (2, 3), (4, 5)), (6, 7))
    assert GAME.on_turn(state, 3) == (1,)
    assert GAME.moves(state, 1) == ("hit", "double", "stand")
    assert GAME.on_turn(GAME.play(state, 1, "stand", Dice()), 3) == (2,)


def test_a_hand_of_21_stands_by_itself_and_a_blackjack_beats_a_drawn_21():
    state = GAME.play(deal(10, 11, 10, 5, 10, 6, seats=2), 1, "hit", Dice(6))
    assert GAME.on_turn(state, 2) == (DEALER,)
    assert GAME.outcomes(GAME.play(state, DEALER, "draw", Dice(5))) == ("won", "tied")


def test_the_second_card_stays_hidden_until_the_dealer_plays():
    state = deal(10, 9, 10, 8, dealer_shows="one")
    assert GAME.view(state, None) == GAME.view(deal(10, 9, 10, 1, dealer_shows="one"), 0)
    assert GAME.view(state, DEALER).dealer == (10,)
    state = GAME.play(GAME.play(state, 0, "stand", Dice()), DEALER, "reveal", Dice())
    assert (GAME.view(state, None).dealer, GAME.outcomes(state)) == ((10, 8), ("won",))


def test_a_hidden_card_that_ends_the_round_is_shown():
    assert GAME.view(deal(10, 9, 10, 11, dealer_shows="one"), None).dealer == (10, 11)


@pytest.mark.parametrize(
    ("hand", "move"), [((1, 1), "hit"), ((4, 6), "hit"), ((5, 6), "stand"), ((10, 10), "stand")]
)
def test_the_idle_move_hits_only_a_hand_that_cannot_bust(hand, move):
    state = GAME.play(deal(10, 9, *hand, 10, 8, seats=2), 0, "stand", Dice())
    assert GAME.idle_move(state, 1) == move
