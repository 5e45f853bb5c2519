"""Makes a database with a match open in every phase of every game, to keep as a fixture.

python -m tests.support.phases tests/fixtures/release-N.db
"""

import asyncio
import itertools
import sys
import tempfile
from pathlib import Path

from bot.engine.economy import payments
from bot.engine.matches import crowd, lobby
from bot.engine.people import characters, limits
from bot.engine.tables import opening
from bot.games.splendarr import SplendarrOptions
from bot.store.database.backups import snapshot
from bot.store.database.connections import Location
from tests.support.dice import reds, stones, toss, totals
from tests.support.inn import BRYNJA, GM, TOM, Inn, guest

# Phase: game, options, the dice, then steps. A step is a seat's move, or "wait" for the clock.
LAID = ["join", "start", (0, 3), (1, 5)]
PHASES = {
    "craps lobby": ("craps", {"seats": 3}, [], ["join"]),
    "craps point": ("craps", {}, totals(4), []),
    "blackjack lobby": ("blackjack", {"seats": 3}, [], ["join"]),
    "blackjack second guest": (
        "blackjack",
        {"seats": 2},
        [2, 3, 4, 5, 6, 7],
        ["join", (0, "stand")],
    ),
    "blackjack dealer drawing": ("blackjack", {}, [10, 9, 2, 2, 2], [(0, "stand"), "wait"]),
    "darts lobby": ("darts", {}, [], ["join"]),
    "darts throwing": ("darts", {"seats": 2}, [20, 1, 5], ["join", (0, "throw")]),
    "darts tie-break": (
        "darts",
        {"seats": 2},
        [20, 1, *[5] * 7],
        ["join", *[(n % 2, "throw") for n in range(7)]],
    ),
    "darts against the house": ("darts", {}, [20, 1], ["house"]),
    "splendarr team lobby": ("splendarr", {"team_size": 2, "opponent": TOM}, [], ["join"]),
    "splendarr betting": ("splendarr", {}, [], ["join", "back"]),
    "splendarr one side laid": ("splendarr", {}, [], ["join", "back", "start", (0, 2)]),
    "splendarr mid-draw": (
        "splendarr",
        {"options": SplendarrOptions(one_by_one=True)},
        reds(3)[:1],
        ["join", "back", *LAID[1:]],
    ),
    "splendarr white stone": ("splendarr", {}, stones("wrrbbbb"), LAID),
    "splendarr tied toss": ("splendarr", {}, stones("wrrbbbb") + toss(3, 3), [*LAID, "wait"]),
    "splendarr one side away": (
        "splendarr",
        {},
        reds(3) * 2,
        ["join", "start", *[(0, 3), "wait"] * 2],
    ),
    "splendarr friendly against the house": ("splendarr", {"stake": 0}, [], ["house"]),
    "craps before the first roll": ("craps", {"dealer": TOM}, [], []),
    "blackjack before the deal": ("blackjack", {"dealer": TOM}, [], []),
    "blackjack card face down": ("blackjack", {}, [10, 9, 2, 2], ["deal", (0, "stand")]),
    "darts before the order": ("darts", {"dealer": TOM, "seats": 2}, [], ["join"]),
    "splendarr both sides laid": ("splendarr", {"dealer": TOM}, [], LAID),
}


async def reach(inn, users, game, options, dice, steps):
    if "dealer" in options:
        await inn.act(GM, opening.open_table, game, "standard", None, options.pop("dealer"))
    inn.dice.load(*dice)
    match = await inn.open(users[0], game, options.pop("stake", 10), **options)
    for step in steps:
        match step:
            case "join":
                match = await inn.act(users[1], lobby.join, match.number)
            case "start" | "house":
                use_case = lobby.start if step == "start" else lobby.play_dealer
                match = await inn.act(users[0], use_case, match.number)
            case "back":
                for side, backer in enumerate(users[2:]):
                    match = await inn.act(backer, crowd.back, match.number, side, 3 + side)
            case "wait":
                match = await inn.run_out(match)
            case "deal":
                match = await inn.move(TOM, match, step)
            case (seat, move):
                match = await inn.move(users[seat], match, move)
    assert match.is_open and not inn.dice.loaded


async def make(target):
    with tempfile.TemporaryDirectory() as folder:
        async with Inn(f"{folder}/made.db") as inn:
            await inn.set(dealer_pace_seconds=2, blackjack__dealer_shows="one")
            await inn.act(BRYNJA, characters.create, "Ylva", None)
            await inn.act(BRYNJA, payments.pay, TOM, 1250, "for the ale")
            await inn.act(BRYNJA, limits.set_loss_cap, 50)
            newcomers = map(guest, itertools.count())
            for phase in PHASES.values():
                await reach(inn, list(itertools.islice(newcomers, 4)), *phase)
            snapshot(Location(inn.address), target)


if __name__ == "__main__":
    asyncio.run(make(Path(sys.argv[1])))
