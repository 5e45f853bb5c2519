"""Drawing and encoding every picture of whole matches at the fullest tables."""

import time
from statistics import quantiles

from bot.engine.matches import lobby
from bot.games import BUILT_IN
from bot.ui.boards.games import game_board
from tests.support.inn import Inn, guest

PICTURED = ("craps", "blackjack", "darts", "splendarr")


async def views_of(inn, game):
    match = await inn.open(guest(0), game.name, 5, seats=game.seats[-1])
    for number in range(1, game.seats[-1]):
        match = await inn.act(guest(number), lobby.join, match.number)
    matches = [match if match.view else await inn.act(guest(0), lobby.start, match.number)]
    while matches[-1].is_open:
        matches.append(await inn.run_out(matches[-1]))
    return matches


async def pictures(folder):
    figures = {}
    async with Inn(str(folder / "pictures.db")) as inn:
        await inn.set(dealer_pace_seconds=2, starting_mina=10_000)
        for name in PICTURED:
            game = BUILT_IN[name]
            times, sizes = [], []
            while len(times) < 400:
                for match in await views_of(inn, game):
                    began = time.perf_counter()
                    sizes.append(len(game_board(match.game).describe(match).picture()))
                    times.append(1000 * (time.perf_counter() - began))
            figures[f"{name}_picture_first_ms"] = times[0]
            figures[f"{name}_picture_p99_ms"] = quantiles(times[100:], n=100)[-1]
            figures[f"{name}_picture_largest_kb"] = max(sizes) / 1000
    return figures
