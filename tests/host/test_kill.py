"""kill -9 under play. ALEHOUSE_TEST_KILLS sets how many times, half of them in a tavern."""

import asyncio
import os
import random
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from decimal import Decimal
from functools import partial

import pytest

from bot.engine.matches.view import view_match
from bot.engine.taverns import keeping, menu
from bot.games.own.book import BOOK
from tests.support import cards
from tests.support.databases import needs_sqlite
from tests.support.inn import GM, SERVER, WREN, Inn, guest
from tests.support.simulation.invariants import check_tables
from tests.support.simulation.knockouts import check_tournaments
from tests.support.taverns import Alehouse
from tests.support.wire import Host, until
from tests.support.wire.crowd import NEVER_CLAIMED, Crowd

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("ALEHOUSE_TEST_KILLS", "6")) // 2  # in each of two tests
KILLS_PER_IMPORT = 5
RULES = """
turn_seconds = 1
lobby_seconds = 1
betting_seconds = 1
dealer_pace_seconds = 0.05
starting_mina = 100000
"""
PLAYED = {
    "rounds at tables": "matches WHERE parent_kind = 'table' AND status = 'finished'",
    "matches against a character's bank": "matches WHERE bank_id > 0 AND status = 'finished'",
    "wagers": "matches WHERE game = 'wager' AND status = 'finished'",
    "cuts": "cuts WHERE amount > 0",
    "claims": "entries WHERE kind = 'claim'",
    "imports": "entries WHERE kind = 'import'",
}
PLAYED_IN_A_TAVERN = {
    "orders": "transfers WHERE reason = 'order'",
    "wages": "transfers WHERE reason = 'wage'",
    "own games against the till": "matches WHERE game = 'Fifteen' AND status = 'finished'",
    "tournaments begun": "tournaments WHERE status <> 'lobby'",
}


@pytest.fixture(autouse=True)
def with_bytecode(tmp_path, monkeypatch):
    """Or else each start may compile the whole bot again."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path / "bytecode"))


def announced(discord):
    """Every result that any request has carried: match, character, and what they were paid."""
    results = set()
    for request in discord.requests:
        text = str(request.body).replace("**", "").replace(r"\xa0", " ")
        if number := re.search(r"(?:### \S+|-#) \w+ #(\d+)", text):
            for name, verb, amount in re.findall(
                r"(Guest \d+) ((?:staked \d+ and )?wins|loses|(?:ties and )?gets) ([\d.]+) [m·]",
                text,
            ):
                results.add(
                    (int(number[1]), name, 0 if verb == "loses" else int(Decimal(amount) * 100))
                )
    discord.requests.clear()
    return results


def newest_button(discord, *labels):
    """In the newest message that has any, the first of them."""
    found = (
        (each, discord.buttons(each).get(label))
        for each in reversed(discord.messages)
        for label in labels
    )
    return next((press for press in found if press[1]), None)


def said(discord, words):
    return re.findall(words, "\n".join(map(discord.text, discord.messages)))


def is_in(folder, rows):
    with closing(sqlite3.connect(f"file:{folder / 'alehouse.db'}?mode=ro", uri=True)) as database:
        return bool(database.execute(f"SELECT 1 FROM {rows}").fetchone())


def copy_of_the_crash(folder):
    """The files as it left them, so that the bot still does its own recovery."""
    copy = folder / "inspected"
    shutil.rmtree(copy, ignore_errors=True)
    copy.mkdir()
    for file in folder.glob("alehouse.db*"):
        shutil.copy(file, copy)
    return str(copy / "alehouse.db")


async def check_paid(inn, results):
    paid = await inn.sql(
        "SELECT w.match_number, c.name, coalesce(t.amount, 0) FROM wagers w"
        " JOIN characters c ON (c.server_id, c.id) = (w.server_id, w.character_id)"
        " LEFT JOIN transfers t ON t.server_id = w.server_id"
        " AND t.key = 'match:' || w.match_number || ':return:' || w.position"
        " WHERE w.settled_at IS NOT NULL"
    )
    assert results <= set(map(tuple, paid))


async def inspect(address, results, claimed, imported):
    """`imported` is the amount in the last import that was said to be done. Each has more."""
    async with Inn(address, scripted=False) as inn:
        tally = Counter(kills=1)
        tally["kills between instalments"] = len(await inn.sql("SELECT 1 FROM instalments LIMIT 1"))
        await inn.engine.long_jobs.finish(SERVER)
        await inn.check_books()
        await check_paid(inn, results)
        owned = await inn.sql("SELECT name FROM sheet_rows WHERE claimed_by IS NOT NULL")
        assert claimed <= {name for (name,) in owned}
        ((balance, purses),) = await inn.sql(
            "SELECT balance, count(*) FROM accounts WHERE owner_kind = 'character' AND owner_id IN"
            " (SELECT id FROM characters WHERE name LIKE 'Hob %') GROUP BY 1"
        )
        assert purses == NEVER_CLAIMED and balance >= imported * 100
        still_open = await inn.sql("SELECT number FROM timers WHERE kind = 'match' ORDER BY 1")
        for (number,) in still_open:  # in order, since a table's round waits for the one before
            await inn.idle_to_the_end(await inn.engine.read(SERVER, view_match, number))
        await inn.check_books()
    return tally + Counter({"open matches played to the end": len(still_open)})


async def count_played(folder, played):
    async with Inn(copy_of_the_crash(folder)) as inn:
        return {
            what: (await inn.sql(f"SELECT count(*) FROM {rows}"))[0][0]
            for what, rows in played.items()
        }


@needs_sqlite
async def test_nothing_announced_is_lost_to_kill_9(tmp_path, discord):
    chance, results, tally = random.Random(9), set(), Counter()
    host, crowd, imports = Host(tmp_path, discord, rules=RULES), Crowd(discord, chance), {}

    def imported():
        done = [mina for mina, press in imports.items() if "Imported" in discord.text(press[1])]
        return max(done, default=0)

    def has_something_to_lose():
        results.update(announced(discord))
        return results and crowd.claimed and is_in(tmp_path, PLAYED["wagers"])

    inspection = asyncio.sleep(0, Counter())
    for kill in range(1, KILLS + 1):
        async with host.running() as bot:
            tally += await inspection
            if kill == 1:
                imports[1] = await crowd.preview_import(1, with_guests=True)
                await discord.click(*imports[1])
                await until(imported)
            playing = asyncio.create_task(crowd.play())
            if kill == 1:
                await until(has_something_to_lose)  # however slow the machine
            if kill % KILLS_PER_IMPORT == 2:
                imports[kill] = await crowd.preview_import(kill)
                await discord.click(*imports[kill])
                await until(lambda: is_in(tmp_path, "instalments") or imported() == max(imports))
            else:
                await asyncio.sleep(chance.uniform(0.5, 2.5))
            assert not playing.done() and bot.returncode is None
            bot.kill()
            playing.cancel()
        assert "ERROR" not in bot.log(), bot.log()
        results |= announced(discord)
        told = set(results), crowd.claimed, imported()
        inspection = asyncio.create_task(inspect(copy_of_the_crash(tmp_path), *told))
    tally += await inspection
    played = await count_played(tmp_path, PLAYED)
    print({**tally, "announced results": len(results), **played})
    assert tally["open matches played to the end"] and played["rounds at tables"]


@needs_sqlite
async def test_a_tournament_comes_out_whole_though_killed_at_each_stage(tmp_path, discord):
    """Each kill comes as soon as its commit is seen, before Discord can have been told of it."""
    host, discord.gms = Host(tmp_path, discord, rules=RULES), [GM]

    async def enter():
        for number in range(4):
            await discord.click(
                guest(number), *await until(lambda: newest_button(discord, "Enter"))
            )

    async def open_and_enter():
        options = {"name": "The Cup", "fee": 10, "seats": 5, "prize": 0.01, "split": "60/30/10"}
        await discord.command(GM, "tournament", game="splendarr", **options)
        await enter()

    async def start():
        await enter()
        await until(lambda: is_in(tmp_path, "entrants WHERE position = 3"))
        await discord.click(GM, *await until(lambda: newest_button(discord, "Start")))

    for play, rows in [
        (open_and_enter, "entrants"),
        (start, "tournaments WHERE status = 'playing'"),
        (None, "matches WHERE status = 'playing'"),  # from here on the clock plays
        (None, "bouts WHERE winner IS NOT NULL"),
        (None, "tournaments WHERE status = 'finished'"),
    ]:
        async with host.running() as bot:
            if play:
                await play()
            await until(partial(is_in, tmp_path, rows), 180)
        assert "ERROR" not in bot.log(), bot.log()
        async with Inn(copy_of_the_crash(tmp_path)) as inn:
            await inn.check_books()
            await check_tournaments(inn)
    async with host.running() as bot:
        await until(lambda: said(discord, "is champion of") and not is_in(tmp_path, "outbox"))
        await until(lambda: not is_in(tmp_path, "boards WHERE shown_version < version"))
    assert len(said(discord, "is champion of")) == 1 and "ERROR" not in bot.log()
    async with Inn(copy_of_the_crash(tmp_path)) as inn:
        assert sorted(await inn.mina(*map(guest, range(4)))) == [99992, 99992, 100002, 100014.01]


async def frequent_the_tavern(discord, user, chance):
    """Order, bet, pay in and ask for a wage, for ever. The owner empties the till meanwhile."""
    while True:
        if user == WREN:
            asked = await discord.command(user, "tavern withdraw", amount=chance.choice([0.5, 4.5]))
        else:
            name, options = chance.choice(
                [("menu", {"item": "Ale"})] * 2
                + [("stipend", {}), ("craps", {"stake": 5}), ("tavern deposit", {"amount": 2.5})]
                + [("play", {"game": "Fifteen", "stake": 5})]
            )
            asked = await discord.command(user, name, **options)
        await until(lambda asked=asked: asked.answer_id)
        if order := discord.buttons(asked.answer_id).get("Order"):
            for _ in range(2):
                await discord.click(user, asked.answer_id, order)


async def hold_tournaments(discord, folder, chance):
    """One after another, each from wherever the last crash left it. The clock plays the bouts."""
    while True:
        if not is_in(folder, "tournaments WHERE status IN ('lobby', 'playing')"):
            options = {"name": "The Cup", "fee": 10, "seats": 4, "prize": 0.01, "split": "70/30"}
            await discord.command(GM, "tournament", game="Bones", **options)
        elif is_in(folder, "tournaments WHERE status = 'lobby'") and (
            press := newest_button(discord, "Start", "Enter")
        ):
            user = guest(chance.randrange(30)) if "enter" in press[1] else GM
            await discord.click(user, *press)
        await asyncio.sleep(0.3)


@needs_sqlite
async def test_a_taverns_till_games_and_tournaments_come_out_whole(tmp_path, discord):
    async with Inn(str(tmp_path / "alehouse.db")) as inn:
        await Alehouse.open(inn, channel=discord.main_channel(SERVER), till=200)
        await inn.act(WREN, menu.sell, None, "Ale", 150)
        await inn.act(WREN, keeping.set_wage, None, SERVER, 300, 7)
        for card in (BOOK["Fifteen"], cards.card_of("contest", "d100")):  # a bout is one throw
            await cards.add(inn, card)
    host, chance, results = Host(tmp_path, discord, rules=RULES), random.Random(4), set()
    discord.gms = [GM]
    discord.limits.channel.requests = 500  # or else the scene falls further behind at each kill
    for kill in range(KILLS):
        async with host.running() as bot:
            guests = [WREN, *map(guest, range(kill, kill + 6))]  # one has a wage to collect
            tasks = [asyncio.create_task(frequent_the_tavern(discord, it, chance)) for it in guests]
            tasks.append(asyncio.create_task(hold_tournaments(discord, tmp_path, chance)))
            for rows in PLAYED_IN_A_TAVERN.values():
                await until(partial(is_in, tmp_path, rows), 120)
            await asyncio.sleep(chance.uniform(0.5, 2.5) * bool(kill))
            assert not any(task.done() for task in tasks) and bot.returncode is None
            bot.kill()
            for task in tasks:
                task.cancel()
        assert "ERROR" not in bot.log(), bot.log()
        results |= announced(discord)
        async with Inn(copy_of_the_crash(tmp_path)) as inn:
            await inn.check_books()
            await check_tables(inn)
            await check_tournaments(inn)
            await check_paid(inn, results)
            entries = {number for (number,) in await inn.sql("SELECT number FROM entries")}
            assert {int(number) for number in said(discord, r"Entry (\d+)")} <= entries
    discord.has_latency = False
    async with host.running():
        for rows in ("tournaments WHERE status = 'playing'", "outbox"):
            await until(lambda rows=rows: not is_in(tmp_path, rows), 120 + 2 * KILLS)
    played = await count_played(tmp_path, PLAYED_IN_A_TAVERN | {"paydays": "paydays"})
    print({"kills": KILLS, "announced results": len(results), **played})
    assert played["wages"] == played["paydays"], "a wage was paid twice"
    assert len(said(discord, "orders an Ale")) == played["orders"]
    assert len(said(discord, "is champion of")) == played["tournaments begun"]
