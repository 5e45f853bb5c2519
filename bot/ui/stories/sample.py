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
    """Play a game and tell it, the same way each time for the same card."""
    chance, guests = random.Random(game.definition), list(_GUESTS[: game.seats[0]])
    bets = (chance.choice(game.bets),) * len(guests)
    setup = Setup(len(guests), house_seat=None, friendly=False, secret=lambda _: 0, bets=bets)
    state = game.start(rules, game.options_type(), setup)
    lines = [f"{guests[0]} bets on {isolated(bets[0])}."] if bets[0] else []
    while waiting := game.on_turn(state, len(guests)):
        seat, before = waiting[0], game.view(state, None)
        moves = game.moves(state, seat)
        move = moves[0] if chance.random() < _BOLDNESS else chance.choice(moves)
        state = game.play(state, seat, move, lambda sides: chance.randint(1, sides))
        who, movers = "The dealer" if seat == DEALER else guests[seat], dict(enumerate(guests))
        after = game.view(state, None)
        told = Move(game, who, seat, before, after, guests, movers, dealer_follows=False)
        lines += TELLERS[game.family](told)
    if isinstance(game, BankedGame):
        paid = game.multiple(rules, state, 0)
        result = f"is handed back {paid:,}x" if paid else "loses"
        lines.append(f"{guests[0]} {result} the stake.")
    return lines
