"""What the engine relies on, checked for every registered game."""

import dataclasses
import itertools
import random

import pytest

from bot.engine.matches import snapshot
from bot.games import GAMES
from bot.games.game import CONCEDE, DEALER, Outcome, Setup
from bot.settings import settings_of
from tests.support.dice import Dice


def rule_sets(game):
    settings = {name: each for name, each in settings_of(game.rules_type).items() if each.choices}
    for values in itertools.product(*(each.choices for each in settings.values())):
        chosen = zip(settings.items(), values, strict=True)
        yield game.rules_type(**{name: each.read(name, value) for (name, each), value in chosen})


def playthroughs(game, choose):
    """Yields every state of many seeded matches, with its number of seats."""
    cases = itertools.product(rule_sets(game), game.seats, ("", "one_by_one"), range(4))
    for seed, (rules, seats, variant, _) in enumerate(cases):
        chance, dice = random.Random(seed), Dice(seed=seed)
        state = game.start(rules, Setup(seats, variant))
        for _ in range(5000):
            yield state, seats
            if game.outcomes(state):
                break
            seat = chance.choice(game.on_turn(state, seats))
            state = game.play(state, seat, choose(state, seat, chance), dice)
        else:
            pytest.fail(f"seed {seed} never ends")


def any_play(game):
    def choose(state, seat, chance):
        moves = game.moves(state, seat)
        return chance.choice([m for m in moves if m != CONCEDE or chance.random() < 0.1])

    return playthroughs(game, choose)


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


def test_every_listed_move_can_be_played_and_leaves_the_old_state_alone(game):
    for state, seats in any_play(game):
        before = snapshot.dump(state)
        for seat in (*range(seats), DEALER):
            for move in game.moves(state, seat):
                assert game.play(state, seat, move, Dice()) != state
        assert snapshot.dump(state) == before


def test_somebody_is_on_turn_until_every_seat_has_an_outcome(game):
    for state, seats in any_play(game):
        outcomes = game.outcomes(state)
        assert bool(game.on_turn(state, seats)) == (outcomes is None)
        if outcomes:
            assert len(outcomes) == seats
            assert game.wagering == "banked" or Outcome.WON in outcomes
            assert not any(game.moves(state, seat) for seat in (*range(seats), DEALER))


def test_states_round_trip_and_are_frozen(game):
    for state, _ in any_play(game):
        assert snapshot.load(game.state_type, snapshot.dump(state)) == state
    with pytest.raises(dataclasses.FrozenInstanceError):
        state.anything = 1


def test_idle_moves_are_legal_and_finish_a_match(game):
    def idle(state, seat, _):
        move = game.idle_move(state, seat)
        assert move in game.moves(state, seat) and move != CONCEDE
        return move

    assert any(game.outcomes(state) for state, _ in playthroughs(game, idle))
