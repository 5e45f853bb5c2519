"""`alehouse run` itself, as a process, against the stand-in."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.engine.matches.create import MatchRequest, open_match
from bot.store.shards import Shard
from tests.support.databases import needs_postgres, needs_sqlite
from tests.support.inn import BRYNJA, SERVER, THRAIN, Inn
from tests.support.wire import TOKEN, Host, answer, refusal, synced, until

pytestmark = pytest.mark.slow


async def said(discord, interaction, words):
    await until(lambda: words in discord.text(interaction.answer_id))
    return interaction.answer_id


async def darts_with_the_dealer(discord, server=SERVER):
    board = await said(discord, await discord.command(BRYNJA, "darts", server, stake=10), "Darts #")
    await discord.click(BRYNJA, board, discord.buttons(board)["Play the dealer"])
    await until(lambda: "Throw" in discord.buttons(board))
    return board


async def throw(discord, board, **options):
    before = discord.text(board)
    await discord.click(BRYNJA, board, discord.buttons(board)["Throw"], **options)
    await until(lambda: discord.text(board) != before)


@needs_sqlite
async def test_login_a_game_sigterm_and_a_second_start_that_syncs_nothing(host, discord):
    async with host.running() as bot:
        board = await darts_with_the_dealer(discord)
        await until(lambda: "Ready as" in bot.log() and list(host.folder.glob("backups/*.db")))
        assert (await host.finish("backup", "copy.db"))[0] == 0
        assert (await host.finish("health"))[0] == 0
        status, output = await host.finish("run")
        assert status == 1 and "Another Alehouse is using" in output
        bot.terminate()
        assert await bot.wait() == 0
    assert discord.intents == 513  # guilds and their messages, without content
    assert "oauth2/authorize?client_id=" in bot.log() and "Stopped" in bot.log()
    assert not any(words in bot.log() for words in (TOKEN, "Traceback", "WARNING", "ERROR"))
    assert (await host.finish("health"))[0] == 1
    async with host.running() as bot:
        await synced(bot)
        while "Throw" in discord.buttons(board):
            await throw(discord, board)
        assert any(end in discord.text(board) for end in ("wins 20 mina", "loses 10 mina"))
        assert (await host.finish("audit"))[0] == 0
    assert len(discord.sent("PUT", "/commands")) == 1
    with closing(sqlite3.connect(host.folder / "alehouse.db")) as database, database:
        database.execute("UPDATE memos SET value = 'an older release' WHERE name = 'commands'")
    async with host.running():
        await until(lambda: len(discord.sent("PUT", "/commands")) == 2)


async def test_a_dropped_gateway_resumes_and_a_press_made_meanwhile_counts_once(host, discord):
    async with host.running():
        board = await darts_with_the_dealer(discord)
        button = discord.buttons(board)["Throw"]
        await discord.drop_gateway()
        press = await discord.click(BRYNJA, board, button)
        await until(lambda: "Round 2" in discord.text(board))
        await discord.click(BRYNJA, board, button, same_as=press)
        await said(discord, await discord.click(BRYNJA, board, button), "The board had moved on")
        assert (discord.resumes, len(discord.sessions)) == (1, 1) and "Round 2" in discord.text(
            board
        )


@pytest.mark.parametrize(
    ("upset", "resumes", "sessions"), [("ask_to_reconnect", 1, 1), ("invalidate_session", 0, 2)]
)
async def test_clocks_run_on_after_discord_ends_the_connection(
    tmp_path, discord, address, upset, resumes, sessions
):
    async with Host(tmp_path, discord, address, rules="lobby_seconds = 1").running() as bot:
        await until(lambda: "Ready as" in bot.log())
        await getattr(discord, upset)()
        await until(lambda: (discord.resumes, len(discord.sessions)) == (resumes, sessions))
        await said(discord, await discord.command(BRYNJA, "darts", stake=10), "Called off")
    assert "ERROR" not in bot.log()


async def test_429_is_waited_out_and_5xx_is_retried(host, discord):
    limited = {"message": "You are being rate limited.", "retry_after": 0.5, "global": False}
    discord.has_latency = False  # or the last press, still in hand, would carry this redraw
    async with host.running():
        board = await darts_with_the_dealer(discord)
        discord.faults["/callback"] = [refusal(503, 0, "No upstream"), refusal(404, 10062, "Late")]
        discord.faults["/channels"] = [
            answer(limited, 429, **{"Retry-After": "1", "Via": "1.1 google"}),
            refusal(502, 0, "Bad Gateway"),
        ]
        await throw(discord, board)
        first, second, _ = discord.sent("PATCH", "/channels")
        assert second.at - first.at >= 0.5


@needs_sqlite
async def test_a_press_that_waits_on_a_locked_database_is_still_acknowledged(host, discord):
    async with host.running() as bot:
        board = await darts_with_the_dealer(discord)
        await until(lambda: "Ready as" in bot.log())
        with closing(sqlite3.connect(host.folder / "alehouse.db")) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            press = await discord.click(BRYNJA, board, discord.buttons(board)["Throw"])
            await said(discord, press, "cannot reach the ledger")
            assert discord.sent("POST", press.id)[0].body["type"] == 6
            await until(lambda: "takes no writes" in (host.folder / "alehouse.health").read_text())
            assert (await host.finish("health"))[0] == 1
        await throw(discord, board)


@pytest.mark.parametrize(
    ("environment", "config", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "", "Set DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "wrong.secret"}, "", "Discord refused the bot token"),
        ({"DISCORD_TOKEN": "wrong.secret\nx"}, "", "odd characters"),
        ({"DISCORD_TOKEN": "", "DISCORD_TOKEN_FILE": "absent"}, "", "Cannot read absent"),
        ({}, "backup_kept = 3", "Did you mean `backups_kept`"),
        ({}, "database = 'config.toml/a.db'", "Cannot write in"),
        ({}, "database = 'config.toml'", "file is not a database"),
    ],
)
async def test_a_bad_start_gives_a_few_plain_lines(host, environment, config, words):
    file = host.folder / "config.toml"
    file.write_text(config + "\n" + file.read_text().partition("\n")[2])
    status, output = await host.finish("run", **environment)
    assert status == 1 and words in output and len(output.splitlines()) <= 3
    assert "wrong.secret" not in output


async def test_a_crash_loop_waits_rather_than_spend_the_last_logins(host, discord):
    discord.logins_left = 3
    (host.folder / "token.txt").write_text(f"{TOKEN}\r\n", encoding="utf-16")
    bot = await host.start("run", DISCORD_TOKEN="", DISCORD_TOKEN_FILE="token.txt")
    try:
        await until(lambda: "Only 3 logins are left" in bot.log())
    finally:
        bot.terminate()
    assert (await bot.wait(), discord.sessions) == (0, [])


async def test_one_process_shards_by_itself_when_discord_asks(host, discord):
    discord.recommended_shards, discord.servers = 2, [SERVER, SERVER + 2**22]
    async with host.running(shards=2):
        for server in discord.servers:
            await said(discord, await discord.command(BRYNJA, "craps", server, stake=5), "Craps #1")
    assert [session.shard for session in discord.sessions] == [[0, 2], [1, 2]]


async def test_a_process_runs_the_clocks_of_its_own_shards_only(tmp_path, discord, address):
    discord.servers = [SERVER, SERVER + 2**22]
    async with Inn(address) as inn:
        await inn.set(lobby_seconds=1)
        await inn.open(BRYNJA, "darts", 5)
        await inn.engine.act(
            inn.actor(BRYNJA, discord.servers[1]), open_match, MatchRequest("darts", 5)
        )
        before = await inn.sql(f"SELECT * FROM matches WHERE server_id <> {SERVER}")
    own = int(Shard(1, 2).holds(SERVER))
    async with Host(tmp_path, discord, address).running("--shards", str(own), "--shard-count", "2"):
        await until(lambda: any("Called off" in discord.text(each) for each in discord.messages))
    async with Inn(address) as inn:
        assert await inn.sql(f"SELECT * FROM matches WHERE server_id <> {SERVER}") == before


@needs_postgres
async def test_two_processes_given_the_same_click_pay_once(tmp_path, discord, address):
    host = Host(tmp_path, discord, address)
    async with host.running(), host.running():
        for _ in range(4):
            await discord.command(THRAIN, "craps", stake=5)
        board = await said(
            discord, await discord.command(BRYNJA, "splendarr", stake=10), "Splendarr #"
        )
        number = discord.buttons(board)["Join"].split(":")[2]
        for user, action, words in ((THRAIN, "join", "to start"), (BRYNJA, "start", "Round 1")):
            await discord.click(user, board, f"ale:{action}:{number}")
            await until(lambda words=words: words in discord.text(board))
        asking = await discord.click(THRAIN, board, f"ale:concede:{number}")
        question = await said(discord, asking, "Concede")
        (yes,) = (each for each in discord.buttons(question).values() if "-yes:" in each)
        await asyncio.gather(*(discord.click(THRAIN, question, yes) for _ in range(3)))
        await until(lambda: "wins 20 mina" in discord.text(board))
    async with Inn(address) as inn:
        assert (await inn.mina(BRYNJA), await inn.sql("SELECT count(*) FROM matches")) == (
            110,
            [(5,)],
        )
        await inn.check_books()
