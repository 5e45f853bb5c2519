"""The bot's own book of games."""

from fractions import Fraction

import pytest

from bot.games.banked import BankedRules
from bot.games.own.book import BOOK
from bot.games.own.odds import odds_by_bet
from bot.games.own.reading import read_card, tidied
from tests.support.cards import game_of


@pytest.mark.parametrize("name", BOOK)
def test_each_card_reads_has_a_story_and_favours_no_guest(name):
    card = read_card(BOOK[name])
    assert card.name == name and card.about and tidied(BOOK[name]) == BOOK[name]
    assert all(odds.gain < 0 for odds in odds_by_bet(card).values())


def test_it_has_every_kind_and_opens_with_the_simplest():
    families = {game_of(read_card(text)).family for text in BOOK.values()}
    assert families == {"house", "contest", "dare", "banked_dare", "race"}
    assert next(iter(BOOK)) == "Over and Under"


@pytest.mark.parametrize(
    ("name", "edge"),
    [("Over and Under", Fraction(-1, 6)), ("Crown and Anchor", Fraction(-17, 216))],
)
def test_the_old_games_have_their_known_edges(name, edge):
    assert {odds.gain for odds in odds_by_bet(read_card(BOOK[name])).values()} == {edge}


def test_bets_keep_their_odds_when_they_lose_their_names():
    game = game_of(read_card(BOOK["Over and Under"])).without_words()
    assert game.odds(BankedRules(), "Bet 2").win == Fraction(1, 6)
