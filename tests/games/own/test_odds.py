"""A card's odds are exact: by known figures, by playing out every throw, and in long play."""

import math
import random
import statistics
from fractions import Fraction
from functools import cache

import pytest

from bot.games.game import DEALER, Setup
from bot.games.own.book import BOOK
from bot.games.own.cards import BankedCard, HouseCard
from bot.games.own.odds import odds_by_bet
from bot.games.own.reading import read_card
from bot.settings.house_rules import HouseRules
from tests.support.cards import card_of, game_of
from tests.support.random_cards import random_card

EACH_FACE = "bet each face: 1 showing pays 2, 2 showing pays 3, 3 showing pays 4"


@pytest.mark.parametrize(
    ("text", "gain"),
    [
        (BOOK["Over and Under"], Fraction(-1, 6)),
        (card_of("house", "3d6", EACH_FACE), Fraction(-17, 216)),
        (card_of("house", "d12", "dealer: d12", "bet: higher pays 2"), Fraction(-1, 12)),
        (
            card_of("house", "5d6", "bet: full house pays 2, run pays 2"),
            Fraction(2 * (300 + 240), 7776) - 1,
        ),
        (card_of("house", "2d1000", "bet: pair pays 900"), Fraction(-1, 10)),
        (card_of("house", "3d4", "faces: 1, 2, 3, 5", "bet: run pays 8"), Fraction(-1, 4)),
    ],
)
def test_known_edges(text, gain):
    assert {each.gain for each in odds_by_bet(read_card(text)).values()} == {gain}


def test_a_dare_is_reckoned_with_best_play():
    text = card_of("dare", "d6", "start: 2", "limit: 13", "dealer: stands on 10")
    assert f"{float(odds_by_bet(read_card(text))[''].gain):.2%}" == "4.13%"


class NeedsADie(Exception):
    pass


def every_result(game, state, seat, move, faces=()):
    """Each state that a move can lead to, with its chance, by trying every side of every die."""
    left = list(faces)

    def roll(sides):
        if not left:
            raise NeedsADie(sides)
        return left.pop(0)

    try:
        yield game.play(state, seat, move, roll), Fraction(1)
    except NeedsADie as needed:
        (sides,) = needed.args
        for face in range(1, sides + 1):
            for after, chance in every_result(game, state, seat, move, (*faces, face)):
                yield after, chance / sides


def opened(game, bet):
    rules = game.rules_under(HouseRules().of)
    return rules, game.start(rules, game.options_type(), Setup(1, None, False, len, (bet,)))


def brute_force(game, bet):
    """What a bet returns with best play, knowing nothing but the game's own functions."""
    rules, start = opened(game, bet)
    known = {}

    def worth(state):
        # The order of a turn's throws cannot matter, and there would be too many.
        turns = (*state.turns, state.dealers_turn) if hasattr(state, "turns") else ()
        key = tuple((each.tally, each.has_stood) for each in turns) or state
        if key not in known:
            waiting = game.on_turn(state, 1)
            known[key] = (
                max(after(state, waiting[0], move) for move in game.moves(state, waiting[0]))
                if waiting
                else Fraction(game.multiple(rules, state, 0))
            )
        return known[key]

    def after(state, seat, move):
        return sum(worth(each) * chance for each, chance in every_result(game, state, seat, move))

    return worth(start), after


def small_house_card(chance):
    while True:
        if isinstance(card := read_card(random_card(chance)), HouseCard):
            dice = filter(None, (card.dice, card.dealers_dice))
            if math.prod(each.sides**each.count for each in dice) <= 300:
                return card


def small_dare(chance):
    count, limit = chance.choice([1, 1, 2]), chance.randint(6, 10)
    lines = [f"limit: {limit}", f"dealer: stands on {chance.randint(3, limit)}"]
    lines += [f"start: {chance.randint(1, 3 - count)}", f"pays: {chance.choice([1.5, 2, 3])}"]
    lines += chance.choice([[], ["ace: 1 or 5"], ["ace: 3 or 1"]])
    lines += chance.choice([[], ["bust: 3"], ["bust: 1 showing 2"]])
    return read_card(card_of("dare", f"{count}d3", *lines))


@pytest.mark.parametrize(("make", "count"), [(small_house_card, 40), (small_dare, 15)])
def test_odds_agree_with_brute_force_over_random_cards(make, count):
    chance = random.Random(25)
    for card in (make(chance) for _ in range(count)):
        bet = chance.choice((game := game_of(card)).bets)
        assert brute_force(game, bet)[0] - 1 == odds_by_bet(card)[bet].gain, card


def test_the_thirtieth_throw_is_reckoned_with():
    card = read_card(card_of("dare", "d2", "faces: 1, 1", "limit: 31", "dealer: stands on 31"))
    assert brute_force(game_of(card), "")[0] - 1 == odds_by_bet(card)[""].gain == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name for name in BOOK if isinstance(read_card(BOOK[name]), BankedCard)]
)
def test_long_seeded_play_comes_to_the_odds(name):
    game, chance, rounds = game_of(read_card(BOOK[name])), random.Random(name), 20_000
    bet = game.bets[-1]
    (rules, start), worth_after = opened(game, bet), cache(brute_force(game, bet)[1])
    paid = []
    for _ in range(rounds):
        state = start
        while waiting := game.on_turn(state, 1):
            seat, moves = waiting[0], game.moves(state, waiting[0])
            move = (
                moves[0]
                if seat == DEALER
                else max(moves, key=lambda m: worth_after(state, seat, m))
            )
            state = game.play(state, seat, move, lambda sides: chance.randint(1, sides))
        paid.append(float(game.multiple(rules, state, 0)))
    error = statistics.stdev(paid) / rounds**0.5
    assert abs(statistics.fmean(paid) - 1 - game.odds(rules, bet).gain) < 3.5 * error
