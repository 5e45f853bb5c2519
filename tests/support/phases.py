"""Makes a database with something in every phase that can be stored, to keep as a fixture.

Nothing empties its outbox, so all that was to be said is still waiting.
"""

import itertools
import tempfile
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

import pytest

from bot.engine.admin import corrections, settings
from bot.engine.core import subjects
from bot.engine.economy import collecting, payments, wages
from bot.engine.honours import seasons
from bot.engine.matches import lobby
from bot.engine.moving_in import cast, claims
from bot.engine.people import characters, limits
from bot.engine.tables import opening, planning
from bot.engine.tables.betting import LATE_TAP_SECONDS
from bot.engine.tables.staff import bank
from bot.engine.taverns import changing, dealer, keeping, menu
from bot.games.own.book import BOOK
from bot.games.own.reading import read_card
from bot.games.splendarr import SplendarrOptions
from bot.store.database.backups import snapshot
from bot.store.database.connections import Location
from bot.store.records.subjects import OPENS
from bot.store.records.tables import TABLES
from tests.support import cards
from tests.support.dice import reds, stones, toss, totals
from tests.support.inn import BRYNJA, CHANNEL, GM, SERVER, TOM, WREN, Inn, guest
from tests.support.long_jobs import cut_short, make_pieces_tiny
from tests.support.rosters import bring_in, by_name, claim
from tests.support.tables import Standing
from tests.support.taverns import Alehouse
from tests.support.tournaments import Cup

# Besides the tavern's own channel and server.
IDLE_TABLE, BETTING_TABLE, PLAYING_TABLE, STAFFED_TABLE, SCENE = range(CHANNEL + 10, CHANNEL + 15)
CARD_ROOM, TAPROOM, ARENA, CASINO, LOG_CHANNEL = range(CHANNEL + 15, CHANNEL + 20)
HALF_IMPORTED, HALF_UNDONE, HALF_RESPELT, HALF_UNSPELT = range(SERVER + 1, SERVER + 5)
DEALER, BANKER, CLAIMANT, LISTED, TAKER, HIDER, KEEPER_OF_TWO = map(guest, range(200, 207))
REGULARS = [guest(number) for number in range(210, 214)]
OWNER, KEYHOLDER, PATRON = map(guest, range(220, 223))
ANVIL, ROLE = "The Anvil", 555555555555555555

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
        await table.play(REGULARS[3], 2, caller=DEALER)  # the bank is 10 up, and pays a cut
        inn.now += LATE_TAP_SECONDS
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


async def play_own_games(inn):
    """Each of the book's. Tom deals those against a bank, so that none is over at once."""
    with elsewhere(inn, CARD_ROOM):
        for place, (name, text) in enumerate(BOOK.items()):
            await cards.add(inn, text)
            game = cards.game_of(read_card(text))
            users = [guest(300 + 2 * place + seat) for seat in (0, 1)]
            await Standing(inn, name).open(dealer=TOM if game.has_bank else None)
            bet = next(iter(game.bets), None)
            match = await inn.open(users[0], name, 5, seats=2, bet=bet)
            match = await inn.act(users[1], lobby.join, match.number, stake=5, bet=bet)
            if not game.has_bank:
                seat = match.on_turn[0]
                match = await inn.move(users[seat], match, match.moves[seat][0])
            assert match.status == "playing", name


async def keep_a_tavern(inn):
    with elsewhere(inn, TAPROOM):
        anvil = await Alehouse.open(inn, ANVIL, OWNER, TAPROOM, till=500)
        await inn.act(OWNER, keeping.give_key, ANVIL, KEYHOLDER)
        await inn.act(OWNER, menu.sell, ANVIL, "Black Mead", 200, "As dark as the mine.")
        await inn.act(OWNER, changing.set_cut, anvil.number, "craps", 10)
        words = {"dealer_name": "Ysolde", "dealer_lines": "won: Drinks on {name}!"}
        await inn.act(OWNER, dealer.change, anvil.number, words)
        await inn.act(GM, settings.set_taverns_rule, ANVIL, "craps.max_stake", "40")
        await inn.act(OWNER, keeping.set_wage, ANVIL, SERVER, 300, 7)
        await inn.act(GM, wages.set_wage, None, SERVER, 500, 1)
        await inn.act(KEYHOLDER, collecting.collect)
        table = await Standing(inn).deal(KEYHOLDER)
        await table.play(PATRON, 2, caller=KEYHOLDER, stake=40)
        inn.now += LATE_TAP_SECONDS
        await table.bet(PATRON, 40)


async def hold_tournaments(inn):
    with elsewhere(inn, ARENA):
        await (await Cup.started(inn, 3, name="The Spring Cup", fee=1)).play_out()
        await inn.agree(GM, seasons.CLOSING, "Spring")
        await Cup.open(inn, 3, "Deathroll", name="The Open", fee=2, prize=500)
        cup = await Cup.started(inn, 8, name="The Plate", fee=3, split="60/30/10")
        bracket = (await cup.shown()).bracket
        played, begun, forfeited, _ = bracket.to_play
        await cup.play(played)
        await cup.begin(begun)
        await cup.withdraw(guest(bracket.sides(forfeited)[0]))


async def plan_nights(inn):
    """Time passes until one has just ended, and another has just begun."""
    with elsewhere(inn, CASINO):
        for game, opens, minutes in (("craps", "fri 8:30am", 1), ("blackjack", "fri 8:32am", 180)):
            request = planning.Request(game, opens, weekly=True, role_id=ROLE, minutes=minutes)
            opening = (await inn.act(GM, planning.plan, request))[1].opening
            inn.now = opening.opens_at
            await inn.engine.write(SERVER, subjects.wake, opening.subject, OPENS)
            if game == "craps":
                (row,) = await inn.read(partial(TABLES.where, channel_id=CASINO))
                table = Standing(inn, game, row.number)
                inn.now += 10
                await table.play(WREN, 7)
                await table.reach_closing_time()


async def undo_halfway(inn, server, entry):
    with elsewhere(inn, CHANNEL, server):
        asked = await inn.ask(GM, corrections.UNDO, entry.number, "a slip")
        with cut_short(inn, 1):
            await corrections.confirm_undo(inn.engine, inn.actor(GM), asked.preview.id)


async def cut_long_jobs_short(inn):
    """Between them, the four servers hold an instalment of every kind."""
    sheet = by_name(("Hilda", "brynja", 5), ("Ulf", "tom", 6), ("Sif", "wren", 7))
    with pytest.MonkeyPatch.context() as monkeypatch:
        make_pieces_tiny(monkeypatch)
        await bring_in(inn, sheet, HALF_IMPORTED)
        owners = zip(sheet, (BRYNJA, TOM, WREN), strict=True)
        with_ids = [row._replace(user_id=user.id, amount=900) for row, user in owners]
        with cut_short(inn, 1):
            await bring_in(inn, with_ids, HALF_IMPORTED)
        await undo_halfway(inn, HALF_UNDONE, await bring_in(inn, sheet, HALF_UNDONE))
        respelt = by_name(("Hildr", "brynja", 6), ("Ulfr", "tom", 7), ("Hob", "wren", 8))
        for server in (HALF_RESPELT, HALF_UNSPELT):
            await bring_in(inn, sheet[:2], server)
        with cut_short(inn, 1):
            await bring_in(inn, respelt, HALF_RESPELT, characters="same")
        with elsewhere(inn, CHANNEL, HALF_UNSPELT):
            await inn.act(WREN, payments.pay, GM, 100, None)  # so she has a starting purse to lose
            entry = await bring_in(inn, respelt, HALF_UNSPELT, characters="same")
            await claim(inn, WREN, "Hob")
        await undo_halfway(inn, HALF_UNSPELT, entry)
    works = {work for (work,) in await inn.sql("SELECT work FROM instalments")}
    assert works >= {"set_purses", "hand_over", "remember_rows", "respell"}, works
    assert works >= {"post_shares", "close_emptied", "spell_as_before", "note_returns", "set_aside"}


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
            await inn.act(GM, settings.set_up, {"log_channel_id": LOG_CHANNEL}, None)
            await gather_a_cast(inn)
            for part in (play_own_games, keep_a_tavern, hold_tournaments, plan_nights):
                await part(inn)
            await cut_long_jobs_short(inn)
            snapshot(Location(inn.address), target)
