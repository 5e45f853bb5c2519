"""What the engine relies on, checked for every registered game."""

import dataclasses
import functools
import itertools
import random
from collections import defaultdict

import pytest

from bot.engine.matches import snapshot
from bot.games import BUILT_IN
from bot.games.game import AT_ANY_TIME, DEALER, Outcome, Setup
from bot.games.own.book import BOOK
from bot.games.own.reading import read_card
from bot.settings.field_types import settings_of
from bot.settings.house_rules import HouseRules
from tests.support.cards import game_of
from tests.support.dice import Dice
from tests.support.games import every_option
from tests.support.tricks import Tricks

OWN_GAMES = [game_of(read_card(text)) for text in BOOK.values()]


def rule_sets(game):
    if game.definition:
        yield game.rules_under(HouseRules().of)
        return
    settings = {name: each for name, each in settings_of(game.rules_type).items() if each.choices}
    for values in itertools.product(*(each.choices for each in settings.values())):
        chosen = zip(settings.items(), values, strict=True)
        yield game.rules_type(**{name: each.read(name, value) for (name, each), value in chosen})


def playthroughs(game, choose):
    """Yields every state of many seeded matches, with its number of seats."""
    seatings = [(seats, None, False) for seats in game.seats]
    if game.house_limit_from:
        seatings += [(2, 1, friendly) for friendly in (False, True)]
    cases = itertools.product(
        rule_sets(game), every_option(game), seatings, range(1 if game.definition else 4)
    )
    for seed, (rules, options, (seats, house_seat, friendly), _) in enumerate(cases):
        chance, dice = random.Random(seed), Dice(seed=seed)
        bets = tuple(chance.choices(game.bets, k=seats))
        state = game.start(rules, options, Setup(seats, house_seat, friendly, len, bets))
        for _ in range(5000):
            yield state, seats
            if game.outcomes(state):
                break
            seat = chance.choice(game.on_turn(state, seats))
            move = (
                game.idle_move(state, seat) if seat == house_seat else choose(state, seat, chance)
            )
            assert move in game.moves(state, seat)
            state = game.play(state, seat, move, dice)
        else:
            pytest.fail(f"seed {seed} never ends")


@functools.cache
def any_play(game):
    """The states of matches that are played at random, which every test here shares."""

    def choose(state, seat, chance):
        moves = game.moves(state, seat)
        return chance.choice([m for m in moves if m not in AT_ANY_TIME or chance.random() < 0.1])

    return [*playthroughs(game, choose)]


@pytest.fixture(params=[*BUILT_IN.values(), Tricks(), *OWN_GAMES], ids=lambda game: game.name)
def game(request):
    return request.param


def test_every_listed_move_can_be_played_and_leaves_the_old_state_alone(game):
    dice = Dice()
    for state, seats in any_play(game):
        before = snapshot.dump(state)
        for seat in (*range(seats), DEALER):
            for move in game.moves(state, seat):
                assert game.play(state, seat, move, dice) != state
        assert snapshot.dump(state) == before


def test_somebody_is_on_turn_until_every_seat_has_an_outcome(game):
    for state, seats in any_play(game):
        outcomes = game.outcomes(state)
        assert bool(game.on_turn(state, seats)) == (outcomes is None)
        if outcomes:
            assert len(outcomes) == seats
            assert game.has_bank or set(outcomes) != {Outcome.LOST}
            assert not any(game.moves(state, seat) for seat in (*range(seats), DEALER))


def test_states_round_trip_and_are_frozen(game):
    for state, _ in any_play(game):
        assert snapshot.load(game.state_type, snapshot.dump(state)) == state
    with pytest.raises(dataclasses.FrozenInstanceError):
        state.anything = 1


def test_idle_moves_are_legal_and_finish_a_match(game):
    def idle(state, seat, _):
        move = game.idle_move(state, seat)
        assert move in game.moves(state, seat) and move not in AT_ANY_TIME
        return move

    assert any(game.outcomes(state) for state, _ in playthroughs(game, idle))


def test_every_view_is_frozen_and_the_dealer_sees_only_what_is_public(game):
    for state, seats in any_play(game):
        views = [game.view(state, seat) for seat in (None, DEALER, *range(seats))]
        assert views[0] == views[1] and len(set(views)) <= seats + 1


def test_nobody_learns_what_a_seat_chose_while_others_are_still_choosing(game):
    for state, seats in any_play(game):
        choosing = game.on_turn(state, seats)
        for seat in choosing if len(choosing) > 1 else ():
            moves = set(game.moves(state, seat)) - AT_ANY_TIME
            after = [game.play(state, seat, move, Dice()) for move in moves]
            for other in {None, *range(seats)} - {seat}:
                assert len({game.view(each, other) for each in after}) == 1


def test_public_moves_give_away_nothing_that_the_public_view_does_not(game):
    """Or else the game must say that its moves are secret."""
    moves_by_view = defaultdict(set)
    for state, seats in any_play(game):
        moves = tuple(game.moves(state, seat) for seat in range(seats))
        moves_by_view[game.view(state, None), seats].add(moves)
    gives_away = any(len(moves) > 1 for moves in moves_by_view.values())
    assert gives_away == game.has_secret_moves
