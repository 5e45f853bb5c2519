"""kill -9 under play. ALEHOUSE_TEST_KILLS sets how many times."""

import asyncio
import os
import random
import re
import shutil
from decimal import Decimal

from bot.engine.matches.view import view_match
from bot.games import GAMES
from tests.support.inn import SERVER, Inn, guest
from tests.support.wire import Host, until

KILLS = int(os.environ.get("ALEHOUSE_TEST_KILLS", "3"))
USERS = {user.name: user for user in map(guest, range(30))}
NEVER_PRESSED = (
    "Receipt",
    "Concede",
    "My bars",
    "Cancel",
    "Leave",
    "Play again",
    "Rules",
    "Other bet",
)


async def play(discord, chance):
    await discord.command(discord.gms[0], "table bank", game="craps", dealer_cut=10)
    while True:
        await asyncio.sleep(0.02)
        live = [
            (message_id, buttons)
            for message_id in list(discord.messages)[-150:]
            if (
                buttons := {
                    k: v for k, v in discord.buttons(message_id).items() if k not in NEVER_PRESSED
                }
            )
        ]
        if chance.random() < 0.05:
            await discord.command(
                chance.choice(discord.gms),
                chance.choice(["table deal", "table bank", "table bank", "table leave"]),
                game=chance.choice(["craps", "blackjack"]),
            )
            continue
        if not live or chance.random() < 0.25:
            await discord.command(
                chance.choice(list(USERS.values())),
                chance.choice(list(GAMES)),
                stake=chance.randint(5, 10),
            )
            continue
        message_id, buttons = chance.choice(live[-12:])
        label = chance.choice(list(buttons))
        is_for_anybody = label.startswith(("Join", "Bet"))
        names = [] if is_for_anybody else re.findall(r"Guest \d+", discord.text(message_id))
        await discord.click(USERS[chance.choice(names or list(USERS))], message_id, buttons[label])


def announced(discord):
    """Every result that any request has carried: match, character, and what they were paid."""
    results = set()
    for request in discord.requests:
        text = str(request.body).replace("**", "")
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


async def check_a_copy(folder, results):
    """On a copy of the files as the crash left them, so that the bot does its own recovery."""
    copy = folder / "inspected"
    shutil.rmtree(copy, ignore_errors=True)
    copy.mkdir()
    for file in folder.glob("alehouse.db*"):
        shutil.copy(file, copy)
    async with Inn(str(copy / "alehouse.db"), scripted=False) as inn:
        await inn.check_books()
        paid = await inn.sql(
            "SELECT w.match_number, c.name, coalesce(t.amount, 0) FROM wagers w"
            " JOIN characters c ON c.id = w.character_id LEFT JOIN transfers t ON t.server_id = "
            "w.server_id AND t.key = 'match:' || w.match_number || ':return:' || w.position "
            "WHERE w.settled_at IS NOT NULL"
        )
        assert results <= set(map(tuple, paid))
        still_open = await inn.sql("SELECT number FROM timers WHERE kind = 'match' ORDER BY 1")
        matches = [await inn.engine.read(SERVER, view_match, number) for (number,) in still_open]
        for match in matches:  # in order, since a table's round waits for the one before
            await inn.idle_to_the_end(await inn.view_match(match))
        await inn.check_books()
    return len(still_open)


async def test_nothing_announced_is_lost_to_kill_9(tmp_path, discord):
    chance, results, finished = random.Random(9), set(), 0
    clocks = [f"{clock}_seconds = 1" for clock in ("turn", "lobby", "betting")]
    rules = "\n".join([*clocks, "dealer_pace_seconds = 0.05", "starting_mina = 100000"])
    discord.gms = list(USERS.values())[:3]
    host = Host(tmp_path, discord, rules=rules)
    for _ in range(KILLS):
        async with host.running() as bot:
            players = asyncio.create_task(play(discord, chance))
            # However slow the machine, there has to be something to lose.
            results = results or await until(lambda: announced(discord))
            await asyncio.sleep(chance.uniform(0.5, 2.5))
            assert not players.done() and bot.returncode is None
            bot.kill()
            players.cancel()
        assert "ERROR" not in bot.log(), bot.log()
        results |= announced(discord)
        finished += await check_a_copy(tmp_path, results)
    async with Inn(str(tmp_path / "inspected" / "alehouse.db")) as inn:
        assert await inn.sql("SELECT 1 FROM matches WHERE is_round AND bank_id IS NOT NULL")
    assert results and finished
    print(f"{KILLS} kills, {len(results)} announced results, {finished} open matches finished")
