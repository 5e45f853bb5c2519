"""One game played for show, so that a GM can see how their card runs."""

import random
from typing import Any

from bot.games.banked import BankedGame
from bot.games.game import DEALER, AnyGame, Setup
from bot.text import isolated
from bot.ui.stories.move import Move
from bot.ui.stories.telling import TELLERS

_GUESTS = ("**Brynja**", "**Tom**")
_BOLDNESS = 0.6  # the chance that a guest takes their first move, such as to roll again


def sample_game(game: AnyGame, rules: Any) -> list[str]:
    """Its lines. They are the same each time for the same card."""
    chance, guests = random.Random(game.definition), list(_GUESTS[: game.seats[0]])
    bets = (chance.choice(game.bets),) * len(guests)
    state = game.start(rules, game.options_type(), Setup(len(guests), None, False, len, bets))
    lines = [f"{guests[0]} bets on {isolated(bets[0])}."] if bets[0] else []
    while waiting := game.on_turn(state, len(guests)):
        seat, before = waiting[0], game.view(state, None)
        moves = game.moves(state, seat)
        move = moves[0] if chance.random() < _BOLDNESS else chance.choice(moves)
        state = game.play(state, seat, move, lambda sides: chance.randint(1, sides))
        who, movers = "The dealer" if seat == DEALER else guests[seat], dict(enumerate(guests))
        told = Move(game, who, seat, before, game.view(state, None), guests, movers, False)
        lines += TELLERS[game.family](told)
    if isinstance(game, BankedGame) and (paid := game.multiple(rules, state, 0)):
        lines.append(f"{guests[0]} is handed back {paid:,}x the stake.")
    return lines
