"""Makes a database with something in every phase that can be stored, to keep as a fixture."""

import itertools
import tempfile
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from bot.engine.admin import corrections
from bot.engine.economy import payments
from bot.engine.matches import lobby
from bot.engine.moving_in import cast, claims
from bot.engine.people import characters, limits
from bot.engine.tables import opening
from bot.engine.tables.staff import bank
from bot.games.splendarr import SplendarrOptions
from bot.store.database.backups import snapshot
from bot.store.database.connections import Location
from tests.support.dice import reds, stones, toss, totals
from tests.support.inn import BRYNJA, CHANNEL, GM, SERVER, TOM, WREN, Inn, guest
from tests.support.long_jobs import cut_short, make_pieces_tiny
from tests.support.rosters import bring_in, by_name
from tests.support.tables import Standing

# Besides the tavern's own channel and server.
IDLE_TABLE, BETTING_TABLE, PLAYING_TABLE, STAFFED_TABLE, SCENE = range(CHANNEL + 10, CHANNEL + 15)
HALF_IMPORTED, HALF_UNDONE = SERVER + 1, SERVER + 2
DEALER, BANKER, CLAIMANT, LISTED, TAKER, HIDER, KEEPER_OF_TWO = map(guest, range(200, 207))
REGULARS = [guest(number) for number in range(210, 214)]

# Phase: game, options, the dice, then steps. A step is a seat's move, or "wait" for the clock.
LAID = ["join", "start", (0, 3), (1, 5)]
REFEREED = {"caption": "Arm wrestling", "referee": WREN}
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
    "wager challenge": ("wager", {"caption": "A race", "opponent": TOM}, [], []),
    "wager betting": ("wager", {"caption": "A duel"}, [], ["join", "back"]),
    "wager begun": ("wager", {"caption": "A song"}, [], ["join", "back", "start"]),
    "wager betting, with a referee": ("wager", REFEREED, [], ["join", "back"]),
    "wager begun, with a referee": ("wager", REFEREED, [], ["join", "back", "begin"]),
    "darts by post": ("darts", {"seats": 2, "pace": "posts"}, [20, 1, 5], ["join", (0, "throw")]),
    "craps before the first roll": ("craps", {"dealer": TOM}, [], []),
    "blackjack before the deal": ("blackjack", {"dealer": TOM}, [], []),
    "blackjack card face down": ("blackjack", {}, [10, 9, 2, 2], ["deal", (0, "stand")]),
    "darts before the order": ("darts", {"dealer": TOM, "seats": 2}, [], ["join"]),
    "splendarr both sides laid": ("splendarr", {"dealer": TOM}, [], LAID),
}


async def reach(inn, users, game, options, dice, steps):
    options = dict(options)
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
            case "begin":
                match = await inn.act(WREN, lobby.start, match.number)
            case "back":
                for side, backer in enumerate(users[2:]):
                    match = await inn.back(backer, match.number, side, 3 + side)
            case "wait":
                match = await inn.run_out(match)
            case "deal":
                match = await inn.move(TOM, match, step)
            case (seat, move):
                match = await inn.move(users[seat], match, move)
    assert match.is_open and not inn.dice.loaded


@contextmanager
def elsewhere(inn, channel, server=SERVER):
    actor = inn.actor
    with patch.object(inn, "actor", lambda user, *_: actor(user, server, channel)):
        yield


async def open_tables(inn):
    with elsewhere(inn, IDLE_TABLE):
        await Standing(inn).open("high")
    with elsewhere(inn, BETTING_TABLE):
        await (await Standing(inn).open()).bet(REGULARS[0])
    with elsewhere(inn, PLAYING_TABLE):
        table = await Standing(inn, "blackjack").open()
        inn.dice.load(10, 9, 10, 8)
        await table.bet(REGULARS[1])
        await table.call(REGULARS[1])
        await table.bet(REGULARS[2])
    with elsewhere(inn, STAFFED_TABLE):
        table = await Standing(inn).open(dealer=DEALER)
        staff = inn.actor(BANKER)._replace(manages_server=True)
        await inn.engine.act(staff, bank, "craps", None, 20)
        await table.play(REGULARS[3], 2, caller=DEALER)  # the bank is 10 up, and owes a cut
        await table.bet(REGULARS[3])


async def gather_a_cast(inn):
    rows = [("Hilda", LISTED.username, 5), ("Dáin", "", 6), ("Ulf", "", 7), ("Till", "", 8)]
    await bring_in(inn, by_name(*rows))
    await inn.act(CLAIMANT, claims.claim, "Dáin")
    await inn.act(GM, cast.give, "Ulf", TAKER)
    await inn.give(HIDER, 900)
    await inn.act(GM, cast.set_hidden, HIDER, None, True)
    for name in ("Sif", "Hob"):
        await inn.act(KEEPER_OF_TWO, characters.create, name, None)
    with elsewhere(inn, SCENE):
        await inn.act(KEEPER_OF_TWO, characters.use, "Sif", True)


async def cut_long_jobs_short(inn):
    """Between them, the two servers hold an instalment of every kind."""
    sheet = by_name(("Hilda", "brynja", 5), ("Ulf", "tom", 6), ("Sif", "wren", 7))
    with pytest.MonkeyPatch.context() as monkeypatch:
        make_pieces_tiny(monkeypatch)
        await bring_in(inn, sheet, HALF_IMPORTED)
        owners = zip(sheet, (BRYNJA, TOM, WREN), strict=True)
        with_ids = [row._replace(user_id=user.id, amount=900) for row, user in owners]
        with cut_short(inn, 1):
            await bring_in(inn, with_ids, HALF_IMPORTED)
        entry = await bring_in(inn, sheet, HALF_UNDONE)
        with elsewhere(inn, CHANNEL, HALF_UNDONE):
            asked = await inn.ask(GM, corrections.UNDO, entry.number, "a slip")
            with cut_short(inn, 1):
                await corrections.confirm_undo(inn.engine, inn.actor(GM), asked.preview.id)
    works = {work for (work,) in await inn.sql("SELECT work FROM instalments")}
    assert works == {"set_purses", "hand_over", "remember_rows", "post_shares", "close_emptied"}, (
        works
    )


async def make(target):
    with tempfile.TemporaryDirectory() as folder:
        async with Inn(f"{folder}/made.db", first_interaction=1) as inn:
            await inn.set(dealer_pace_seconds=2, blackjack__dealer_shows="one")
            await inn.set(currency="crown", currency_plural="crowns")
            await inn.act(BRYNJA, characters.create, "Ylva", None)
            await inn.act(BRYNJA, payments.pay, TOM, 1250, "for the ale")
            await inn.act(BRYNJA, limits.set_loss_cap, 50)
            newcomers = map(guest, itertools.count())
            for phase in PHASES.values():
                await reach(inn, list(itertools.islice(newcomers, 4)), *phase)
            await open_tables(inn)
            await gather_a_cast(inn)
            await cut_long_jobs_short(inn)
            snapshot(Location(inn.address), target)
